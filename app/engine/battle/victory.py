"""The result that the ways to win give, and ending or reopening a game by word."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.table import Table
from app.engine.battle import exits, scoring, zones
from app.engine.battle.base import BaseBattle, E, Side
from app.engine.battle.conditions import Condition
from app.engine.battle.scoring import is_met, last_round_is_over
from app.engine.battle.secrecy import reveal
from app.engine.battle.way_words import achievement
from app.engine.core.commands import Command
from app.engine.core.input_types import Id
from app.engine.core.position import DECLARED, Result, require_begun
from app.engine.core.refusals import Gone
from app.engine.core.words import listed

RANKS = {"otherwise": 1, "points": 2}
"""Any other way that is met comes before these, unless all that are met tie with points."""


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


def note_the_table(table: Table[E]) -> None:
    """Store what the ways to win will need to know, and the score."""
    for unit_id in exits.slipped_away(table.state):
        reveal(table, unit_id)
    exits.read_the_map(table)
    zones.record_the_map(table)
    for side_id, score in scoring.scores(table.state).items():
        if (side := table.state.sides[side_id]).score != score:
            table.state = table.state.with_side(side.but(score=score))


def _foremost(met: Sequence[tuple[Side, Condition]]) -> dict[str, Condition]:
    """Each winner's way. To be left alone by a side that has made its escape is no victory."""
    if any(way.goal == "escape" and not way.bare for _, way in met):
        met = [(side, way) for side, way in met if way.goal != "last_side"]
    ranks = {} if all(way.ties_with_points for _, way in met) else RANKS
    best = min((ranks.get(way.goal, 0) for _, way in met), default=0)
    winners: dict[str, Condition] = {}
    for side, way in met:
        if ranks.get(way.goal, 0) == best:
            winners.setdefault(side.id, way)
    return winners


def _by_the_ways(battle: BaseBattle) -> Result | None:
    playing = [side for side in battle.sides.values() if not side.conceded]
    deserted = not scoring.sides_with_ships(battle) and not battle.in_the_balance
    able = scoring.sides_with_anything(battle) if deserted else battle.sides
    ways = [(side, way) for side in playing for way in side.conditions]
    met = [(side, way) for side, way in ways if side.id in able and is_met(battle, side, way)]
    if deserted:  # Nothing more can happen, so the last round is as good as over.
        met += [(side, way) for side, way in ways if way.goal == "otherwise"]
    if met and (not deserted or any(unit.escaped for unit in battle.units.values())):
        winners = _foremost(met)
        reasons = (achievement(battle, battle.sides[key], way) for key, way in winners.items())
        return Result(winners=tuple(winners), reason=" ".join(dict.fromkeys(reasons)))
    if deserted:
        return _won_by(playing, f"No side has {battle.terms.ship} left.")
    if last_round_is_over(battle):
        over = f"The last {battle.terms.round} is over"
        return _won_by((), f"{over}, and the side with the most points cannot win by them.")
    return None


def _is_judged(battle: BaseBattle) -> bool:
    return battle.step == "end" and not any(zones.unjudged(battle))


def _goes_on_anyway(battle: BaseBattle) -> bool:
    if not battle.plays_on or last_round_is_over(battle):
        return False
    return len(scoring.sides_with_ships(battle)) > 1 or battle.in_the_balance


def verdict(battle: BaseBattle) -> Result | None:
    """The result that the rules give in this position, if any."""
    playing = [side for side in battle.sides.values() if not side.conceded]
    if len(playing) <= 1:
        conceded = listed(side.name for side in battle.sides.values() if side.conceded)
        return _won_by(playing, f"{conceded} conceded.")
    if not _is_judged(battle) or _goes_on_anyway(battle):
        return None
    return battle.decided or _by_the_ways(battle)


def check_victory(table: Table[E]) -> None:
    note_the_table(table)
    if result := verdict(table.state):
        _finish(table, result)
    else:
        _decide(table)


def judge_zone(table: Table[E], command: zones.JudgeZone) -> None:
    zones.judge(table, command)
    check_victory(table)


def _decide(table: Table[E]) -> None:
    battle = table.state
    undecided = battle.plays_on and not (battle.decided or battle.result)
    if undecided and _is_judged(battle) and (result := _by_the_ways(battle)):
        table.state = battle.but(decided=result)
        text = f"{_announced(battle, result)} Play goes on, for any who would withdraw."
        table.say("decided", text, battle.terms.ways_rule)


def _still_won(battle: BaseBattle, result: Result) -> bool:
    winners = (battle.sides[key] for key in result.winners)
    return all(any(is_met(battle, side, way) for way in side.conditions) for side in winners)


def review_decision(table: Table[E], before: E) -> None:
    """After a correction, which may take away what decided a game that is going on."""
    if (was := before.decided) and _still_won(before, was) and not _still_won(table.state, was):
        table.state = table.state.but(decided=None)
        text = "That takes away what decided the game."
        table.say("correction", text, table.state.terms.ways_rule)
    _decide(table)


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
    note_the_table(table)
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


def _won_by(winners: Sequence[Side], reason: str) -> Result:
    return Result(winners=tuple(side.id for side in winners), reason=reason)


def _announced(battle: BaseBattle, result: Result) -> str:
    winners = [battle.sides[side] for side in result.winners]
    if len(winners) == 1:
        words = f"Victory to {winners[0]}."
    else:
        words = f"A draw between {listed(winners)}." if winners else "Nobody wins."
    return f"{words} {result.reason}"


def _finish(table: Table[E], result: Result, detail: str = "") -> None:
    table.state = battle = table.state.but(result=result)
    table.say("result", _announced(battle, result), battle.terms.victory_rule, detail=detail)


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
    ended_itself, time_up = battle.step == "end", last_round_is_over(battle)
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
    table.state = table.state.but(result=None, decided=None if ended_itself else battle.decided)
    detail = "The ways to win that ended it no longer count." if spent else ""
    table.say(
        "correction", "The referee reopens the game.", table.state.terms.victory_rule, detail=detail
    )
