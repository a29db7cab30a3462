"""Scores and victory conditions, and ending or reopening a game by word."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, Condition, E, Side
from app.engine.core.commands import Command
from app.engine.core.input_types import Id
from app.engine.core.position import DECLARED, Result, require_begun
from app.engine.core.refusals import Gone
from app.engine.core.words import listed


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
            for side in totals.keys() - {unit.first_side}:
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


def _sides_with_anything(battle: BaseBattle) -> set[str]:
    return {unit.side for unit in battle.units.values() if battle.is_left(unit.id)}


def _rivals_on_points(battle: BaseBattle) -> dict[str, int]:
    """A side with nothing left cannot win on points while another has something."""
    playing = {side.id for side in battle.sides.values() if not side.conceded}
    rivals = playing & _sides_with_anything(battle) or playing
    return {side: score for side, score in scores(battle).items() if side in rivals}


def _last_round_is_over(battle: BaseBattle) -> bool:
    ways = (way for side in battle.sides.values() for way in side.conditions)
    last = max((way.round for way in ways if way.goal == "points"), default=None)
    return last is not None and battle.round >= last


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
            return any(unit.carries(condition.objective) for unit in held if not unit.hidden)
        case "points":
            totals = _rivals_on_points(battle)
            return totals.get(side.id) == max(totals.values())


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


def ways_lost(before: BaseBattle, after: BaseBattle) -> Iterator[str]:
    """What taking units out of the game has done to the ways to win."""

    def is_aboard(battle: BaseBattle, objective: str) -> bool:
        return any(unit.carries(objective) for unit in battle.units.values())

    for side in after.sides.values():
        for way in before.sides[side.id].conditions:
            if way not in side.conditions:
                yield f"No longer a way to win for {side}: {describe(before, way)}."
            elif is_aboard(before, way.objective) and not is_aboard(after, way.objective):
                yield f"{side} cannot hold {way.objective} until it is put on another ship."


def verdict(battle: BaseBattle) -> Result | None:
    """The result that the rules give in this position, if any."""
    playing = [side for side in battle.sides.values() if not side.conceded]
    if len(playing) <= 1:
        conceded = listed(side.name for side in battle.sides.values() if side.conceded)
        return _won_by(playing, f"{conceded} conceded.")
    if battle.step != "end":
        return None
    deserted = not sides_with_ships(battle) and not battle.in_the_balance
    able = _sides_with_anything(battle) if deserted else battle.sides
    met = {
        side.id: condition
        for side in playing
        for condition in reversed(side.conditions)
        if side.id in able and is_met(battle, side, condition)
    }
    if met and (not deserted or any(unit.escaped for unit in battle.units.values())):
        reasons = dict.fromkeys(_achievement(battle, condition) for condition in met.values())
        return Result(winners=tuple(met), reason=" ".join(reasons))
    if deserted:
        return _won_by(playing, f"No side has {battle.terms.ship} left.")
    if _last_round_is_over(battle):
        over = f"The last {battle.terms.round} is over"
        return _won_by((), f"{over}, and the side with the most points cannot win by them.")
    return None


def check_victory(table: Table[E]) -> None:
    if result := verdict(table.state):
        _finish(table, result)


def review_result(
    table: Table[E],
    before: E,
    wind_up: Callable[[Table[E]], None],
    judge: Callable[[E], Result | None],
) -> None:
    """After every action: an ended game has nothing pending, and the rules' result stays true.

    Only a change in what the rules say counts, so a result from older rules otherwise stands.
    """
    result = table.state.result
    held_at_the_end = not before.result and before.step == table.state.step == "end"
    if not (result or held_at_the_end) or table.state is before:
        return
    table.app_rolls = True  # Nobody is kept at the table to roll for a game that is over.
    wind_up(table)
    table.facts.sort(key=lambda fact: fact.kind == "result")
    if result and (result.declared or not before.result):
        return
    if (now := judge(table.state)) == judge(before):
        return
    if now:
        _finish(table, now, "The result is worked out again.")
    elif result:
        table.state = table.state.but(result=None)
        text = "That takes away what ended the game, so play goes on."
        table.say("correction", text, table.state.terms.victory_rule)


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
            rivals = _rivals_on_points(battle)
            tally = " to ".join(map(str, sorted(rivals.values(), reverse=True)))
            barred = (
                f" {battle.sides[side].name} has {score}, but is out of the game."
                for side, score in scores(battle).items()
                if side not in rivals
            )
            return f"On points after {battle.terms.round} {battle.round}, {tally}.{''.join(barred)}"


def _won_by(winners: Sequence[Side], reason: str) -> Result:
    return Result(winners=tuple(side.id for side in winners), reason=reason)


def _finish(table: Table[E], result: Result, detail: str = "") -> None:
    table.state = table.state.but(result=result)
    winners = [table.state.sides[side] for side in result.winners]
    if len(winners) == 1:
        words = f"Victory to {winners[0]}."
    else:
        words = f"A draw between {listed(winners)}." if winners else "Nobody wins."
    table.say("result", f"{words} {result.reason}", table.state.terms.victory_rule, detail=detail)


def concede(table: Table[E], command: Concede) -> None:
    require_begun(table.state)
    side = table.state.side(command.side)
    if side.conceded:
        raise Gone(f"{side} has already conceded.")
    table.state = table.state.with_side(side.but(conceded=True))
    table.say("concede", f"Conceded by {side}.", table.state.terms.victory_rule)
    check_victory(table)


def end_game(table: Table[E], command: EndGame) -> None:
    require_begun(table.state)
    winners = [table.state.side(side) for side in dict.fromkeys(command.winners)]
    _finish(table, _won_by(winners, DECLARED))


def reopen(table: Table[E], command: Reopen) -> None:
    """Whatever ended the game is set aside, or it would only end again."""
    battle = table.state
    if battle.result is None:
        raise Gone("The game is not over.")
    ended_itself, time_up = battle.step == "end", _last_round_is_over(battle)
    all_conceded = sum(not side.conceded for side in battle.sides.values()) <= 1
    spent = {
        condition
        for side in battle.sides.values()
        for condition in side.conditions
        if ended_itself
        if is_met(battle, side, condition) or (time_up and condition.goal == "points")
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
