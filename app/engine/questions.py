"""What a rule asks of the table, and an action that is waiting to be told."""

from typing import Any, Literal

from app.engine.dice import Die, Roll, Rolled
from app.engine.facts import Fact
from app.engine.model import Frozen

GAME = "game"
"""The owner of an action that belongs to no unit."""


class Option(Frozen):
    id: str
    label: str
    note: str = ""


class Choice(Frozen):
    """A pick among options: somebody's decision, or what the tape measure shows."""

    rule: str
    unit: str
    purpose: str
    seat: str | None
    text: str
    hint: str = ""
    options: tuple[Option, ...]


class Question(Frozen):
    key: str
    """Rule, unit, purpose and how often that has been asked: the same on every run."""
    kind: Literal["dice", "choice", "measure"]
    roll: Roll | None = None
    dice: tuple[Die, ...] = ()
    """The dice of the handful that are already in."""
    choice: Choice | None = None

    @property
    def asked(self) -> Roll | Choice:
        asked = self.roll or self.choice
        assert asked is not None
        return asked


class Reply(Frozen):
    """An answer, as kept under its question's key."""

    dice: tuple[Die, ...] = ()
    score: int | None = None
    option: str | None = None


class Action(Frozen):
    """A command with its answers so far. It is all data, so it survives a restart half-way."""

    id: str
    version: int
    owner: str | None
    actor: str
    command: dict[str, Any]
    replies: dict[str, Reply] = {}
    title: str = ""
    questions: tuple[Question, ...] = ()
    facts: tuple[Fact, ...] = ()
    """What has happened so far. None of it counts until the action ends."""
    rolls: tuple[Rolled, ...] = ()
    """Dice that have fallen since the last of those facts."""

    def question_id(self, question: Question) -> str:
        return f"{self.id}/{question.key}"
