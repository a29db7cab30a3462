"""One game as it stands. A command never changes this object: it gives a new one."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from app.engine.position import Position
from app.engine.questions import Action
from app.engine.records import Moment
from app.engine.ruleset import RuleSet

T = TypeVar("T")


@dataclass(frozen=True)
class Game:
    id: str
    name: str
    seed: str
    ruleset: RuleSet[Any]
    moment: Moment[Any]
    _worked_out: dict[Hashable, Any] = field(default_factory=dict, init=False, compare=False)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Many screens ask the same of each version."""
        if key not in self._worked_out:
            self._worked_out[key] = work()
        kept: T = self._worked_out[key]
        return kept

    @property
    def version(self) -> int:
        return self.moment.mark.version

    @property
    def state(self) -> Position:
        state: Position = self.moment.state
        return state

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.moment.mark.actions
