"""An attack that is declared with the outcome of its first handful, which saves a question."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from app.engine.actions.answers import MOST_SCORE, reply_to
from app.engine.actions.questions import Question, Reply
from app.engine.actions.table import C, S, Table, Waiting, no_new_dice
from app.engine.core.commands import Answer, Command
from app.engine.core.input_types import NUMBER
from app.engine.core.refusals import Gone, Malformed

Score = Annotated[int, Field(ge=0, le=MOST_SCORE), NUMBER]


class Scored(Command):
    score: Score | None = None
    """What its first handful came to on the table, as an answer would give it."""
    extra: Score = 0

    @property
    def rolled(self) -> str:
        """For its particulars."""
        return "" if self.score is None else f"its first dice scored {self.score + self.extra}"


def first_question(
    state: S, busy: frozenset[str], rule: Callable[[Table[S], C], None], command: C
) -> Question | None:
    """None if it would ask nothing, or the app would roll first. It may refuse the command."""
    try:
        rule(Table(state, no_new_dice, busy=busy, overrule=command.overrule), command)
    except Waiting as waiting:
        return next(iter(waiting.questions), None)
    return None


def replies_given(
    state: S, busy: frozenset[str], rule: Callable[[Table[S], Command], None], command: Command
) -> dict[str, Reply]:
    """Those that come with the command itself."""
    if not isinstance(command, Scored) or (command.score is None and not command.extra):
        return {}
    if command.score is None:
        raise Malformed("Extra goes with a score.")
    question = first_question(state, busy, rule, command)
    if question is None:
        raise Gone("No real dice are wanted for that, so it takes no score.")
    if question.roll is None:
        raise Malformed("A score comes with every measurement that the dice depend on.")
    answer = Answer(question=question.key, score=command.score, extra=command.extra)
    return {question.key: reply_to(question, answer, no_new_dice)[0]}
