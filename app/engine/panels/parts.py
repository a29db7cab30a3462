"""Parts of the page that look the same in any game, and that each rule set fills in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.engine.battle.base_views import BaseBattleView, PieceView, SideView
from app.engine.core.position import Viewer
from app.engine.panels.base import Drawing


@dataclass(frozen=True)
class TurnOrder(Drawing):
    """The line above the panel: the sides in order, or else what all are doing at once."""

    template = "game/turn_order.html"

    sides: tuple[SideView, ...] = ()
    turn: str | None = None
    doing: str = ""
    by_unit: bool = False
    tally: str = ""


@dataclass(frozen=True)
class WaysToWin(Drawing):
    template = "game/ways_to_win.html"

    sides: tuple[SideView, ...]


@dataclass(frozen=True)
class WinnerKeys(Drawing):
    """For the referee to name the winner of an initiative roll that was made at the table."""

    template = "game/winner_keys.html"

    sides: tuple[SideView, ...]


def winner_keys(view: BaseBattleView, viewer: Viewer) -> WinnerKeys | None:
    """With more than two sides, the winner alone would not give their order."""
    return WinnerKeys(view.sides) if viewer.is_referee and len(view.sides) == 2 else None


@dataclass(frozen=True)
class PaperHull(Drawing):
    """In place of the hull of a ship that is kept on paper. Its sheet needs its `actions`."""

    template = "game/paper_hull.html"

    unit: str
    whole: int
    left: int
    destroyed: bool
    editable: bool

    @property
    def actions(self) -> dict[str, dict[str, object] | str]:
        fix: dict[str, object] = {"type": "correct_unit", "unit": self.unit}
        less = fix | {"hull_left": self.left + 1}
        return {
            "paper:less": less if self.left < self.whole else "It has no damage.",
            "paper:more": fix | {"hull_left": self.left - 1},
        }


class Icon(NamedTuple):
    """How a piece looks on the map."""

    shape: Literal["ship", "station", "craft", "salvo", "aim"]
    name: str
    whole: float | None = None
    """The share of it that is left, if that is known."""
    boarded: bool = False
    classes: str = ""
    turns_by: int = 15
    """The degrees that one tap turns it."""
    note: str = ""
    """What else it takes to put it back on the table, such as its speed."""
    course: str = ""
    radius: float = 0
    """Of what it strikes, if it strikes all around it."""


class Arcs(NamedTuple):
    """A unit's arcs on the map, darker where more of its weapons bear."""

    sectors: int
    wedges: tuple[tuple[int, float], ...]
    """For each weapon and arc, the sector clockwise from the bow's, and the reach."""
    spokes: float
    """How far the lines between arcs go. With 0 there are none."""
    bands: tuple[tuple[float, str], ...]
    turned: int = 0
    """Degrees clockwise from the bow to the middle of the first sector."""


class SetUpFields(NamedTuple):
    """A game's own parts of the set-up panel."""

    first: tuple[Drawing, ...]
    of_side: dict[str, Drawing]
    more: tuple[Drawing, ...]
    under_ships: Mapping[str, tuple[Drawing, ...]] = {}
    """By side: what applies to all of its ships."""


class PaperFields(NamedTuple):
    """What an attacker must know of a ship that is kept on paper: name, label and usual value."""

    needed: tuple[tuple[str, str, str], ...]
    optional: tuple[tuple[str, str, str], ...]


class FightResult(NamedTuple):
    """What to mark on the paper sheets after a quick fight: sentences, for each ship."""

    ships: tuple[tuple[PieceView, tuple[str, ...]], ...]
    can_board_again: bool


def units_of(view: BaseBattleView, seat: str) -> list[PieceView]:
    return [unit for unit in view.units if unit.seat == seat]


def on_turn(view: BaseBattleView) -> list[PieceView]:
    """In a step where no one side has the turn, all act at once."""
    return [u for u in view.units if u.activity == "waiting" and view.turn in (None, u.side)]
