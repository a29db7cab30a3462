"""A rule set: everything that the rest of the program knows about one game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple

from pydantic import ValidationError

from app.engine.actions.facts import Fact
from app.engine.actions.table import Rules, S, Table
from app.engine.battle.referee_commands import REFEREE_RULES
from app.engine.core.commands import (
    Accept,
    Answer,
    AskUndo,
    Cancel,
    Command,
    Decline,
    Redo,
    Undo,
    Void,
)
from app.engine.core.input_types import complaint, quoted
from app.engine.core.model import Frozen
from app.engine.core.position import Viewer
from app.engine.core.reference import Article
from app.engine.core.refusals import Malformed
from app.engine.core.settings import Setting
from app.engine.report_stats import ReportStats
from app.engine.shipyard.staging import Scenario, Shipyard


class Offer(NamedTuple):
    label: str
    kind: str
    unit: str | None
    command: Command


@dataclass(frozen=True)
class RuleSet(Generic[S]):
    id: str
    name: str
    credit: str
    preface: str
    """What a reader of the rules should know first."""
    state: type[S]
    phases: Mapping[str, str]
    """The phases of a round, in order, with their names."""
    rules: Rules[S]
    """What people can command."""
    steps: Rules[S]
    """The game's own actions, which nobody can command."""
    next_step: Callable[[S], Command | None]
    """What the game does by itself now, if it is not waiting for people."""
    settle: Callable[[Table[S]], None]
    """Runs at the end of every action, to bring whose turn it is and the like up to date."""
    give_back_turn: Callable[[S, S, str], S]
    """Lets a unit whose action was voided act again: given now, before that action, and its id."""
    classify: Callable[[S, S, Command, Fact], Fact]
    """Gives a fact its audience, from the positions before and after its action."""
    opening: Callable[[Mapping[str, Any]], Iterable[Command]]
    """The commands that apply these options and leave set-up."""
    settings: Mapping[str, Setting]
    seat_may: Callable[[S, str, Command], bool]
    offers: Callable[[S, frozenset[str]], Iterable[Offer]]
    """What can be done now, given the owners of the open actions."""
    view: Callable[[S, frozenset[str], Viewer], Frozen]
    desk: Callable[[S, frozenset[str], Mapping[str, str], Viewer], object]
    """The choices that a viewer's page shows, given what has been picked on it so far."""
    shipyard: Shipyard[Any]
    scenarios: Mapping[str, Scenario[Any]]
    reference: Mapping[str, Article]
    report_stats: ReportStats
    odds: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    """What a page can ask the odds of, by name. Each takes the position and the viewer first."""

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        """Every command that people can give, by its `type`."""
        return _by_type(
            [
                Answer,
                Cancel,
                Undo,
                Redo,
                Void,
                AskUndo,
                Accept,
                Decline,
                *REFEREE_RULES,
                *self.rules,
            ]
        )

    @cached_property
    def _with_steps(self) -> dict[str, type[Command]]:
        return self.commands | _by_type(self.steps)

    def read(self, command: object, *, stored: bool = False) -> Command:
        """A command from its JSON. Only a stored one may be a step of the game's own."""
        if not isinstance(command, dict) or not isinstance(command.get("type"), str):
            raise Malformed("A command is an object with a type.")
        model = (self._with_steps if stored else self.commands).get(command["type"])
        if model is None:
            raise Malformed(f"There is no command of type {quoted(command['type'])}.")
        try:
            return model.model_validate(command)
        except ValidationError as error:
            raise Malformed(complaint(error)) from None

    def run(self, table: Table[S], command: Command) -> None:
        kind = type(command)
        rule = self.rules.get(kind) or self.steps.get(kind) or REFEREE_RULES[kind]
        before = table.state
        try:
            rule(table, command)
            self.settle(table)
        finally:  # A rule that stops to ask has facts so far, too.
            table.facts = [self.classify(before, table.state, command, f) for f in table.facts]


def _by_type(commands: Iterable[type[Command]]) -> dict[str, type[Command]]:
    return {command.model_fields["type"].default: command for command in commands}
