"""What must hold of a position, a fact or a question, beyond the types of their fields."""

from collections.abc import Iterator

from app.engine.actions.dice import Die, Roll, Rolled
from app.engine.actions.facts import Fact
from app.engine.actions.questions import Action
from app.engine.battle.base import E
from app.engine.core.input_types import quoted
from app.engine.core.position import SETUP
from app.engine.ruleset import RuleSet

MOST_DICE = 10_000
MOST_SIDES = 100
MOST_BOXES = 10_000
MOST_ROUNDS = 10_000


def of_position(ruleset: RuleSet[E], state: E) -> Iterator[str]:
    yield from _of_moment(ruleset, state.round, state.phase)
    for named in (state.sides, state.seats, state.units):
        yield from (
            f"{quoted(k)} has the id {quoted(v.id)}." for k, v in named.items() if k != v.id
        )
    seated = {seat.side for seat in state.seats.values()}
    if not state.sides or state.sides.keys() - seated:
        yield "A game needs sides, and each side a seat."
    sides = {*seated, *state.order, *(state.result.winners if state.result else ())}
    sides |= {unit.side for unit in state.units.values()} | set(filter(None, [state.turn]))
    yield from (f"There is no side {quoted(side)}." for side in sides - state.sides.keys())
    seats = {unit.seat for unit in state.units.values()}
    yield from (f"There is no seat {quoted(seat)}." for seat in seats - state.seats.keys())


def _of_moment(ruleset: RuleSet[E], round_number: int, phase: str) -> Iterator[str]:
    if not 0 <= round_number <= MOST_ROUNDS:
        yield f"There is no round {round_number}."
    if phase not in (ruleset.phases if round_number else (SETUP,)):
        yield f"Round {round_number} has no phase {quoted(phase)}."


def of_fact(ruleset: RuleSet[E], fact: Fact) -> Iterator[str]:
    yield from _of_moment(ruleset, fact.round, fact.phase)
    for rolled in fact.rolls:
        yield from _of_rolled(rolled)


def of_action(ruleset: RuleSet[E], action: Action) -> Iterator[str]:
    for question in action.questions:
        if (question.roll is None) == (question.choice is None):
            yield "A question has either a roll or a choice."
        elif question.roll:
            yield from _of_roll(question.roll, question.dice)
    for fact in action.facts:
        yield from of_fact(ruleset, fact)
    for rolled in action.rolls:
        yield from _of_rolled(rolled)


def _of_rolled(rolled: Rolled) -> Iterator[str]:
    return _of_roll(rolled.roll, (*rolled.dice, *rolled.again))


def _of_roll(roll: Roll, dice: tuple[Die, ...]) -> Iterator[str]:
    if not (2 <= roll.sides <= MOST_SIDES and 0 <= roll.count <= MOST_DICE):
        yield f"Nobody can roll {roll.count}d{roll.sides}."
    if {len(roll.scores), len(roll.again), len(roll.meanings)} - {0, roll.sides}:
        yield f"A table for a d{roll.sides} needs {roll.sides} rows."
    if roll.trials and len(roll.trials) != roll.count:
        yield f"{roll.count} dice cannot make {len(roll.trials)} trials."
    for die in dice:
        if not 1 <= die.face <= roll.sides:
            yield f"A d{roll.sides} cannot show {die.face}."
