"""Hidden ships (ft.hidden), and what the log tells with closed sheets (ft.closed)."""

from app.engine.battle.secrecy import ClosedSheetLog, reveal
from app.engine.core.refusals import Gone
from app.rulesets.full_thrust.state.battle import BattleTable
from app.rulesets.full_thrust.state.ships import Ship

SEEN_BY_ALL = {"order", "look", "course", "move", "done", "leave", "reveal", "salvo", "engage"}
SEEN_BY_ALL |= {"fire", "dogfight", "defence", "strike", "capture", "land", "nudge", "stance"}
SEEN_BY_ALL |= {"ram", "jump"}
SEEN_BY_ALL |= {"terrain", "hazard"}
SUMMARIES = {
    "launch": "{0} launches.",
    "damage": "{0} is damaged.",
    "pending": "{0} is damaged.",
    "threshold": "{0} makes a threshold check.",
    "destroyed": "{0} is destroyed.",
    "hulk": "{0} is a drifting hulk.",
    "cross": "Boarders leave {0}.",
    "board": "People go aboard {0}.",
    "teleport": "{0} uses a teleporter.",
    "fight": "There is fighting aboard {0}.",
}

CLOSED_LOG = ClosedSheetLog(
    SEEN_BY_ALL, SUMMARIES, mixed={"fire", "strike", "ram"}, shared={"board", "fight", "teleport"}
)


def sighted(table: BattleTable, target_id: str) -> Ship:
    """Only the referee can aim anything at a hidden ship, and that reveals it."""
    target = table.state.unit(target_id)
    table.require(not target.hidden, f"{target} is hidden, and this would reveal it.")
    reveal(table, target_id)
    return table.state.unit(target_id)


def in_the_open(table: BattleTable, ship_id: str, target_id: str) -> tuple[Ship, Ship]:
    if ship_id == target_id:
        raise Gone(f"{table.state.unit(ship_id)} cannot be its own target.")
    target = sighted(table, target_id)
    reveal(table, ship_id)
    return table.state.unit(ship_id), target
