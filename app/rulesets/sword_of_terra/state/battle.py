"""The position in a game of Sword of Terra."""

from collections.abc import Mapping
from typing import Self

from app.engine.actions.table import Table
from app.engine.battle import base
from app.engine.battle.base import Activity, BaseBattle, Piece, Terms
from app.engine.core.model import without
from app.engine.core.position import find
from app.engine.space.geometry import Place
from app.rulesets.sword_of_terra.state.settings import Settings
from app.rulesets.sword_of_terra.state.units import Salvo, Unit


class Side(base.Side):
    command_rating: int = 0


class Battle(BaseBattle):
    terms = Terms(
        round="round",
        step="phase",
        ship="a ship or a station",
        victory_rule="terra.victory",
        hidden_rule="terra.hidden",
        map_rule="terra.map",
        centimetres=2.54,
        terrain_rule="terra.terrain",
        ways_rule="terra.ways",
        reinforcements_rule="terra.reinforcements",
    )
    side_model = Side

    settings: Settings = Settings()
    sides: dict[str, Side]
    units: dict[str, Unit] = {}
    salvos: dict[str, Salvo] = {}
    salvos_made: int = 0
    removed_salvos: dict[str, Salvo] = {}
    """Those removed by hand, or for want of a target, in case that was a slip."""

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
        here = unit.fate == "in_play" and unit.hull_standing > 0 and not unit.due
        return here and not self.sides[unit.side].conceded

    def afloat(self, unit: Unit) -> bool:
        """There for all to see and attack."""
        return self.takes_part(unit) and not unit.destroyed and not unit.hidden

    def in_sight(self, salvo: Salvo, side: str | None = None) -> bool:
        """terra.hidden: one that is aimed at a hidden ship waits unseen until that is revealed."""
        return not self.units[salvo.target].hidden_from(side)

    @property
    def actors(self) -> list[Unit]:
        return list(self.units.values())

    @property
    def one_at_a_time(self) -> bool:
        return self.settings.turns == "unit"

    def has_begun(self, piece: Piece) -> bool:
        unit = self.units[piece.id]
        return self.step == "attack" and unit.has_attacked and self.takes_part(unit)

    def with_activities(self, activities: Mapping[str, Activity]) -> Self:
        return self.but(units=base.with_activities(self.units, activities))

    def contenders(self) -> list[str]:
        present = {unit.side for unit in self.units.values() if self.afloat(unit)}
        return [side for side in self.sides if side in present]

    def holds_the_field(self, unit_id: str) -> bool:
        return self.afloat(self.units[unit_id]) and not self.units[unit_id].is_wing

    def could_leave(self, unit_id: str, by_jump: bool) -> bool:
        return self.units[unit_id].thrust > 0

    def markers(self) -> dict[str, Unit | Salvo]:
        return {
            key: unit
            for key, unit in self.units.items()
            if unit.fate == "in_play" and not self.is_offstage(unit)
        } | self.salvos

    def with_place(self, marker_id: str, place: Place | None) -> Self:
        marker = self.target(marker_id).but(place=place, trail=())
        return self.with_unit(marker) if isinstance(marker, Unit) else self.with_salvo(marker)

    def without_side(self, side_id: str) -> Self:
        salvos = {key: salvo for key, salvo in self.salvos.items() if salvo.side != side_id}
        return super().without_side(side_id).but(salvos=salvos)

    def with_salvo(self, salvo: Salvo) -> Self:
        if salvo.id not in self.removed_salvos:
            return self.but(salvos=self.salvos | {salvo.id: salvo})
        by_launch = sorted([*self.salvos.values(), salvo], key=lambda each: int(each.id[1:]))
        removed = without(self.removed_salvos, salvo.id)
        return self.but(salvos={each.id: each for each in by_launch}, removed_salvos=removed)

    def without_salvo(self, salvo: Salvo) -> Self:
        removed = self.removed_salvos | {salvo.id: salvo}
        return self.but(salvos=without(self.salvos, salvo.id), removed_salvos=removed)


BattleTable = Table[Battle]


def change(table: BattleTable, unit_id: str, **changes: object) -> Unit:
    """Replace some of a unit's fields, and give the unit as it now is."""
    unit = table.state.unit(unit_id).but(**changes)
    table.state = table.state.with_unit(unit)
    return unit
