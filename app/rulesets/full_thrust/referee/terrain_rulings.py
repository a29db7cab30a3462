"""The referee's word that a ship's move does not meet the terrain that it seemed to."""

from typing import Literal

from app.engine.battle.setup import Correction, log_correction
from app.engine.battle.turns import UnitCommand
from app.engine.core.position import require_begun
from app.engine.core.refusals import Gone
from app.rulesets.full_thrust.movement import collisions
from app.rulesets.full_thrust.referee.corrections import salvage
from app.rulesets.full_thrust.state.battle import BattleTable, change, use

RULE = "ft.terrain"


class OverruleTerrain(Correction, UnitCommand):
    """Brings back a ship that a body destroyed. Any other meets no terrain in this turn."""

    type: Literal["overrule_terrain"] = "overrule_terrain"
    spared: bool = True
    """False takes back a ruling for a move that is yet to be made."""


def overrule_terrain(table: BattleTable, command: OverruleTerrain) -> None:
    require_begun(table.state)
    ship = table.state.unit(command.unit)
    if command.spared and ship.destroyed and (lost := ship.wreckage) and lost.body:
        log_correction(table, f"The referee rules that {ship} did not hit {lost.body}.", RULE)
        salvage(table, change(table, ship.id, hull_lost=lost.hull_lost))
        collisions.come_through(table, ship.id, [lost.body])
    elif not table.state.on_table(ship):
        raise Gone(f"{ship} is not on the table, and no asteroid or planet took it off.")
    elif command.spared != ship.spared:
        use(table, ship.id, spared=command.spared)
        what = "no terrain" if command.spared else "terrain as usual"
        log_correction(table, f"The referee rules that {ship} meets {what} this turn.", RULE)
