"""Scores and victory conditions (terra.victory), and ending or reopening a game by word."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.position import SETUP, Result
from app.engine.refusals import Gone
from app.engine.typed import Id
from app.engine.words import listed, plain
from app.rulesets.sword_of_terra.battle import Battle, BattleTable, Condition, Side
from app.rulesets.sword_of_terra.units import Unit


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


def lost(unit: Unit) -> bool:
    return unit.destroyed or unit.fate == "surrendered"


def scores(battle: Battle) -> dict[str, int]:
    totals = dict.fromkeys(battle.sides, 0)
    for unit in (each for each in battle.units.values() if not each.hidden):
        if lost(unit):
            for side in totals:
                totals[side] += unit.points * (side != unit.side)
        elif unit.side != unit.first_side:
            totals[unit.side] += 2 * unit.points
    return totals


def sides_with_ships(battle: Battle) -> set[str]:
    return {u.side for u in battle.units.values() if battle.afloat(u) and not u.is_wing}


def is_met(battle: Battle, side: Side, condition: Condition) -> bool:
    if battle.round < condition.round or side.conceded:
        return False
    if condition.unit and battle.units[condition.unit].hidden:
        return False
    match condition.goal:
        case "last_side":
            return sides_with_ships(battle) == {side.id}
        case "defeat":
            named = battle.units[condition.unit]
            return lost(named) or named.side == side.id != named.first_side
        case "escape":
            named = battle.units[condition.unit]
            return named.fate == "left" and named.side == side.id
        case "hold":
            held = (u for u in battle.units.values() if u.side == side.id and not lost(u))
            return any(condition.objective in unit.objectives for unit in held if not unit.hidden)
        case "points":
            totals = scores(battle)
            rivals = (totals[each.id] for each in battle.sides.values() if not each.conceded)
            return totals[side.id] == max(rivals)


def check_victory(table: BattleTable) -> None:
    battle = table.state
    if not sides_with_ships(battle):
        sides = [side for side in battle.sides.values() if not side.conceded]
        _finish(table, sides, "No side has a ship or a station left.")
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


def _achievement(battle: Battle, condition: Condition) -> str:
    match condition.goal:
        case "last_side":
            return "No other side has a ship or a station left."
        case "defeat":
            return f"{battle.units[condition.unit].name} has been destroyed, taken or surrendered."
        case "escape":
            return f"{battle.units[condition.unit].name} has got away."
        case "hold":
            return f"Objective held: {condition.objective}."
        case "points":
            tally = " to ".join(map(str, sorted(scores(battle).values(), reverse=True)))
            return f"On points after round {battle.round}, {tally}."


def _finish(table: BattleTable, winners: Sequence[Side], reason: str) -> None:
    result = Result(winners=tuple(side.id for side in winners), reason=plain(reason))
    table.state = table.state.but(result=result)
    if len(winners) == 1:
        verdict = f"Victory to {winners[0]}."
    else:
        verdict = f"A draw between {listed(winners)}." if winners else "Nobody wins."
    table.say("result", f"{verdict} {reason}", "terra.victory")


def _require_begun(battle: Battle) -> None:
    if battle.step == SETUP:
        raise Gone("The game has not begun.")


def concede(table: BattleTable, command: Concede) -> None:
    _require_begun(table.state)
    side = table.state.side(command.side)
    if side.conceded:
        raise Gone(f"{side} has already conceded.")
    table.state = table.state.with_side(side.but(conceded=True))
    table.say("concede", f"Conceded by {side}.", "terra.victory")
    left = [each for each in table.state.sides.values() if not each.conceded]
    if len(left) <= 1:
        _finish(table, left, f"{side} conceded.")


def end_game(table: BattleTable, command: EndGame) -> None:
    _require_begun(table.state)
    winners = [table.state.side(side) for side in dict.fromkeys(command.winners)]
    _finish(table, winners, "Declared by the referee.")


def reopen(table: BattleTable, command: Reopen) -> None:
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
    table.say("correction", "The referee reopens the game.", "terra.victory", detail=detail)
