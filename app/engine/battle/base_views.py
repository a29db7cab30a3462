"""What the view of every game has, which the shared pages and the API rely on.

An excluded field is one that only some games, or only open sheets, have. A view that has it
declares it again, which puts it in the JSON.
"""

from collections.abc import Callable, Container, Hashable, Iterator
from typing import Protocol, TypeVar

from pydantic import Field, SerializeAsAny

from app.engine.battle import reinforcements
from app.engine.battle.base import Activity, BaseBattle, Ruler, Side
from app.engine.battle.conditions import Condition, Due, Holding
from app.engine.battle.way_words import describe, progress
from app.engine.core.model import Frozen, seen_as
from app.engine.core.position import DiceMode, Play, Players, Result, Seat, Sheets, Viewer
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.engine.space.terrain import Terrain

T = TypeVar("T")
Seen = TypeVar("Seen", bound=BaseBattle, contravariant=True)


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
    hidden: bool = Field(default=False, exclude=True)
    design: str = Field(default="", exclude=True)
    points: int | None = Field(default=None, exclude=True)
    """None on a closed sheet, and for a piece that does not count toward victory."""
    objectives: tuple[str, ...] = Field(default=(), exclude=True)
    target: str | None = Field(default=None, exclude=True)
    """What it is bound for."""


class SalvoView(Frozen):
    """Something in flight that is nobody's to command."""

    id: str
    name: str = Field(default="salvo", exclude=True)
    tag: str
    side: str
    source: str | None = Field(default=None, exclude=True)
    target: str | None
    place: Place | None
    trail: tuple[Place, ...] = Field(default=(), exclude=True)


class ConditionView(Frozen):
    text: str
    condition: Condition
    progress: str
    """Such as “1 of 2 away by the east edge”. Blank where there is nothing to count."""


class DueView(Frozen):
    unit: str
    text: str
    due: Due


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
    suggestions: bool
    hints: bool
    play: Play
    next_play: Play | None
    quick_fight: bool
    plotted: bool
    field: geometry.Field
    terrain: tuple[Terrain, ...]
    ruler: Ruler
    markers: tuple[str, ...]
    """In a plotted game, the ids of all that should be on the map."""
    to_place: tuple[str, ...]
    """Those of them that play is waiting for the referee to put right."""
    plays_on: bool
    decided: Result | None
    holdings: tuple[Holding, ...]
    due: tuple[DueView, ...]
    order: tuple[str, ...]
    turn: str | None
    sides: tuple[SerializeAsAny[SideView], ...]
    seats: tuple[Seat, ...]
    units: tuple[SerializeAsAny[PieceView], ...]
    salvos: tuple[SerializeAsAny[SalvoView], ...]


class Once(Protocol):
    """Gives work that has been done for another viewer of the same position, or else does it."""

    def __call__(self, key: Hashable, work: Callable[[], T]) -> T: ...


def afresh(key: Hashable, work: Callable[[], T]) -> T:
    return work()


class SeeBattle(Protocol[Seen]):
    def __call__(
        self, battle: Seen, busy: frozenset[str], viewer: Viewer, once: Once = afresh
    ) -> BaseBattleView: ...


def _ways(
    state: BaseBattle, side: Side, visible: Container[str], read: Container[str]
) -> Iterator[ConditionView]:
    """One that names unseen ships is shown without them, if the rest are enough to meet it."""
    for way in side.conditions:
        known = way.among(visible)
        if known and (known is way or way.needed <= len(known.ships)):
            so_far = progress(state, side, known, visible, read)
            yield ConditionView(text=describe(state, known), condition=known, progress=so_far)


def _due(state: BaseBattle, visible: Container[str]) -> Iterator[DueView]:
    for unit in state.units.values():
        if (due := unit.due) and unit.id in visible:
            known = due.after in visible
            text = reinforcements.when(
                state, due, state.units[due.after].name if known else "a ship"
            )
            yield DueView(unit=unit.id, text=text, due=due if known else due.but(after=""))


def in_common(
    state: BaseBattle, side_view: type[SideView], visible: Container[str], read: Container[str]
) -> dict[str, object]:
    """A view's sides, seats and markers. `read` are the sides whose sheets are open to it."""
    sides = [
        seen_as(side_view, side, conditions=tuple(_ways(state, side, visible, read)))
        for side in state.sides.values()
    ]
    markers = state.markers() if state.plotted else ()
    seen = tuple(key for key in markers if key in visible or key not in state.units)
    return {
        "sides": tuple(sides),
        "seats": tuple(state.seats.values()),
        "terrain": tuple(state.terrain.values()),
        "due": tuple(_due(state, visible)),
        "markers": seen,
        "to_place": tuple(key for key in seen if key in state.to_place),
    }
