"""A whole game on the map between captains, in memory, with no history."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Generic

from app.engine.actions.answers import ready_answers
from app.engine.actions.facts import Fact
from app.engine.actions.questions import Action
from app.engine.autoplay.briefing import brief
from app.engine.autoplay.deciding import MOST_COMMANDS, decide, last_resorts, seats_to_act
from app.engine.battle.base import E
from app.engine.battle.initiative import RollInitiative
from app.engine.captain.decisions import Decision
from app.engine.captain.record import Captain
from app.engine.core.commands import Answer, Command, PlayOn
from app.engine.core.position import SEAT_ACTOR, Temper
from app.engine.core.refusals import Forbidden, Gone, Refusal
from app.engine.history.command_run import CommandRun, Finished
from app.engine.ruleset import RuleSet

MOST_ROUNDS = 30
"""A game that nobody has won by then is a draw."""


class _Unrecorded(CommandRun[E]):
    def _finish(self, action: Action, state: E, facts: tuple[Fact, ...]) -> None:
        self.state = state
        self.actions.pop(action.id, None)
        self.finished.append(Finished(action, (), facts))


@dataclass
class Match(Generic[E]):
    """Give it a position that is out of set-up and on the map, and call `play` or `step`."""

    ruleset: RuleSet[E]
    state: E
    captains: Mapping[str, Captain[E]]
    """By side. Any other side has the rule set's best."""
    seed: int | str = 0
    tempers: Mapping[str, Temper] = field(default_factory=dict)
    watch: Callable[[str, Decision, list[Fact]], None] = lambda seat, decision, facts: None
    """Is told of each decision that was carried out, and of what came of it."""
    most_rounds: int = MOST_ROUNDS
    actions: tuple[Action, ...] = ()
    faults: list[str] = field(default_factory=list)
    """Each command that was refused, and each time that a captain had none, or had too many."""

    def __post_init__(self) -> None:
        self._dice = Random(f"dice/{self.seed}")
        self._version = 0
        self._given = Counter[tuple[int, str, str]]()

    @property
    def over(self) -> bool:
        return self.state.result is not None or self.state.round > self.most_rounds

    @property
    def winner(self) -> str | None:
        winners = self.state.result.winners if self.state.result else ()
        return winners[0] if len(winners) == 1 else None

    def play(self) -> "Match[E]":
        while not self.over:
            self.step()
        return self

    def step(self) -> None:
        """One command."""
        if seats := seats_to_act(self.ruleset, self.state, self.actions):
            self._act(seats[0])
        elif asked := [(action, q) for action in self.actions for q in action.questions]:
            self.give(next(ready_answers(*asked[0]))[1])
        else:
            self.give(RollInitiative() if self.state.step == "initiative" else PlayOn())

    def give(self, command: Command, seat: str | None = None) -> list[Fact]:
        """As that seat, or else as the referee."""
        permitted = not seat or isinstance(command, Answer)
        if not (permitted or self.ruleset.seat_may(self.state, seat or "", command)):
            raise Forbidden("That is not this seat’s to do.")
        self._version += 1
        run = _Unrecorded(self.ruleset, self.state, self.actions, self._version, self._roll)
        run.command(command, SEAT_ACTOR + seat if seat else "referee")
        self.state, self.actions = run.state, tuple(run.actions.values())
        return [fact for each in run.finished for fact in each.facts]

    def _roll(self, sides: int) -> int:
        return self._dice.randint(1, sides)

    def _act(self, seat: str) -> None:
        where = f"{self.state.terms.round} {self.state.round}, {self.state.step}, {seat}"
        for decision in self._choices(seat, where):
            try:
                facts = self.give(decision.command, seat)
            except Refusal as refusal:
                self.faults.append(f"{where}: {decision.command.as_json()}: {refusal.sentence}")
            else:
                self.watch(seat, decision, facts)
                return
        raise Gone(f"The captains could not go on in {where}.")

    def _choices(self, seat: str, where: str) -> Iterator[Decision]:
        state, side = self.state, self.state.seats[seat].side
        temper = self.tempers.get(side, "steady")
        known = brief(self.ruleset, state, self.actions, seat, temper, str(self.seed))
        self._given[moment := (state.round, state.step, seat)] += 1
        allowed = MOST_COMMANDS * max(1, sum(each.seat == seat for each in state.actors))
        if self._given[moment] > 2 * allowed:
            return
        if self._given[moment] > allowed:
            self.faults.append(f"{where}: too many commands")
        elif decision := decide(self.captains.get(side, self.ruleset.captains.best), known):
            yield decision
        else:
            self.faults.append(f"{where}: no decision")
        yield from last_resorts(known)
