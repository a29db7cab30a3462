"""A rule set: everything that the rest of the program knows about one game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple

from pydantic import ValidationError

from app.engine.asides import ASIDES
from app.engine.commands import Answer, Cancel, Command, Redo, Undo
from app.engine.model import Frozen
from app.engine.position import Viewer
from app.engine.refusals import Malformed
from app.engine.table import S, Table
from app.engine.typed import complaint, quoted

Rules = Mapping[type[Command], Callable[[Table[S], Any], None]]


class Offer(NamedTuple):
    label: str
    kind: str
    unit: str | None
    command: Command


class Setting(Frozen):
    label: str
    values: tuple[bool | int | str, ...]
    default: bool | int | str
    free_text: bool = False
    """Any one line of text will do, besides the values listed."""


class Passage(Frozen):
    mark: Literal["published", "second-hand", "reading", "house"]
    text: str


class Article(Frozen):
    """One rule in the reference, each passage with the mark that says where it comes from."""

    id: str
    chapter: str
    title: str
    passages: tuple[Passage, ...]
    tables: tuple[tuple[tuple[str, ...], ...], ...] = ()


@dataclass(frozen=True)
class Scenario(Generic[S]):
    id: str
    name: str
    summary: str
    last_round: int
    position: S
    """As it stands in set-up."""


@dataclass(frozen=True)
class RuleSet(Generic[S]):
    id: str
    name: str
    credit: str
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
    opening: Callable[[Mapping[str, Any]], Iterable[Command]]
    """The commands that apply these options and leave set-up."""
    settings: Mapping[str, Setting]
    seat_may: Callable[[S, str, Command], bool]
    offers: Callable[[S, frozenset[str]], Iterable[Offer]]
    """What can be done now, given the owners of the open actions."""
    view: Callable[[S, Viewer], Frozen]
    desk: Callable[[S, frozenset[str], Mapping[str, str]], object]
    """The choices that the referee's page shows, given what has been picked on it so far."""
    scenarios: Mapping[str, Scenario[S]]
    reference: Mapping[str, Article]

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        """Every command that people can give, by its `type`."""
        return _by_type([Answer, Cancel, Undo, Redo, *ASIDES, *self.rules])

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
        rule = self.rules.get(kind) or self.steps.get(kind) or ASIDES[kind]
        rule(table, command)
        self.settle(table)


def _by_type(commands: Iterable[type[Command]]) -> dict[str, type[Command]]:
    return {command.model_fields["type"].default: command for command in commands}
