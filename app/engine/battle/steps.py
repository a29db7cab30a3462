"""One step of a round, as a record. A game's round is a list of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from app.engine.actions.table import Table
from app.engine.battle.base import E, P, Piece
from app.engine.battle.turns import Done
from app.engine.core.commands import Command, Offer

Busy = frozenset[str]
"""The owners of the open actions."""
T = TypeVar("T")
Index = TypeVar("Index")
"""A game's own lookup of one position's pieces, so that no piece has to search all the others."""


class NextStep(Command):
    type: Literal["next_step"] = "next_step"


class Phase(NamedTuple):
    id: str
    name: str


class Take(Protocol):
    def __call__(self, items: Iterable[T], most: int, /) -> Iterable[T]:
        """The first `most` when offers are being drawn, and all when everything is listed."""


class Actors(Generic[E, Index]):
    """The part that one kind of piece has in a step.

    `waits_for` says whether the step waits for such a piece. `actions` lists all that it may do,
    the likeliest first, and passes each list through `take` to say how many are offered.
    `if_hidden` says whether a hidden one may act, at any moment, though nobody waits for it.
    `seems_able` says whether it could act for all that other sides know. With closed sheets the
    step then waits for it too, or the waiting would tell what is on its sheet.
    """

    def __init__(
        self,
        kind: type[P],
        waits_for: Callable[[Index, P], object],
        actions: Callable[[Index, P, Take], Iterable[Offer]] = lambda *_: (),
        if_hidden: Callable[[E, P], object] = lambda battle, piece: False,
        seems_able: Callable[[Index, P], object] = lambda index, piece: False,
    ) -> None:
        self.waits_for: Callable[[Index, Piece], object] = lambda index, piece: (
            isinstance(piece, kind) and waits_for(index, piece)
        )
        self.actions: Callable[[Index, Piece, Take], Iterable[Offer]] = lambda index, piece, take: (
            actions(index, piece, take) if isinstance(piece, kind) else ()
        )
        self.seems_able: Callable[[Index, Piece], object] = lambda index, piece: (
            isinstance(piece, kind) and seems_able(index, piece)
        )
        self.if_hidden: Callable[[E, Piece], object] = lambda battle, piece: (
            isinstance(piece, kind) and if_hidden(battle, piece)
        )


class DoneWords(NamedTuple):
    """What it means in a step to be marked as done."""

    one: str = ""
    """Follows a piece's name. If blank, it is not offered piece by piece."""
    several: str = ""
    kind: str = "done"
    refusal: str = ""
    """Why the piece named in `{}` cannot just be marked as done, if it cannot."""


@dataclass(frozen=True)
class JustSheets(Generic[E]):
    """A game's own part in a round that is played with just the sheets."""

    rule: str
    offers: Callable[[E, Busy], Iterable[Offer]]
    on_opening: Callable[[Table[E]], None] = lambda table: None
    on_closing: Callable[[Table[E]], None] = lambda table: None
    """Once somebody has ended the round, and every open roll is in."""


@dataclass(frozen=True)
class Step(Generic[E, Index]):
    """It is over when it waits for nobody, and has nothing automatic left to do."""

    id: str
    phase: Phase
    actors: tuple[Actors[E, Index], ...] = ()
    whose_turn: Callable[[E], str | None] = lambda battle: None
    """None where everyone acts at once."""
    done: DoneWords = field(default_factory=DoneWords)
    done_objections: Callable[[E, Busy, Done, Sequence[Piece]], Iterable[str]] = lambda *_: ()
    """To marking these pieces as done out of turn. Without any, that takes nothing from anyone."""
    on_entering: Callable[[Table[E]], None] = lambda table: None
    automatic: Callable[[E], Iterable[Command]] = lambda battle: ()
    """What the game itself has yet to do, once it waits for nobody."""
    on_sheets: bool = False
    """It is part of what a round's end brings, so it also runs with just the sheets."""
    ends_with: Command = field(default_factory=NextStep)
    """What the game gives itself when the step is over."""
    ended_by: Offer | None = None
    """Instead of that, a command that somebody has to give."""
    ends_itself: Callable[[E], bool] = lambda battle: False
    """Whether standing orders let the game give that command."""

    def begun_in(self, battle: E) -> E:
        """Every piece gets a fresh chance in each step."""
        used = (each.id for each in battle.actors if each.activity != "idle")
        rested = battle.with_activities(dict.fromkeys(used, "idle"))
        return rested.but(step=self.id, phase=self.phase.id, turn=None)
