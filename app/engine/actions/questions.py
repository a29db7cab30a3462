"""What a rule asks of the table, and an action that is waiting to be told."""

from collections.abc import Collection
from typing import Any, Literal

from app.engine.actions.dice import Die, Roll, Rolled
from app.engine.actions.facts import Fact
from app.engine.core.model import Frozen


class Option(Frozen):
    id: str
    label: str
    note: str = ""
    group: str = ""
    weight: int = 1
    """How much of a budget it uses."""


YES_OR_NO = (Option(id="yes", label="Yes"), Option(id="no", label="No"))


class Choice(Frozen):
    """A pick among options: somebody's decision, or what the tape measure shows."""

    rule: str
    unit: str
    purpose: str
    seat: str | None
    text: str
    hint: str = ""
    options: tuple[Option, ...]
    most: int = 0
    """Any whole number up to this will do as an option, besides those listed."""
    budget: int = 0
    """With a budget, several can be picked, or none: each while some of it is left."""
    samples: tuple[tuple[str, ...], ...] = ()
    """Sensible sets of picks. A page starts from the first."""
    outcomes: tuple[str, ...] = ()
    """What comes of using none of the budget, one of it, and so on."""
    private: bool = False
    """With closed sheets, other sides do not learn that it is asked."""

    def allows(self, option: str) -> bool:
        number = option.isascii() and option.isdecimal() and 0 < int(option) <= self.most
        return number or any(each.id == option for each in self.options)

    def affords(self, picked: Collection[str]) -> bool:
        weights = [option.weight for option in self.options if option.id in picked]
        return len(weights) == len(picked) and sum(weights) - max(weights, default=0) < self.budget

    def used_by(self, picked: Collection[str]) -> int:
        return min(self.budget, sum(o.weight for o in self.options if o.id in picked))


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
    extra: int = 0
    option: str | None = None
    picked: tuple[str, ...] | None = None
    passed: tuple[str, ...] | None = None
    terms: str = ""
    """Of the roll that a result with no faces was given for. Format 1 did not record them."""


def dice_among(replies: dict[str, Reply]) -> dict[str, Reply]:
    return {key: r for key, r in replies.items() if (r.option, r.picked) == (None, None)}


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
