"""Scores and victory conditions, and ending or reopening a game by word."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, Condition, E, Side
from app.engine.core.commands import Command
from app.engine.core.input_types import Id
from app.engine.core.position import Result, require_begun
from app.engine.core.refusals import Gone
from app.engine.core.words import listed, plain


class Concede(Command):
    type: Literal["concede"] = "concede"
    side: Id


class EndGame(Command):
    """The referee declares a result. Several winners, or none, is a draw."""

    type: Literal["end_game"] = "end_game"
    winners: Annotated[tuple[Id, ...], Field(max_length=100)] = ()

    after_the_end = True


class Reopen(Command):
    type: Literal["reopen"] = "reopen"

    after_the_end = True


def scores(battle: BaseBattle) -> dict[str, int]:
    totals = dict.fromkeys(battle.sides, 0)
    for unit in (each for each in battle.units.values() if not each.hidden):
        if unit.lost:
            for side in totals.keys() - {unit.side, unit.first_side}:
                totals[side] += unit.points
        elif unit.side != unit.first_side:
            totals[unit.side] += 2 * unit.points
    return totals


def keep_score(table: Table[E]) -> None:
    for side_id, score in scores(table.state).items():
        if (side := table.state.sides[side_id]).score != score:
            table.state = table.state.with_side(side.but(score=score))


def sides_with_ships(battle: BaseBattle) -> set[str]:
    return {u.side for u in battle.units.values() if battle.holds_the_field(u.id)}


def is_met(battle: BaseBattle, side: Side, condition: Condition) -> bool:
    if battle.round < condition.round or side.conceded:
        return False
    if condition.unit and battle.units[condition.unit].hidden:
        return False
    match condition.goal:
        case "last_side":
            return sides_with_ships(battle) == {side.id} and not battle.in_the_balance
        case "defeat":
            named = battle.units[condition.unit]
            return named.lost or named.side == side.id != named.first_side
        case "escape":
            named = battle.units[condition.unit]
            return named.escaped and named.side == side.id
        case "hold":
            held = (u for u in battle.units.values() if u.side == side.id and not u.lost)
            return any(condition.objective in unit.objectives for unit in held if not unit.hidden)
        case "points":
            totals = scores(battle)
            rivals = (totals[each.id] for each in battle.sides.values() if not each.conceded)
            return totals[side.id] == max(rivals)


def describe(battle: BaseBattle, condition: Condition) -> str:
    if condition.goal == "points":
        return f"have the most points when {battle.terms.round} {condition.round} ends"
    named = battle.units[condition.unit].name if condition.unit else ""
    text = {
        "last_side": f"be the last side with {battle.terms.ship}",
        "defeat": f"destroy or capture {named}",
        "escape": f"get {named} off the table",
        "hold": f"hold {condition.objective}",
    }[condition.goal]
    later = f", at the end of {battle.terms.round} {condition.round} or later"
    return text + later if condition.round > 1 else text


def check_victory(table: Table[E]) -> None:
    battle = table.state
    if not sides_with_ships(battle) and not battle.in_the_balance:
        sides = [side for side in battle.sides.values() if not side.conceded]
        _finish(table, sides, f"No side has {battle.terms.ship} left.")
        return
    met = {
        side.id: condition
        for side in battle.sides.values()
        for condition in reversed(side.conditions)
        if is_met(battle, side, condition)
    }
    if met:
        reasons = dict.fromkeys(_achievement(battle, condition) for condition in met.values())
        _finish(table, [battle.sides[side] for side in met], " ".join(reasons))


def _achievement(battle: BaseBattle, condition: Condition) -> str:
    match condition.goal:
        case "last_side":
            return f"No other side has {battle.terms.ship} left."
        case "defeat":
            return f"{battle.units[condition.unit].name} has been destroyed, taken or surrendered."
        case "escape":
            return f"{battle.units[condition.unit].name} has got away."
        case "hold":
            return f"Objective held: {condition.objective}."
        case "points":
            tally = " to ".join(map(str, sorted(scores(battle).values(), reverse=True)))
            return f"On points after {battle.terms.round} {battle.round}, {tally}."


def _finish(table: Table[E], winners: Sequence[Side], reason: str) -> None:
    result = Result(winners=tuple(side.id for side in winners), reason=plain(reason))
    table.state = table.state.but(result=result)
    if len(winners) == 1:
        verdict = f"Victory to {winners[0]}."
    else:
        verdict = f"A draw between {listed(winners)}." if winners else "Nobody wins."
    table.say("result", f"{verdict} {reason}", table.state.terms.victory_rule)


def concede(table: Table[E], command: Concede) -> None:
    require_begun(table.state)
    side = table.state.side(command.side)
    if side.conceded:
        raise Gone(f"{side} has already conceded.")
    table.state = table.state.with_side(side.but(conceded=True))
    table.say("concede", f"Conceded by {side}.", table.state.terms.victory_rule)
    left = [each for each in table.state.sides.values() if not each.conceded]
    if len(left) <= 1:
        _finish(table, left, f"{side} conceded.")


def end_game(table: Table[E], command: EndGame) -> None:
    require_begun(table.state)
    winners = [table.state.side(side) for side in dict.fromkeys(command.winners)]
    _finish(table, winners, "Declared by the referee.")


def reopen(table: Table[E], command: Reopen) -> None:
    """Whatever ended the game is set aside, or it would only end again."""
    battle = table.state
    if battle.result is None:
        raise Gone("The game is not over.")
    ended_itself = battle.step == "end"
    all_conceded = sum(not side.conceded for side in battle.sides.values()) <= 1
    spent = {
        condition
        for side in battle.sides.values()
        for condition in side.conditions
        if ended_itself and is_met(battle, side, condition)
    }
    for side in battle.sides.values():
        kept = tuple(condition for condition in side.conditions if condition not in spent)
        conceded = side.conceded and not all_conceded
        table.state = table.state.with_side(side.but(conditions=kept, conceded=conceded))
    table.state = table.state.but(result=None)
    detail = "The victory conditions that ended it no longer count." if spent else ""
    table.say(
        "correction", "The referee reopens the game.", table.state.terms.victory_rule, detail=detail
    )
