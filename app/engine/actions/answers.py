"""Checking an answer against its question."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from app.engine.actions.dice import Die, Roll
from app.engine.actions.questions import Action, Choice, Question, Reply
from app.engine.actions.table import DiceCup, roll_the_rest
from app.engine.core.commands import Answer
from app.engine.core.input_types import quoted
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted, listed

MOST_ANSWERS = 12
MOST_SCORE = 999


def find_question(actions: Iterable[Action], question_id: str) -> tuple[Action, Question]:
    for action in actions:
        for question in action.questions:
            if action.question_id(question) == question_id:
                return action, question
    raise Gone("That question is no longer open: it was answered, undone or called off.")


def reply_to(question: Question, answer: Answer, cup: DiceCup) -> tuple[Reply, str]:
    """The reply to keep, and its name for the Undo button."""
    given = [answer.dice, answer.score, answer.option, answer.picked, answer.roll or None]
    if sum(part is not None for part in given) != 1:
        raise Malformed("An answer gives exactly one of dice, score, option, picked or roll.")
    asked = question.asked
    if isinstance(asked, Choice):
        return _several(asked, answer) if asked.budget else _one(asked, answer)
    if answer.picked is not None:
        labels = {trial.id: trial.label for trial in asked.trials}
        if not labels:
            raise Malformed("That question is answered with dice.")
        _check_picks(answer.picked, labels)
        return Reply(passed=answer.picked, terms=asked.terms), asked.successes(len(answer.picked))
    if answer.roll:
        return Reply(dice=roll_the_rest(asked, question.dice, cup)), "The app’s roll"
    if answer.score is not None:
        for objection in score_objections(asked, answer.score, answer.extra):
            raise Malformed(objection)
        reply = Reply(score=answer.score, extra=answer.extra, terms=asked.terms)
        return reply, asked.successes(answer.score + answer.extra)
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


def score_objections(roll: Roll, score: int, extra: int) -> Iterator[str]:
    if roll.trials:
        yield "Each of these dice is for something different. Say which, or give faces."
        return
    if not roll.tallies:
        yield "This roll needs the face of the die, not a number of successes."
        return
    totals = roll.totals
    least, most = totals[0], MOST_SCORE if roll.again and not roll.extra else totals[-1]
    if not least <= score <= most:
        yield f"That roll gives {least} to {roll.successes(most)}, not {quoted(score)}."
    if score not in totals and not roll.again:
        yield f"Those dice cannot come to {score}."
    if extra and not roll.extra:
        yield "This roll has no extra score. Give the whole of it as score."
    elif extra and score < roll.scores[-1]:
        yield (
            f"Nothing is {roll.extra} without a {roll.sides}, "
            f"which scores {roll.scores[-1]} by itself."
        )


def _one(choice: Choice, answer: Answer) -> tuple[Reply, str]:
    if answer.option is None or not choice.allows(answer.option):
        options = listed((option.id for option in choice.options), "or")
        wanted = f"a number, 0 to {choice.most}" if choice.most else f"an option: {options}"
        raise Malformed(f"That question is answered with {wanted}.")
    labels = {option.id: option.label for option in choice.options}
    return Reply(option=answer.option), labels.get(answer.option, answer.option)


def _several(choice: Choice, answer: Answer) -> tuple[Reply, str]:
    picked = (answer.option,) if answer.option else answer.picked
    if picked is None:
        raise Malformed("That question is answered with picked: a list of options, or of none.")
    _check_picks(picked, {option.id: option.label for option in choice.options})
    if not choice.affords(picked):
        raise Malformed(f"That is too many. The picks can count for {choice.budget} at most.")
    return Reply(picked=picked), choice.outcomes[choice.used_by(picked)]


def _check_picks(picked: tuple[str, ...], labels: Mapping[str, str]) -> None:
    for each, times in Counter(picked).items():
        if each not in labels:
            raise Malformed(f"{quoted(each)} cannot be picked. Try {listed(labels, 'or')}.")
        if times > 1:
            raise Malformed(f"{labels[each]} is picked more than once.")


def ready_answers(action: Action, question: Question) -> Iterator[tuple[str, Answer]]:
    """Answers to offer, with their labels. An action's questions share its unit's allowance."""
    answers = _answers(question.asked, action.question_id(question))
    return islice(answers, max(1, MOST_ANSWERS // len(action.questions)))


def _answers(asked: Roll | Choice, question_id: str) -> Iterator[tuple[str, Answer]]:
    """Faces are left out: equal ones would tie for ever."""
    if isinstance(asked, Roll):
        yield "Roll for me", Answer(question=question_id, roll=True)
        if asked.trials:
            yield asked.successes(0), Answer(question=question_id, picked=())
        for score in asked.totals if asked.tallies else ():
            yield asked.successes(score), Answer(question=question_id, score=score)
    elif asked.budget:
        for picked in asked.samples:
            names = listed(option.label for option in asked.options if option.id in picked)
            label = asked.outcomes[asked.used_by(picked)] + (f": {names}" if picked else "")
            yield label, Answer(question=question_id, picked=picked)
    else:
        for option in asked.options:
            yield option.label, Answer(question=question_id, option=option.id)
