"""What the map says of two pieces (ft.map). Each answer is None unless both are on it."""

from collections.abc import Iterable
from typing import TypeVar

from app.engine.battle.plotting import measured
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.engine.space.markers import Marker
from app.rulesets.full_thrust.state.battle import BattleTable
from app.rulesets.full_thrust.systems.records import ARCS, Arc

M = TypeVar("M", bound=Marker)


def gap(one: Marker, other: Marker) -> float | None:
    return geometry.distance(one.place, other.place) if one.place and other.place else None


def arcs_to(start: Place, end: Place) -> list[Arc]:
    return [ARCS[sector] for sector in geometry.sectors(start, end, len(ARCS))]


def nearest_first(marker: Marker, others: Iterable[M]) -> list[M]:
    """By tape, they keep their order."""
    return sorted(others, key=lambda other: gap(marker, other) or 0)


def in_reach(
    table: BattleTable, said: float | None, one: Marker, other: Marker, reach: float
) -> bool:
    """By the command's word, or else the map's. If neither says, the players have seen to it."""
    return (measured(table, "range", said, gap(one, other)) or 0) <= reach
