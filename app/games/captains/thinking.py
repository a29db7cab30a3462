"""What is worked out in the captains' own process. It is given a position, and no seed."""

import traceback
from dataclasses import replace
from typing import NamedTuple

from app.engine.actions.questions import Action
from app.engine.autoplay.briefing import brief
from app.engine.autoplay.deciding import decide, last_resorts
from app.engine.battle.base import BaseBattle
from app.engine.captain.decisions import Decision
from app.engine.core.commands import Answer
from app.engine.core.position import Temper
from app.engine.core.words import listed
from app.rulesets import RULESETS

BEST, PLAIN, LAST_RESORT = range(3)
"""Each is tried when the one before it has failed."""


class Problem(NamedTuple):
    ruleset: str
    state: BaseBattle
    actions: tuple[Action, ...]
    seat: str
    temper: Temper
    level: int = BEST
    piece: str = ""
    """For a suggestion, the one piece that it is about."""


class Thought(NamedTuple):
    decisions: tuple[Decision, ...] = ()
    """To be tried in order. With none, and no fault, it is for the table to act."""
    fault: str = ""
    """Where an exception came from. What it said could be a secret."""
    words: str = ""
    """What a suggestion would do."""


def think(problem: Problem) -> Thought:
    ruleset = RULESETS[problem.ruleset]
    try:
        known = brief(ruleset, problem.state, problem.actions, problem.seat, problem.temper)
        if problem.level >= LAST_RESORT:
            return Thought(tuple(last_resorts(known)))
        captain = ruleset.captains.plain if problem.level == PLAIN else ruleset.captains.best
        decision = decide(captain, known)
    except Exception as error:
        return _failed(error)
    return Thought((decision,) if decision else ())


def suggest(problem: Problem) -> Thought:
    """For that piece, or with none, for the choice that the seat is asked."""
    ruleset = RULESETS[problem.ruleset]
    try:
        known = brief(ruleset, problem.state, problem.actions, problem.seat)
        captain = ruleset.captains.best
        if problem.piece:
            free = ruleset.captains.free(known.battle, known.busy)
            alone = tuple(each for each in free if each.id == problem.piece)
            decision = captain.act(replace(known, free=alone)) if alone else None
        else:
            decision = decide(captain, known)
        if decision is None:
            return Thought()
        command = decision.command
        if not isinstance(command, Answer):
            words = "" if known.objection(command) else ruleset.captains.describe(known, command)
            return Thought((decision,), words=words) if words else Thought()
        asked = next(q for a in known.open for q in a.questions if q.id == command.question)
        labels = {option.id: option.label for option in asked.options}
        picked = (command.option,) if command.option else command.picked or ()
        return Thought((decision,), words=listed(labels.get(k, k) for k in picked) or "None")
    except Exception as error:
        return _failed(error)


def _failed(error: Exception) -> Thought:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return Thought(fault=f"{type(error).__name__} at {place.filename}, line {place.lineno}")
