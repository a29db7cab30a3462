"""How the log words a correction."""

from app.engine.battle.corrections import (
    differences,
    log_changes,
)
from app.engine.core.commands import Command
from app.engine.core.model import Frozen
from app.rulesets.sword_of_terra.state.battle import BattleTable
from app.rulesets.sword_of_terra.state.units import (
    LAPSES,
)

TITLES = {
    "target_number": "Target Number",
    "armor_fore": "fore Armor",
    "armor_side": "side Armor",
    "armor_aft": "aft Armor",
    "hull_points": "Hull Points when new",
    "hull_left": "Hull Points left",
    "threshold": "Threshold",
    "thrust": "Thrust",
    "turning_cost": "Turning Cost",
    "turning_distance": "Turning Distance",
    "run_owed": "inches before it may turn",
    "accuracy": "Accuracy",
    "power": "Power",
    "damage": "Damage",
    "this_round": "effects this round",
    "next_round": "effects next round",
    "salvo_target": "salvo Target Number",
    "arrived": "arrived on",
    "moves": "moves made",
}


def changes_in(command: Command, subject: Frozen) -> dict[str, object]:
    return differences(command, subject, may_be_none=("arrived",))


def report(table: BattleTable, whose: str, subject: Frozen, changes: dict[str, object]) -> None:
    def shown(field: str, value: object) -> object:
        if field == "target":
            return table.state.units[str(value)]
        if field in ("this_round", "next_round") and isinstance(value, tuple):
            return tuple(LAPSES[lapse] for lapse in value)
        return str(value).replace("_", " ") if field == "fate" else value

    log_changes(table, whose, subject, changes, TITLES, shown)
