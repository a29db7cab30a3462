"""An open action: its first question, the ways to answer it, and what has happened so far."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from app.engine.actions.dice import Roll, Trial
from app.engine.actions.questions import Choice, Option
from app.engine.actions.views import ActionView, QuestionView
from app.engine.core.commands import Answer
from app.engine.odds import live
from app.engine.panels.base import Drawing, Panel, Written, items
from app.engine.panels.result_keys import ResultKeys, result_keys, score_keys
from app.web.board.board import Board


class Key(NamedTuple):
    face: int
    scores: bool
    meaning: str


@dataclass(frozen=True)
class DicePad(Drawing):
    template = "game/panels/dice_pad.html"

    question: str
    roll: Roll
    faces: tuple[int, ...]
    needs: int | None
    """The face that every die needs, if it is the same for all."""
    types: bool
    """Whether this viewer may type dice."""
    keys: tuple[Key, ...]
    trials: tuple[tuple[Trial, bool], ...]
    """To tap, in place of typing each die."""
    outcomes: ResultKeys | None
    odds: live.Prospect | None


@dataclass(frozen=True)
class PickSeveral(Drawing):
    template = "game/panels/pick_several.html"

    question: str
    choice: Choice
    groups: dict[str, list[tuple[Option, bool, bool]]]
    """Each option, whether it is picked, and whether it could be."""


@dataclass(frozen=True)
class PickOne(Drawing):
    template = "game/panels/pick_one.html"

    question: str
    choice: Choice
    numbers: ResultKeys | None
    """In place of the options, where it takes more numbers than they list."""


@dataclass(frozen=True, kw_only=True)
class QuestionPanel(Panel):
    template = "game/panels/question.html"

    action: ActionView
    question: QuestionView
    answering: DicePad | PickSeveral | PickOne
    strike: ResultKeys | None
    picked: int
    verdict: str
    """What the picks come to, where there are any to make."""
    can_cancel: bool
    takes_back: bool
    overruling: tuple[str, Written] | None
    then: tuple[str, ...]
    odds: Drawing | None


def _key(roll: Roll, face: int, place: int | None) -> Key:
    score = roll.score(face, place) if roll.target or roll.scores else 0
    meaning = roll.meanings[face - 1] if roll.meanings else ""
    if roll.scores and score not in (0, face) and not meaning:
        meaning = roll.successes(score) + (", again" if roll.again and face == roll.sides else "")
    return Key(face, bool(score), meaning)


def _typing(asked: QuestionView, roll: Roll) -> dict[str, Written | str]:
    """Each key adds to the dice that are in when its tap arrives."""
    faces = tuple(die.face for die in asked.dice)

    def so_far(*dice: int) -> Answer:
        return Answer(question=asked.id, dice=dice, so_far=True)

    keys = {f"die:{face}": so_far(*faces, face) for face in range(1, roll.sides + 1)}
    return {**keys, "back": so_far(*faces[:-1]) if faces else "There is no die to take back."}


def _outcomes(board: Board, asked: QuestionView, roll: Roll) -> ResultKeys | None:
    def answer(score: int, extra: int) -> Answer:
        return Answer(question=asked.id, score=score, extra=extra)

    if not (roll.tallies and (roll.count > 1 or roll.again)):
        return None
    return replace(score_keys(board.choices, f"score.{asked.id}", roll, answer), tap="adjust")


def _numbers(board: Board, asked: QuestionView, choice: Choice) -> ResultKeys | None:
    def answer(number: int) -> Answer:
        return Answer(question=asked.id, option=str(number))

    if choice.most < len(choice.options):
        return None
    numbers = range(0 if choice.allows("0") else 1, choice.most + 1)
    keys = result_keys(board.choices, f"number.{asked.id}", "How many", answer, None, numbers, str)
    return replace(keys, tap="adjust")


def question(board: Board, action: ActionView, asked: QuestionView) -> QuestionPanel:
    roll, choice, name = asked.roll, asked.choice, f"picked.{asked.id}"
    # An empty list is written as a comma, since a blank choice is one that has not been made.
    made = items(board.choices, name) if name in board.choices else None
    actions: dict[str, Written | str] = {}
    picked: list[str] = []
    answering: DicePad | PickSeveral | PickOne
    verdict, odds, keys, strike = "", None, None, None
    if roll:
        types, place = board.referee or board.state.player_dice, len(asked.dice)
        trials = roll.trials if types and not asked.dice else ()
        picked = [trial.id for trial in trials if trial.id in (made or ())]
        if trials:
            verdict = roll.successes(len(picked)) if picked else f"No {roll.success}"
        actions = _typing(asked, roll)
        keys = _outcomes(board, asked, roll) if types else None
        strike = board.ruleset.panels.strike_keys(board.situation, roll) if types else None
        answering = DicePad(
            question=asked.id,
            roll=roll,
            faces=tuple(die.face for die in asked.dice),
            needs=None if any(trial.bonus > 0 for trial in roll.trials) else roll.needs,
            types=types,
            keys=tuple(_key(roll, face, place) for face in range(1, roll.sides + 1)),
            trials=tuple((trial, trial.id in picked) for trial in trials),
            outcomes=keys,
            odds=live.of_roll(roll) if board.state.odds else None,
        )
    else:
        assert choice is not None
        keys = _numbers(board, asked, choice) if choice.most else None
        answering = PickOne(asked.id, choice, keys)
        if choice.budget and choice.options:
            wanted = choice.samples[0] if made is None else made
            picked = [option.id for option in choice.options if option.id in wanted]
            answering = PickSeveral(asked.id, choice, {})
            for option in choice.options:
                on = option.id in picked
                row = option, on, on or choice.affords([*picked, option.id])
                answering.groups.setdefault(option.group, []).append(row)
            too_many = not choice.affords(picked)
            verdict = "That is too many" if too_many else choice.outcomes[choice.used_by(picked)]
        if board.state.odds and (not picked or choice.affords(picked)):
            odds = board.ruleset.panels.choice_odds(board.situation, choice, picked, action.facts)
    for each in filter(None, (keys, strike)):
        actions |= each.actions
    shown = {"question": asked.id}
    if verdict:
        shown[name] = ",".join(picked) or ","
        actions["picked"] = Answer(question=asked.id, picked=tuple(picked))
    later = action.questions[1:] if board.referee else ()
    by_the_game = board.referee and action.automatic
    return QuestionPanel(
        key=f"ask-{asked.id}",
        shown=shown,
        actions=actions,
        action=action,
        question=asked,
        answering=answering,
        strike=strike,
        picked=len(picked),
        verdict=verdict,
        can_cancel=board.referee and not action.automatic,
        takes_back=board.takes_back(action),
        overruling=board.ruleset.panels.overruling(roll) if roll and by_the_game else None,
        then=tuple(each.roll.title for each in later if each.roll),
        odds=odds,
    )
