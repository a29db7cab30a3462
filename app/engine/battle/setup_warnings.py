"""What is amiss in a scenario or a position. It knows every secret, so it is for the referee."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.battle import scoring, zones
from app.engine.battle.base import BaseBattle, BaseUnit, Side
from app.engine.battle.conditions import Condition, Due
from app.engine.battle.terrain import bodies
from app.engine.battle.way_words import describe
from app.engine.core.words import counted
from app.engine.space.geometry import distance


class SetUpWarning(NamedTuple):
    text: str
    side: str
    unit: str = ""
    way: Condition | None = None
    why: str = ""
    """What stands in that way."""


def _never_comes(battle: BaseBattle, due: Due, waiting: frozenset[str] = frozenset()) -> bool:
    """By itself, that is. `waiting` are the ships that wait on this one."""
    last, arrives = battle.last_round, battle.arrives_in(due)
    if arrives and (last is None or arrives <= last):
        return False
    awaited = battle.units.get(due.after)
    if awaited is None or awaited.id in waiting or awaited.escaped or battle.loss_awaited(due):
        return True
    if last is not None and max(1, battle.round) + due.delay > last:
        return True
    return awaited.due is not None and _never_comes(battle, awaited.due, waiting | {awaited.id})


def _may_count(battle: BaseBattle, unit: BaseUnit, side: Side, way: Condition) -> bool:
    if scoring.counts(unit, side, way):
        return True
    absent = unit.due is not None and _never_comes(battle, unit.due)
    stuck = way.goal == "escape" and not battle.could_leave(unit.id, way.jump_counts)
    return not (absent or stuck or scoring.is_past_hope(unit, side, way))


def _obstacles(battle: BaseBattle, side: Side, way: Condition) -> Iterator[str]:
    word, last = battle.terms.round, battle.last_round
    if last is not None and way.round > last:
        yield f"the game ends with {word} {last}"
    if way.ships:
        able = sum(_may_count(battle, battle.units[key], side, way) for key in way.ships)
        deed = "be defeated" if way.goal == "defeat" else "get away like that"
        if not able:
            yield f"none of its ships can {deed}"
        elif able < way.needed and not way.points:
            yield f"only {counted(able, 'ship')} can {deed}"
    units = battle.units.values()
    if way.objective and not any(u.carries(way.objective) and not u.lost for u in units):
        yield f"no ship has {way.objective} aboard"
    if way.zone:
        piece, held = battle.terrain[way.zone], zones.holder(battle, way)
        if held != side.id and (held is not None or battle.round > way.round):
            yield f"{word} {way.round} is over"
        if piece.solid:
            yield f"no ship can be inside {piece}"
        for body in (each for each in bodies(battle) if not (each.drifts or piece.drifts)):
            if distance(body.place, piece.place) + piece.radius <= body.radius:
                yield f"{piece} is all inside {body}"
        if not piece.drifts and not piece.holds(battle.field.nearest_to(piece.place)):
            yield f"{piece} is off the table"
    if way.goal == "break":
        brought = scoring.losses(units, side)[1]
        safe = (u for u in units if u.escaped and not (u.lost or u.prize))
        if not brought:
            yield "the enemy has no points to lose"
        elif brought - scoring.losses(safe, side)[1] < scoring.to_break(brought, way):
            yield "too much of the enemy has got away"
    if last is None and (way.points or (way.goal == "otherwise" and way.round == 1)):
        yield f"the game has no last {word}"


def _of_a_unit(battle: BaseBattle, unit: BaseUnit) -> Iterator[str]:
    gone = unit.lost or unit.escaped or (unit.due and unit.due.edge)
    if unit.place and not gone and not battle.field.holds(unit.place):
        yield f"{unit.name} is off the table."
    if unit.place and not gone:
        yield from (f"{unit.name} is inside {b}." for b in bodies(battle) if b.holds(unit.place))
    if unit.due and _never_comes(battle, unit.due):
        yield f"{unit.name} will not arrive before the game ends, unless the referee brings it on."


def warnings_of(battle: BaseBattle) -> list[SetUpWarning]:
    """For a scenario, ask of `stage(...).position`. None of them stops a game from being played."""
    found = []
    for side in battle.sides.values():
        units = [unit for unit in battle.units.values() if side.id in (unit.side, unit.first_side)]
        if not units:
            found.append(SetUpWarning(f"{side.name} has no ships.", side.id))
        for unit in (each for each in units if each.side == side.id):
            found += (SetUpWarning(text, side.id, unit.id) for text in _of_a_unit(battle, unit))
        for way in side.conditions:
            if why := next(_obstacles(battle, side, way), ""):
                task = describe(battle, way)
                text = f"{side.name} cannot {task}: {why}."
                if way.points:
                    text = f"{side.name} cannot profit from “{task}”: {why}."
                found.append(SetUpWarning(text, side.id, way=way, why=why))
    return found
