"""Ranking the sides for a round, by dice or by the referee's word."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.dice import Roll
from app.engine.actions.table import Table
from app.engine.battle.base import E
from app.engine.battle.turns import rank
from app.engine.core.commands import Command, GameStep, Offer
from app.engine.core.input_types import Id
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed

Meaning = Callable[[Sequence[str]], str]
"""Says what a ranking means in this game, given the sides' names with the winner last."""


class RollInitiative(GameStep):
    type: Literal["initiative"] = "initiative"


ROLL_INITIATIVE = Offer("Roll initiative", "initiative", None, RollInitiative())


class SetOrder(Command):
    """The order of play by the referee's word. The sides named rank highest, the winner last."""

    type: Literal["order_of_play"] = "order_of_play"
    order: Annotated[tuple[Id, ...], Field(min_length=1, max_length=100)]


def roll_off(
    table: Table[E], rolls: Mapping[str, Roll], rule: str, meaning: Meaning
) -> tuple[str, ...]:
    """The sides that roll, with the winner last."""
    table.title = "Initiative"
    state, totals = table.state, dict[str, int]()
    settled = f"This {state.terms.round}’s initiative is already settled."
    early = "It is not yet time for the initiative."
    due = not state.order if state.on_sheets else state.step == "initiative"
    table.require(due, settled if state.order else early)

    def throw(sides: Sequence[str]) -> list[int]:
        handfuls = [rolls[side] for side in sides]
        if sides[0] in totals:
            tied = listed(state.sides[side] for side in sides)
            table.say("initiative", f"{tied} tie on {totals[sides[0]]}, and roll again.", rule)
            handfuls = [roll.but(title=f"{roll.title}, again") for roll in handfuls]
        scores = table.roll_together(handfuls)
        totals.update(zip(sides, scores, strict=True))
        return scores

    if order := rank(list(rolls), throw):
        names = [str(state.sides[side]) for side in order]
        score = f", {totals[order[1]]} to {totals[order[0]]}" if len(order) == 2 else ""
        table.say("initiative", f"Initiative to {names[-1]}{score}. {meaning(names)}", rule)
    return order


def rank_by_referee(
    table: Table[E], command: SetOrder, rule: str, meaning: Meaning
) -> tuple[str, ...]:
    state = table.state
    named = [state.side(side).id for side in command.order]
    if len(set(named)) != len(named):
        raise Malformed("The order of play names each side once.")
    order = (*(side for side in state.order or state.contenders() if side not in named), *named)
    names = [str(state.sides[side]) for side in order]
    kind = "initiative" if state.step == "initiative" else "correction"
    table.say(kind, f"Initiative to {names[-1]}, by the referee’s word. {meaning(names)}", rule)
    return order
