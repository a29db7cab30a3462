"""One game as it stands. A command never changes this object: it gives a new one."""

from dataclasses import dataclass
from typing import Any

from app.engine.history import Moment
from app.engine.position import Position
from app.engine.questions import Action
from app.engine.ruleset import RuleSet


@dataclass(frozen=True)
class Game:
    id: str
    name: str
    seed: str
    ruleset: RuleSet[Any]
    moment: Moment[Any]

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
