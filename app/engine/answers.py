"""Checking an answer against its question."""

from collections.abc import Iterable, Iterator

from app.engine.commands import Answer
from app.engine.dice import Die, Roll
from app.engine.questions import Action, Choice, Question, Reply
from app.engine.refusals import Gone, Malformed
from app.engine.table import Cup, roll_the_rest
from app.engine.typed import quoted
from app.engine.words import counted, listed


def find_question(actions: Iterable[Action], question_id: str) -> tuple[Action, Question]:
    for action in actions:
        for question in action.questions:
            if action.question_id(question) == question_id:
                return action, question
    raise Gone("That question is no longer open: it was answered, undone or called off.")


def reply_to(question: Question, answer: Answer, cup: Cup) -> tuple[Reply, str]:
    """The reply to keep, and its name for the Undo button."""
    given = [answer.dice, answer.score, answer.option, answer.roll or None]
    if sum(part is not None for part in given) != 1:
        raise Malformed("An answer gives exactly one of dice, score, option or roll.")
    asked = question.asked
    if isinstance(asked, Choice):
        for option in asked.options:
            if option.id == answer.option:
                return Reply(option=option.id), option.label
        options = listed((option.id for option in asked.options), "or")
        raise Malformed(f"That question is answered with an option: {options}.")
    if answer.roll:
        return Reply(dice=roll_the_rest(asked, question.dice, cup)), "The app’s roll"
    if answer.score is not None:
        return Reply(score=_score(asked, answer.score)), asked.successes(answer.score)
    if answer.dice is None:
        raise Malformed("That question is answered with dice.")
    kept = () if answer.so_far else question.dice
    wanted = asked.count - len(kept)
    if len(answer.dice) > wanted or (len(answer.dice) < wanted and not answer.so_far):
        raise Malformed(
            f"That roll takes {counted(wanted, 'die', 'dice')}, not {len(answer.dice)}."
        )
    dice = (*kept, *(Die(face=_face(asked, face), typed=True) for face in answer.dice))
    return Reply(dice=dice), f"Dice {', '.join(str(die.face) for die in dice) or 'cleared'}"


def _face(roll: Roll, face: int) -> int:
    if face == 0 and roll.sides == 10:
        return 10  # A ten-sided die prints its 10 as 0.
    if not 1 <= face <= roll.sides:
        raise Malformed(f"A d{roll.sides} shows 1 to {roll.sides}, not {quoted(face)}.")
    return face


def _score(roll: Roll, score: int) -> int:
    if roll.target is None:
        raise Malformed("This roll needs the face of the die, not a number of successes.")
    if not 0 <= score <= roll.count:
        raise Malformed(f"That roll gives 0 to {roll.successes(roll.count)}, not {quoted(score)}.")
    return score


def ready_answers(action: Action, question: Question) -> Iterator[tuple[str, Answer]]:
    """Answers to offer, with their labels. Faces are left out: equal ones would tie for ever."""
    asked, question_id = question.asked, action.question_id(question)
    if isinstance(asked, Choice):
        for option in asked.options:
            yield option.label, Answer(question=question_id, option=option.id)
        return
    yield "Roll for me", Answer(question=question_id, roll=True)
    if asked.target:
        for score in range(asked.count + 1):
            yield asked.successes(score), Answer(question=question_id, score=score)
