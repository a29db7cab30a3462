"""One game as it stands. A command never changes this object: it gives a new one."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar, cast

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
    _worked_out: dict[Hashable, object] = field(default_factory=dict, init=False, compare=False)
    tails: dict[Reader, list[Line]] = field(default_factory=dict, init=False, compare=False)
    """The newest lines of the log, for each reader who has asked."""

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Many screens ask the same of each version. A key always names work of one type."""
        if key not in self._worked_out:
            self._worked_out.setdefault(key, work())
        return cast(T, self._worked_out[key])

    @property
    def version(self) -> int:
        return self.current.row.version

    @property
    def state(self) -> BaseBattle:
        return self.current.state

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.current.row.actions
