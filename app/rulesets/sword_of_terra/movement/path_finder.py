"""Finding a legal path to a point on the map (terra.move), or as near to it as a unit can get."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.engine.space.terrain import Terrain, nearest_first, way_round
from app.rulesets.sword_of_terra.movement.moving import WIDEST_TURN, Leg, plot, track
from app.rulesets.sword_of_terra.movement.terrain import obstacles
from app.rulesets.sword_of_terra.state.units import Unit

NEAR_ENOUGH = 0.15
"""Paths that end within this much of the best are as good, and the cheapest of them is taken."""
MOST_TURNS = 4
MOST_BODIES = 2
"""How many of those in the way it tries to go round."""
CLEARANCE = 0.1

Legs = tuple[Leg, ...]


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


def _ways(unit: Unit, start: Place, goal: Place, before: Legs = ()) -> list[tuple[Legs, float]]:
    """Each goes on from the legs `before`, and has the Thrust that it leaves."""
    here, (spent, owed, _) = track(start, before)[-1], plot(unit, before)
    thrust = unit.thrust - spent
    if unit.is_wing:
        turn = round(geometry.off_the_bow(here, goal))
        run = _run(geometry.turned(here, turn), goal, thrust)
        return [((*before, Leg(turn=turn, ahead=run)), thrust - run)]
    return [((*before, *legs), left) for legs, left in _paths(unit, here, goal, thrust, owed, 0)]


def _best(
    found: Sequence[tuple[Legs, float]], start: Place, goal: Place, bodies: Sequence[Terrain] = ()
) -> Legs:
    misses = [way_round(bodies, track(start, legs)[-1], goal) for legs, _ in found]
    allowed = min(misses) + NEAR_ENOUGH
    good = (path for path, miss in zip(found, misses, strict=True) if miss <= allowed)
    legs, _ = max(good, key=lambda path: path[1])
    return tuple(leg for leg in legs if leg.turn or leg.ahead)


def _ways_past(body: Terrain, start: Place) -> Iterator[Place]:
    """Points that just clear it, on either hand: abreast of it, and beyond it."""
    away, wide = geometry.distance(start, body.place), body.radius * 1.05 + CLEARANCE
    off = math.degrees(math.asin(min(1, wide / away)))
    tangent = math.sqrt(max(0, away**2 - wide**2))
    for hand, further in product((-off, off), (0.4, 1)):
        heading = geometry.direction(start, body.place) + hand
        yield geometry.moved(start, tangent + further * wide, heading)


def _cut_short(start: Place, legs: Legs, bodies: Sequence[Terrain]) -> Legs:
    """Up to the last hundredth of an inch before the first body."""
    for number, (leg, (corner, end)) in enumerate(
        zip(legs, pairwise(track(start, legs)), strict=True)
    ):
        if met := [body for body in bodies if body.crosses(corner, end)]:
            run = min(_clear_run(corner.but(heading=end.heading), body) for body in met)
            return (*legs[:number], leg.but(ahead=run))
    return legs


def _clear_run(start: Place, body: Terrain) -> float:
    away = geometry.distance(start, body.place)
    off = math.radians(geometry.off_the_bow(start, body.place))
    half_chord = math.sqrt(max(0, body.radius**2 - (away * math.sin(off)) ** 2))
    return max(0, math.floor((away * math.cos(off) - half_chord) * 100) - 1) / 100


def path_to(unit: Unit, start: Place, goal: Place, terrain: Iterable[Terrain] = ()) -> Legs:
    """It goes round a solid body if that gets it nearer, and otherwise stops short."""
    found, bodies = _ways(unit, start, goal), obstacles(terrain, start)
    direct = _best(found, start, goal)
    path = (*track(start, direct), goal) if bodies else ()
    if not (met := [body for body in bodies if body.lies_on(path)]):
        return direct
    for body in nearest_first(met, start)[:MOST_BODIES]:
        goal = body.rim(goal) if body.holds(goal) else goal
        for point in _ways_past(body, start):
            past = _best(_ways(unit, start, point), start, point)
            found += [(past, 0), *_ways(unit, start, goal, past)]
    clear = dict.fromkeys(_cut_short(start, legs, bodies) for legs, _ in found)
    return _best([(legs, -plot(unit, legs).spent) for legs in clear], start, goal, bodies)


def as_typed(legs: tuple[Leg, ...]) -> str:
    """As they would be typed."""
    parts = []
    for leg in legs:
        parts += [f"{'P' if leg.turn < 0 else 'S'}{abs(leg.turn):g}"] if leg.turn else []
        parts += [f"{leg.ahead:g}"] if leg.ahead else []
    return ", ".join(parts)
