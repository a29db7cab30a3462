"""What the map says of two pieces (ft.map). Each answer is None unless both are on it."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from app.engine.actions.questions import Choice, Option
from app.engine.battle.base import P, Piece
from app.engine.battle.plotting import measured
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.engine.space.markers import Marker
from app.rulesets.full_thrust.state.battle import BattleTable
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.records import ARCS, Arc

M = TypeVar("M", bound=Marker)


def gap(one: Marker, other: Marker) -> float | None:
    return geometry.distance(one.place, other.place) if one.place and other.place else None


def arcs_to(start: Place, end: Place) -> list[Arc]:
    return [ARCS[sector] for sector in geometry.sectors(start, end, len(ARCS))]


def arcs_from(ship: Ship, end: Place) -> list[Arc]:
    return arcs_to(guns_at, end) if (guns_at := ship.gun_place) else []


def bearing_of(
    ship: Ship, arcs: Collection[Arc], end: Place | None
) -> tuple[float | None, Arc | None]:
    """How far a point is, and its arc. On the line between two, it is in any of these."""
    if not (ship.place and end):
        return None, None
    return geometry.distance(ship.place, end), max(arcs_from(ship, end), key=arcs.__contains__)


def all_within(
    table: BattleTable, centre: Piece, reaches: Sequence[tuple[P, int]], rule: str, whose: Piece
) -> list[P]:
    """The pieces that are each within their own reach. One question covers all off the map."""
    gaps = {piece.id: gap(centre, piece) for piece, _ in reaches}
    unknown = [(piece, reach) for piece, reach in reaches if gaps[piece.id] is None]
    usual = max((reach for _, reach in unknown), default=0)
    options = tuple(
        Option(
            id=piece.id,
            label=piece.name,
            note=piece.tag + (f", only within {reach} MU" if reach < usual else ""),
            group=table.state.sides[piece.side].name,
        )
        for piece, reach in unknown
    )
    asking = Choice(
        rule=rule,
        unit=whose.id,
        purpose="within",
        seat=whose.seat,
        text=f"What is within {usual} MU of {centre}?",
        options=options,
        budget=len(options),
        samples=((), tuple(each.id for each in options)),
        outcomes=("Nothing", *(f"{n + 1} within {usual} MU" for n in range(len(options)))),
    )
    said = table.measure_several(asking)
    near = {p.id for p, reach in reaches if (far := gaps[p.id]) is not None and far <= reach}
    return [piece for piece, _ in reaches if piece.id in near or piece.id in said]


def nearest_first(marker: Marker, others: Iterable[M]) -> list[M]:
    """By tape, they keep their order."""
    return sorted(others, key=lambda other: gap(marker, other) or 0)


def in_reach(
    table: BattleTable, said: float | None, one: Marker, other: Marker, reach: float
) -> bool:
    """By the command's word, or else the map's. If neither says, the players have seen to it."""
    return (measured(table, "range", said, gap(one, other)) or 0) <= reach
