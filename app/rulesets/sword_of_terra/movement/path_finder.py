"""Finding a legal path to a point on the map (terra.move), or as near to it as a unit can get."""

import math
from collections.abc import Iterator

from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.rulesets.sword_of_terra.movement.moving import WIDEST_TURN, Leg, track
from app.rulesets.sword_of_terra.state.units import Unit

NEAR_ENOUGH = 0.15
"""Paths that end within this much of the best are as good, and the cheapest of them is taken."""
MOST_TURNS = 4


def _run(start: Place, goal: Place, thrust: float) -> float:
    """How far to go straight ahead to be nearest to the goal, in hundredths of an inch."""
    ahead = geometry.distance(start, goal) * math.cos(
        math.radians(geometry.off_the_bow(start, goal))
    )
    return max(0, min(round(ahead, 2), math.floor(round(thrust * 100, 6)) / 100))


def _paths(
    unit: Unit, start: Place, goal: Place, thrust: float, owed: float, turns: int
) -> Iterator[tuple[tuple[Leg, ...], float]]:
    """Each with the Thrust that it leaves. It turns as early as it may, toward the goal or away."""
    run = _run(start, goal, thrust)
    yield (Leg(ahead=run),), thrust - run
    owed = math.ceil(round(owed * 100, 6)) / 100
    left = thrust - owed - unit.turning_cost
    if left < 0 or turns == MOST_TURNS:
        return
    corner = geometry.moved(start, owed)
    wanted = round(max(-WIDEST_TURN, min(WIDEST_TURN, geometry.off_the_bow(corner, goal))))
    # A goal inside the turning circle is reached by swinging out first.
    wide = () if turns or not unit.turning_distance else (-WIDEST_TURN, WIDEST_TURN)
    for turn in filter(None, dict.fromkeys((wanted, *wide))):
        onward = geometry.turned(corner, turn)
        for legs, spare in _paths(unit, onward, goal, left, unit.turning_distance, turns + 1):
            yield (Leg(ahead=owed), Leg(turn=turn), *legs), spare


def path_to(unit: Unit, start: Place, goal: Place) -> tuple[Leg, ...]:
    if unit.is_wing:
        turn = round(geometry.off_the_bow(start, goal))
        return (Leg(turn=turn, ahead=_run(geometry.turned(start, turn), goal, unit.thrust)),)
    found = list(_paths(unit, start, goal, unit.thrust, unit.run_owed, 0))
    misses = [geometry.distance(track(start, legs)[-1], goal) for legs, _ in found]
    allowed = min(misses) + NEAR_ENOUGH
    good = (path for path, miss in zip(found, misses, strict=True) if miss <= allowed)
    legs, _ = max(good, key=lambda path: path[1])
    return tuple(leg for leg in legs if leg.turn or leg.ahead)


def as_typed(legs: tuple[Leg, ...]) -> str:
    """As they would be typed."""
    parts = []
    for leg in legs:
        parts += [f"{'P' if leg.turn < 0 else 'S'}{abs(leg.turn):g}"] if leg.turn else []
        parts += [f"{leg.ahead:g}"] if leg.ahead else []
    return ", ".join(parts)
