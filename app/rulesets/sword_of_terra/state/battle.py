"""The position in a game of Sword of Terra."""

from typing import Self

from app.engine.actions.table import Table
from app.engine.battle import base
from app.engine.battle.base import BaseBattle, Terms
from app.engine.core.position import find
from app.engine.space.geometry import Place
from app.rulesets.sword_of_terra.state.settings import Settings
from app.rulesets.sword_of_terra.state.units import Salvo, Unit

PHASES = {"initiative": "Initiative", "movement": "Movement", "attack": "Attack", "end": "End"}
PHASE_OF_STEP = {
    "initiative": "initiative",
    "move": "movement",
    "salvos": "movement",
    "attack": "attack",
    "strikes": "attack",
    "end": "end",
}


class Side(base.Side):
    command_rating: int = 0


class Battle(BaseBattle):
    terms = Terms(
        "round", "a ship or a station", "terra.victory", "terra.hidden", "terra.map", 2.54
    )
    side_model = Side

    settings: Settings = Settings()
    sides: dict[str, Side]
    units: dict[str, Unit] = {}
    salvos: dict[str, Salvo] = {}
    salvos_made: int = 0

    def unit(self, unit_id: str) -> Unit:
        return find(self.units, unit_id, "unit")

    def side(self, side_id: str) -> Side:
        return find(self.sides, side_id, "side")

    def target(self, target_id: str) -> Unit | Salvo:
        return self.salvos.get(target_id) or find(self.units, target_id, "unit or salvo")

    def captor_side(self, unit: Unit) -> str | None:
        return self.seats[unit.captor].side if unit.captor else None

    def takes_part(self, unit: Unit) -> bool:
        """On the table when this phase began, though it may since have been destroyed."""
        here = unit.fate == "in_play" and unit.hull_standing > 0
        return here and not self.sides[unit.side].conceded

    def afloat(self, unit: Unit) -> bool:
        """There for all to see and attack."""
        return self.takes_part(unit) and not unit.destroyed and not unit.hidden

    def holds_the_field(self, unit_id: str) -> bool:
        return self.afloat(self.units[unit_id]) and not self.units[unit_id].is_wing

    def markers(self) -> dict[str, Unit | Salvo]:
        return {
            key: unit for key, unit in self.units.items() if unit.fate == "in_play"
        } | self.salvos

    def with_place(self, marker_id: str, place: Place | None) -> Self:
        marker = self.target(marker_id).but(place=place, trail=())
        return self.with_unit(marker) if isinstance(marker, Unit) else self.with_salvo(marker)

    def without_side(self, side_id: str) -> Self:
        salvos = {key: salvo for key, salvo in self.salvos.items() if salvo.side != side_id}
        return super().without_side(side_id).but(salvos=salvos)

    def with_salvo(self, salvo: Salvo) -> Self:
        return self.but(salvos=self.salvos | {salvo.id: salvo})

    def at_step(self, step: str) -> "Battle":
        """Every unit gets a fresh chance in each step."""
        units = {
            key: unit if unit.activity == "idle" else unit.but(activity="idle")
            for key, unit in self.units.items()
        }
        return self.but(step=step, phase=PHASE_OF_STEP[step], turn=None, units=units)


BattleTable = Table[Battle]


def change(table: BattleTable, unit_id: str, **changes: object) -> Unit:
    """Replace some of a unit's fields, and give the unit as it now is."""
    unit = table.state.unit(unit_id).but(**changes)
    table.state = table.state.with_unit(unit)
    return unit
