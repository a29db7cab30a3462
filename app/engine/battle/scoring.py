"""How each side stands: its score, and whether each of its ways to win is met."""

from collections.abc import Iterable

from app.engine.battle import zones
from app.engine.battle.base import BaseBattle, BaseUnit, Side
from app.engine.battle.conditions import Condition


def counts(unit: BaseUnit, side: Side, way: Condition) -> bool:
    """Whether a ship that the way names has escaped, or been defeated, as it asks."""
    if unit.hidden:
        return False
    if way.goal == "defeat":
        return unit.lost or unit.side == side.id != unit.first_side
    if not unit.escaped or unit.side != side.id or (unit.lost and not way.bare):
        return False
    return way.jump_counts if unit.jumped else way.edge in ("", unit.left_by)


def tally(battle: BaseBattle, side: Side, way: Condition) -> list[BaseUnit]:
    return [unit for key in way.ships if counts(unit := battle.units[key], side, way)]


def is_past_hope(unit: BaseUnit, side: Side, way: Condition) -> bool:
    """Whether it does not count, and play cannot change that."""
    untold = way.goal == "escape" and not (unit.lost or unit.jumped or unit.left_by)
    return (unit.lost or unit.escaped) and not (unit.hidden or untold or counts(unit, side, way))


def losses(units: Iterable[BaseUnit], side: Side) -> tuple[int, int]:
    """The points that all other sides have lost, and the points that they brought."""
    enemy = [unit for unit in units if unit.first_side != side.id]
    gone = (unit for unit in enemy if (unit.lost or unit.prize) and not unit.hidden)
    return sum(unit.points for unit in gone), sum(unit.points for unit in enemy)


def to_break(brought: int, way: Condition) -> int:
    return -(-brought * way.share // 100)


def _holds(battle: BaseBattle, side: Side, objective: str) -> bool:
    held = (u for u in battle.units.values() if u.side == side.id and not (u.lost or u.hidden))
    return any(unit.carries(objective) for unit in held)


def _earned(battle: BaseBattle, side: Side, way: Condition) -> int:
    if battle.round < way.round:
        return 0
    if way.goal == "hold":
        return way.points if _holds(battle, side, way.objective) else 0
    if way.goal == "zone":
        return way.points if zones.holder(battle, way) == side.id else 0
    return way.points * min(way.needed, len(tally(battle, side, way)))


def scores(battle: BaseBattle) -> dict[str, int]:
    totals = {
        side.id: sum(_earned(battle, side, way) for way in side.conditions if way.points)
        for side in battle.sides.values()
    }
    for unit in (each for each in battle.units.values() if not each.hidden):
        if unit.lost:
            for side in totals.keys() - {unit.first_side}:
                totals[side] += unit.points
        elif unit.side != unit.first_side:
            totals[unit.side] += 2 * unit.points
    return totals


def sides_with_ships(battle: BaseBattle) -> set[str]:
    there = {u.side for u in battle.units.values() if battle.holds_the_field(u.id)}
    return there | battle.reinforced()


def sides_with_anything(battle: BaseBattle) -> set[str]:
    left = {unit.side for unit in battle.units.values() if battle.is_left(unit.id)}
    return left | battle.reinforced()


def rivals_on_points(battle: BaseBattle) -> dict[str, int]:
    """A side with nothing left cannot win on points while another has something."""
    playing = {side.id for side in battle.sides.values() if not side.conceded}
    rivals = playing & sides_with_anything(battle) or playing
    return {side: score for side, score in scores(battle).items() if side in rivals}


def last_round_is_over(battle: BaseBattle) -> bool:
    return battle.last_round is not None and battle.round >= battle.last_round


def is_met(battle: BaseBattle, side: Side, way: Condition) -> bool:
    if battle.round < way.round or side.conceded or way.points:
        return False
    match way.goal:
        case "last_side":
            return sides_with_ships(battle) == {side.id} and not battle.in_the_balance
        case "defeat" | "escape":
            return len(tally(battle, side, way)) >= way.needed
        case "hold":
            return _holds(battle, side, way.objective)
        case "zone":
            return zones.holder(battle, way) == side.id
        case "break":
            lost, brought = losses(battle.units.values(), side)
            return lost >= to_break(brought, way) > 0
        case "otherwise":
            return way.round > 1 or last_round_is_over(battle)
        case "points":
            totals = rivals_on_points(battle)
            return totals.get(side.id) == max(totals.values())
