"""Commands that every game has, and the base of those that a rule set adds."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, StrictInt

from app.engine.core.input_types import NUMBER, Id, Line
from app.engine.core.model import Frozen

GAME = "game"
"""The owner of an action that belongs to no unit."""


class Command(Frozen):
    type: str
    round: StrictInt | None = None
    """With `step`, the moment that the command was meant for. It is refused at any other."""
    step: Id | None = None
    overrule: bool = False
    """Carry it out whatever the rules object. The referee's alone."""
    reason: Line = ""

    after_the_end: ClassVar[bool] = False
    """Whether it can be given once the game has a result."""
    holds_play: ClassVar[bool] = False
    """It is no event in the battle, so it ends no step and no open action."""

    @property
    def owner(self) -> str | None:
        """Whose action this is. Each owner has one open at most; with none, it never asks."""
        return None

    @property
    def subject(self) -> str:
        """What it is about. A player's new proposal replaces their last on the same subject."""
        return self.owner or self.type

    @property
    def particulars(self) -> str:
        """What a referee should check against the table before accepting it from a player."""
        return ""

    def passing_over(self, units: Sequence[str]) -> Self:
        """One that is for several units at once leaves these alone."""
        return self

    @classmethod
    def type_name(cls) -> str:
        return str(cls.model_fields["type"].default)

    def as_json(self) -> dict[str, Any]:
        return {"type": self.type, **self.model_dump(mode="json", exclude_defaults=True)}


class Offer(NamedTuple):
    """A command that would be accepted now, with what a button would call it."""

    label: str
    kind: str
    unit: str | None
    command: Command


class GameStep(Command):
    """An action that belongs to no unit, and may ask questions. Only one is open at a time."""

    @property
    def owner(self) -> str:
        return GAME


class Answer(Command):
    """Answers an open question with one of `dice`, `score`, `option`, `picked` or `roll`."""

    type: Literal["answer"] = "answer"
    question: Id
    dice: Annotated[tuple[StrictInt, ...], Field(max_length=10_000)] | None = None
    so_far: bool = False
    """`dice` replaces the dice already in, and may be fewer than the handful."""
    score: Annotated[int, NUMBER] | None = None
    """Just the outcome: how many succeeded, or what the dice scored."""
    extra: Annotated[int, Field(ge=0, le=999), NUMBER] = 0
    """Besides `score`, what dice rolled again scored, where the roll tells that apart."""
    option: Id | None = None
    picked: Annotated[tuple[Id, ...], Field(max_length=1000)] | None = None
    """Several options; or, for a roll with trials, those whose dice reached the target."""
    roll: bool = False
    """Let the app roll whatever dice are still wanted."""


class Cancel(Command):
    """Calls off an open action. The log keeps its dice."""

    type: Literal["cancel"] = "cancel"
    action: Id


class PlayOn(Command):
    """Lets the game go on, where a correction has held it."""

    type: Literal["play_on"] = "play_on"


class Undo(Command):
    type: Literal["undo"] = "undo"


class Redo(Command):
    type: Literal["redo"] = "redo"


class Void(Command):
    """Takes back one action of this step, and lets the later ones stand. Its dice are kept."""

    type: Literal["void"] = "void"
    entry: StrictInt


class TakeBack(Command):
    """With just the sheets, a player's own latest action."""

    type: Literal["take_back"] = "take_back"


class AskUndo(Command):
    type: Literal["ask_undo"] = "ask_undo"


class Accept(Command):
    """Carries out what a player has proposed or asked for."""

    type: Literal["accept"] = "accept"
    request: Id
    as_written: bool = False
    """For an order that has become illegal since it was proposed."""


class Decline(Command):
    type: Literal["decline"] = "decline"
    request: Id
