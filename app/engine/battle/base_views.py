"""What the view of every game has, which the shared pages and the API rely on."""

from collections.abc import Container
from typing import Any

from pydantic import SerializeAsAny

from app.engine.battle.base import Activity, BaseBattle, Condition, Ruler, Side
from app.engine.battle.victory import describe
from app.engine.core.model import Frozen, once_for, seen_as
from app.engine.core.position import DiceMode, Players, Seat, Sheets
from app.engine.space.geometry import Field, Place


class PieceView(Frozen):
    id: str
    name: str
    tag: str
    squadron: str
    side: str
    seat: str
    activity: Activity
    destroyed: bool
    closed: bool
    hull_left: int | None
    place: Place | None
    trail: tuple[Place, ...]
    stowed: bool = False
    """It is carried by another, or was, so fleet lists leave it out."""


class ConditionView(Frozen):
    text: str
    condition: Condition


class SideView(Frozen):
    id: str
    name: str
    colour: int
    conceded: bool
    score: int
    conditions: tuple[ConditionView, ...]


class BaseBattleView(Frozen):
    round: int
    phase: str
    step: str
    briefing: str
    dice: DiceMode
    players: Players
    player_dice: bool
    sheets: Sheets
    odds: bool
    quick_fight: bool
    plotted: bool
    field: Field
    ruler: Ruler
    markers: tuple[str, ...]
    """In a plotted game, the ids of all that should be on the map."""
    order: tuple[str, ...]
    turn: str | None
    sides: tuple[SerializeAsAny[SideView], ...]
    seats: tuple[Seat, ...]
    units: tuple[SerializeAsAny[PieceView], ...]


_AS_STORED = [
    name
    for name in BaseBattleView.model_fields
    if name not in ("sides", "seats", "units", "markers")
]


@once_for
def _side(side: Side, seen: tuple[type[SideView], tuple[tuple[str, Condition], ...]]) -> SideView:
    view, ways = seen
    return seen_as(view, side, conditions=[ConditionView(text=t, condition=c) for t, c in ways])


def in_common(
    state: BaseBattle, side_view: type[SideView], visible: Container[str]
) -> dict[str, Any]:
    """All of an `BaseBattleView` but its units. A condition on an unseen one is left out."""
    sides = []
    for side in state.sides.values():
        told = (c for c in side.conditions if not c.unit or c.unit in visible)
        ways = tuple((describe(state, condition), condition) for condition in told)
        sides.append(_side(side, (side_view, ways)))
    stored = {name: getattr(state, name) for name in _AS_STORED}
    markers = state.markers() if state.plotted else ()
    stored["markers"] = tuple(key for key in markers if key in visible or key not in state.units)
    return stored | {"sides": tuple(sides), "seats": tuple(state.seats.values())}
