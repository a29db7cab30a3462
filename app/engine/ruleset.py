"""A rule set: everything that the rest of the program knows about one game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic

from pydantic import ValidationError

from app.engine.actions.table import Rule, Table
from app.engine.battle.base import E
from app.engine.battle.base_views import SeeBattle
from app.engine.battle.secrecy import ClosedSheetLog
from app.engine.battle.victory import review_decision, review_result
from app.engine.captain.record import Captains
from app.engine.core.commands import (
    Accept,
    Answer,
    AskUndo,
    Cancel,
    Command,
    Decline,
    Offer,
    PlayOn,
    Redo,
    TakeBack,
    Undo,
    Void,
)
from app.engine.core.input_types import complaint, quoted
from app.engine.core.position import Result
from app.engine.core.reference import Article
from app.engine.core.refusals import Malformed
from app.engine.core.settings import Setting
from app.engine.panels.record import Panels
from app.engine.report_stats import ReportStats
from app.engine.shipyard.record import Shipyard
from app.engine.shipyard.refit import Refitting
from app.engine.shipyard.staging import Scenario

_ABOUT_PLAY: dict[str, type[Command]] = {
    command.type_name(): command
    for command in (Answer, Cancel, PlayOn, Undo, Redo, Void, TakeBack, AskUndo, Accept, Decline)
}
"""The history carries these out, so they have no rule."""


@dataclass(frozen=True)
class RuleSet(Generic[E]):
    id: str
    name: str
    credit: str
    preface: str
    """What a reader of the rules should know first."""
    state: type[E]
    phases: Mapping[str, str]
    """The phases of a round, in order, with their names."""
    rules: Mapping[str, Rule[E]]
    """What people can command."""
    automatic: Mapping[str, Rule[E]]
    """The game's own actions, which nobody can command."""
    next_step: Callable[[E], Command | None]
    """What the game does by itself now, if it is not waiting for people."""
    settle: Callable[[Table[E]], None]
    """Runs at the end of every action, to bring whose turn it is and the like up to date."""
    wind_up: Callable[[Table[E]], None]
    """Carries out what has happened but has yet to take effect, when a game is over."""
    verdict: Callable[[E], Result | None]
    """The result that the rules give in a position, if any."""
    give_back_turn: Callable[[E, E, str], E]
    """Lets a unit whose action was voided act again: given now, before that action, and its id."""
    closed_log: ClosedSheetLog
    opening: Callable[[Mapping[str, object]], Iterable[Command]]
    """The commands that apply these options and leave set-up."""
    settings: Mapping[str, Setting]
    seat_may: Callable[[E, str, Command], bool]
    offers: Callable[[E, frozenset[str]], Iterable[Offer]]
    """A sample of what can be done now, given the owners of the open actions."""
    actions: Callable[[E, frozenset[str], str], Iterable[Offer]]
    """All that the unit with this id may do now, which its offers are drawn from."""
    view: SeeBattle[E]
    panels: Panels[E]
    shipyard: Shipyard[E]
    refit: Refitting
    scenarios: Mapping[str, Scenario[E]]
    reference: Mapping[str, Article]
    report_stats: ReportStats
    captains: Captains[E]
    owed_rolls: Callable[[E], Iterable[Command]] = lambda battle: ()
    """The game's own actions that corrections have called for. They do not wait for a step."""

    @property
    def commands(self) -> dict[str, type[Command]]:
        """Every command that people can give, by its `type`."""
        return _ABOUT_PLAY | {name: rule.command for name, rule in self.rules.items()}

    def read(self, command: object, *, stored: bool = False) -> Command:
        """A command from its JSON. Only a stored one may be a step of the game's own."""
        if not isinstance(command, dict) or not isinstance(command.get("type"), str):
            raise Malformed("A command is an object with a type.")
        rule = self.rules.get(command["type"]) or (stored and self.automatic.get(command["type"]))
        model = rule.command if rule else _ABOUT_PLAY.get(command["type"])
        if model is None:
            raise Malformed(f"There is no command of type {quoted(command['type'])}.")
        try:
            return model.model_validate(command)
        except ValidationError as error:
            raise Malformed(complaint(error)) from None

    def run(self, table: Table[E], command: Command) -> None:
        rule = self.rules.get(command.type) or self.automatic[command.type]
        before = table.state
        try:
            rule.run(table, command)
            if command.holds_play:
                review_decision(table, before)
            review_result(table, before, self.wind_up, self.verdict)
            self.settle(table)
        finally:  # A rule that stops to ask has facts so far, too.
            classify = self.closed_log.classify
            table.facts = [classify(before, table.state, command, f) for f in table.facts]


def by_type(*rules: Rule[E]) -> dict[str, Rule[E]]:
    """A later rule for the same command replaces an earlier one."""
    return {rule.command.type_name(): rule for rule in rules}
