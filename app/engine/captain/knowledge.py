"""The only input that a captain gets."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from app.engine.actions.views import ActionView, QuestionView
from app.engine.battle.base import E, Piece
from app.engine.battle.turns import Done
from app.engine.captain.decisions import Decision
from app.engine.core.commands import Answer, Command, Offer
from app.engine.core.position import Temper

T = TypeVar("T")


@dataclass(frozen=True)
class Knowledge(Generic[E]):
    """What one seat may know. Every function here works on `battle`, and never on the real game."""

    battle: E
    """A position that rules, checks and odds accept, with nothing in it that the seat cannot see.

    Unseen ships are not there, no other side has an order, and a closed sheet is a stand-in.
    """
    seat: str
    side: str
    temper: Temper
    guessed: frozenset[str]
    """The pieces whose sheets are closed. Each is a stand-in: undamaged, of a usual design."""
    free: tuple[Piece, ...]
    """The seat's pieces that may act now. A hidden one is listed alone: nobody waits for it."""
    open: tuple[ActionView, ...]
    """The open actions. What has happened in them so far is not yet in `battle`."""
    busy: frozenset[str]
    actions: Callable[[str], Iterable[Offer]]
    """`RuleSet.actions`, for the piece with this id."""
    offers: Callable[[], Iterable[Offer]]
    objection: Callable[[Command], str]
    """Why the rules would refuse a command before its first die or question; or else blank."""
    after: Callable[[Command], E | None]
    """The position after a command, unless it is refused, or needs a die or an answer."""
    name_of: Callable[[Command], str]
    """What the log would call a command that is not refused."""
    variety: str = ""
    """Makes `pick` differ between simulated games. It has nothing to do with the dice."""

    def pick(self, among: Sequence[T], about: str = "") -> T:
        """Breaks a tie: the same way for the same seat, moment and subject."""
        moment = f"{self.variety}/{self.seat}/{self.battle.round}/{self.battle.step}/{about}"
        return Random(moment).choice(among)


def done(piece: Piece, reason: str) -> Decision:
    return Decision(Done(unit=piece.id), reason)


def answer(question: QuestionView, option: str, reason: str) -> Decision:
    return Decision(Answer(question=question.id, option=option), reason)


def answer_several(question: QuestionView, picked: Iterable[str], reason: str) -> Decision:
    return Decision(Answer(question=question.id, picked=tuple(picked)), reason)


def usual_answer(known: Knowledge[E], question: QuestionView) -> Decision:
    """What a page would start from."""
    reason = "It is the usual choice."
    if question.choice and question.choice.budget:
        return answer_several(question, next(iter(question.choice.samples), ()), reason)
    return answer(question, question.options[0].id, reason)
