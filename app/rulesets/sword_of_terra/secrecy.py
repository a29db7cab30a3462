"""Hidden ships (terra.hidden), and what the log tells with closed sheets (terra.closed)."""

from app.engine.battle.secrecy import ClosedSheetLog, reveal
from app.rulesets.sword_of_terra.state.battle import BattleTable
from app.rulesets.sword_of_terra.state.units import Salvo, Unit

SEEN_BY_ALL = {"fire", "strike", "launch", "salvo", "salvo-gone", "done", "leave", "objective"}
SEEN_BY_ALL |= {"wreck", "prize", "reveal", "nudge", "terrain"}
"""Kinds of fact whose sentence says only what anyone at the table would see."""
SUMMARIES = {
    "move": "{0} has moved.",
    "damage": "{0} is damaged.",
    "destroyed": "{0} is destroyed.",
    "hazard": "{0} is hit by terrain.",
    "effect": "{0} takes a damage effect.",
    "board": "{0} boards {1}.",
    "joined": "{0} joins in boarding {1}.",
    "transfer": "{0} sends marines to {1}.",
    "capture": "{0} is taken.",
}
"""What other sides read, with closed sheets. Of any other kind of fact they read nothing."""


def in_the_open(table: BattleTable, unit_id: str, target_id: str) -> tuple[Unit, Unit | Salvo]:
    """An attack reveals its maker. Only the referee can aim one at a hidden ship, revealing it."""
    target = table.state.target(target_id)
    if isinstance(target, Unit):
        table.require(not target.hidden, f"{target} is hidden, and an attack would reveal it.")
        reveal(table, target.id)
    reveal(table, unit_id)
    return table.state.unit(unit_id), table.state.target(target_id)


CLOSED_LOG = ClosedSheetLog(
    SEEN_BY_ALL, SUMMARIES, mixed={"fire", "strike"}, shared={"board", "joined"}
)
