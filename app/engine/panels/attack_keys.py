"""The keys on an aiming panel: for the first handful of an attack, and for its whole result."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from app.engine.actions.dice import Roll
from app.engine.actions.first_roll import Scored, first_question
from app.engine.actions.table import Table
from app.engine.battle.base import E
from app.engine.core.refusals import Refusal
from app.engine.core.words import counted
from app.engine.panels.base import Choices, Drawing, Situation
from app.engine.panels.result_keys import Actions, ResultKeys, score_keys

A = TypeVar("A", bound=Scored)

WHOLE_RESULT = "Just the result"


@dataclass(frozen=True)
class AttackKeys(Drawing):
    template = "game/attack_keys.html"

    handful: ResultKeys | None
    whole: ResultKeys | None
    guided: bool
    """The attack is being worked out on the panel, so the whole result is folded away."""
    real_dice: bool
    """The keys then come before the weapons and the odds."""

    @property
    def actions(self) -> Actions:
        return {
            k: v for keys in (self.handful, self.whole) if keys for k, v in keys.actions.items()
        }


def gives_results(now: Situation[E]) -> bool:
    return now.viewer.is_referee or now.battle.player_dice


def _scoring(roll: Roll) -> str:
    if roll.needs is not None:
        return f"{roll.needs} or more"
    faces = [f"{face} → {score}" for face, score in enumerate(roll.scores, 1) if score]
    return " · ".join(faces) + (" and again" if roll.again else "")


def handful_keys(
    now: Situation[E],
    choices: Choices,
    rule: Callable[[Table[E], A], None],
    command: A,
    in_one: bool = False,
) -> ResultKeys | None:
    """If its first question would be for real dice, and this viewer may know what they need."""
    if not (now.viewer.is_referee or (now.battle.player_dice and now.battle.sheets == "open")):
        return None
    try:
        question = first_question(now.battle, now.busy, rule, command)
    except Refusal:
        return None
    if not (question and (roll := question.roll) and roll.tallies):
        return None
    keys = score_keys(choices, "score", roll, lambda n, x: command.but(score=n, extra=x), in_one)
    title = f"{roll.title}: roll {counted(roll.count, 'die', 'dice')}"
    return replace(keys, title=title, note=" · ".join(filter(None, (_scoring(roll), roll.note))))
