"""One game as it stands. A command never changes this object: it gives a new one."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from app.engine.actions.questions import Action
from app.engine.battle.base import BaseBattle
from app.engine.history.records import GameVersion
from app.engine.ruleset import RuleSet
from app.storage.log import Line, Reader

T = TypeVar("T")


@dataclass(frozen=True)
class Game:
    id: str
    name: str
    seed: str
    ruleset: RuleSet[BaseBattle]
    current: GameVersion[BaseBattle]
    _worked_out: dict[Hashable, Any] = field(default_factory=dict, init=False, compare=False)
    _distinct: list[Any] = field(default_factory=list, init=False, compare=False)
    tails: dict[Reader, list[Line]] = field(default_factory=dict, init=False, compare=False)
    """The newest lines of the log, for each reader who has asked."""

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Many screens ask the same of each version."""
        if key not in self._worked_out:
            self._worked_out.setdefault(key, work())
        kept: T = self._worked_out[key]
        return kept

    def alike(self, value: T) -> T:
        """The first equal value that was given at this version, so that work on it is shared."""
        for other in self._distinct:
            if other == value:
                return cast(T, other)
        self._distinct.append(value)
        return value

    @property
    def version(self) -> int:
        return self.current.row.version

    @property
    def state(self) -> BaseBattle:
        return self.current.state

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.current.row.actions
