"""How the log words a correction."""

from collections.abc import Mapping

from app.engine.battle.corrections import (
    log_changes,
)
from app.engine.core.model import Frozen
from app.rulesets.full_thrust.state.battle import BattleTable

TITLES = {
    "hull": "hull when new",
    "armour": "armour when new",
    "crew_sent": "crew sent against enemies",
    "drift": "direction of travel in degrees",
    "jumping": "FTL drive charged",
    "hits": "failures",
    "variant": "version or setting",
    "lasting": "failures for good",
}


def report(table: BattleTable, whose: str, subject: Frozen, changes: Mapping[str, object]) -> None:
    def shown(field: str, value: object) -> object:
        if field in ("target", "escorting"):
            return value and table.state.piece(str(value))
        return str(value).replace("_", " ") if field == "fate" else value

    log_changes(table, whose, subject, changes, TITLES, shown)
