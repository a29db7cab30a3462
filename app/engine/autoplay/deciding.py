"""Whether a seat has anything to do, and what its captain does about it."""

from collections.abc import Iterator, Sequence

from app.engine.actions.questions import Action
from app.engine.battle.base import E
from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import Knowledge, done, usual_answer
from app.engine.captain.record import Captain
from app.engine.core.commands import Answer
from app.engine.history.command_run import owners
from app.engine.ruleset import RuleSet

MOST_COMMANDS = 60
"""For each of a seat's pieces in one step. Past that a captain is going round in circles."""


def seats_to_act(ruleset: RuleSet[E], state: E, actions: Sequence[Action]) -> list[str]:
    """Those that are asked for dice or a choice; or, with nothing open, that have a free piece."""
    if state.result or state.to_place:
        return []
    asked = (q.asked.seat for a in actions for q in a.questions if q.kind != "measure")
    if actions:
        return list(dict.fromkeys(filter(None, asked)))
    free = sorted(ruleset.captains.free(state, owners(actions)), key=lambda each: not each.hidden)
    return list(dict.fromkeys(each.seat for each in free))


def decide(captain: Captain[E], known: Knowledge[E]) -> Decision | None:
    for question in (q for action in known.open for q in action.questions if q.seat == known.seat):
        if question.kind == "dice":
            return Decision(Answer(question=question.id, roll=True), "")
        if question.kind == "choice":
            return captain.answer(known, question)
    return captain.act(known) if known.free and not known.open else None


def last_resorts(known: Knowledge[E]) -> Iterator[Decision]:
    """Ways to let the game go on, when a captain has failed."""
    for question in (q for action in known.open for q in action.questions if q.seat == known.seat):
        if question.kind == "choice":
            yield usual_answer(known, question)
    for piece in () if known.open else known.free[:1]:
        reason = "It could think of nothing better."
        yield done(piece, reason)
        first = next((each for each in known.actions(piece.id) if each.kind != "leave"), None)
        if first:
            yield Decision(first.command, reason)
