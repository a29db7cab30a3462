"""The panel in the middle of the page, and what it is made from.

What has been tapped there but not yet sent is the page's *choices*: unit, target, range and so on.
They come from a browser, so one that makes no sense is taken as not yet made.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from app.engine.actions.facts import Fact
from app.engine.battle.base import E
from app.engine.battle.base_views import BaseBattleView
from app.engine.core.commands import Command
from app.engine.core.position import Viewer
from app.engine.core.refusals import Gone

T = TypeVar("T")
Choices = Mapping[str, str]
Written = Command | Mapping[str, object]
"""A command, or the part of one that a form's fields complete."""

MOVED_ON = "The game had moved on."


def chosen(choices: Choices, name: str, options: Iterable[T]) -> T | None:
    return next((each for each in options if str(each) == choices.get(name)), None)


def items(choices: Choices, name: str) -> list[str]:
    """Of a choice that is a list, which `toggle` and `append` write."""
    return [item.strip() for item in choices.get(name, "").split(",") if item.strip()]


@dataclass(frozen=True)
class Drawing:
    """All that one template draws. The template calls it `it`, and is given nothing else."""

    template: ClassVar[str]


@dataclass(frozen=True, kw_only=True)
class Panel(Drawing):
    key: str
    """What it is about, such as `fire-u1-u7`. A tap on it never acts on a panel of another key."""
    shown: Choices = field(default_factory=dict)
    """The choices that it shows as made, defaults too. A tap on it starts from these."""
    actions: Mapping[str, Written | str] = field(default_factory=dict, compare=False)
    """What each `act` button does as things stand, or a sentence on why it cannot."""

    def command(self, action: str) -> Written:
        """Asked as a tap arrives, of a panel made afresh from the choices that the tap carries."""
        found = self.actions.get(action, MOVED_ON)
        if isinstance(found, str):
            raise Gone(found)
        return found


@dataclass(frozen=True)
class Situation(Generic[E]):
    """One viewer at one moment. Whatever is drawn of a unit must come from `view`."""

    battle: E
    view: BaseBattleView
    busy: frozenset[str]
    """The owners of open actions, and of this seat's proposals."""
    viewer: Viewer
    choices: Choices
    seated: frozenset[str]
    """The seats that players have taken."""
    recent: tuple[Fact, ...]
    """The end of the log, as this viewer reads it."""
    computers: frozenset[str] = frozenset()
    """The seats that the computer is getting on with."""

    @property
    def acts(self) -> bool:
        seated = self.viewer.seat in self.battle.seats
        return self.viewer.is_referee or (seated and self.battle.players != "watch")

    def acts_for(self, seat: str) -> bool:
        """Whether the page turns to that seat's pieces by itself."""
        return self.viewer.seat in (None, seat) and seat not in self.computers

    def choices_for(self, unit_id: str) -> Choices:
        """None that were made for another unit. Only the referee may go against the rules."""
        if self.choices.get("unit", unit_id) != unit_id:
            return {}
        referee = self.viewer.is_referee
        return {name: made for name, made in self.choices.items() if referee or name != "anyway"}
