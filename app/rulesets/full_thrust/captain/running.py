"""The quickest safe way off the table, for a ship that has to escape or is too hurt to stay."""

from math import sqrt
from typing import NamedTuple

from app.engine.captain.plane import OUTWARD
from app.engine.space.edges import EDGES, Edge
from app.rulesets.full_thrust.captain.courses import Pose
from app.rulesets.full_thrust.captain.steering import Course, Steering

WAYS_KEPT = 24
MOST_TURNS = 10
PRICE_OF_A_TURN = 0.15
"""As a share of the ship."""


class Way(NamedTuple):
    outlook: float
    """Its cost so far, and a guess at the rest."""
    cost: float
    first: Course
    end: Pose
    turns: float
    """In all."""


def _turns_to(steering: Steering, pose: Pose, edge: Edge) -> float:
    """At full thrust, once it has come round. Less than nothing for a ship that is past it."""
    gap, thrust = steering.perils.gap(pose.at, edge), max(0.1, steering.handling.thrust)
    if gap < 0:
        return max(-0.5, gap / max(1, pose.speed))
    along = (pose.going / OUTWARD[edge]).real
    speed = along * pose.speed + thrust / 2
    return (sqrt(speed**2 + 2 * thrust * gap) - speed) / thrust + (1 - along) / max(1, thrust)


def way_out(steering: Steering, wanted: Edge | None) -> Way:
    """It follows the most promising ways a turn at a time. Enemy fire counts in the first."""
    perils, handling, now = steering.perils, steering.handling, steering.now
    edges, worth = [wanted] if wanted else [*EDGES], now.worth(steering.ship)
    limit = MOST_TURNS * 3 if now.goals.rounds_left is None else now.goals.rounds_left + 1

    def extended(cost: float, first: Course, start: Pose, end: Pose, turn: int) -> Way:
        cost += perils.of_terrain(start, end, turn)
        turns = turn + min(_turns_to(steering, end, edge) for edge in edges)
        if is_out(end):
            # Only if the other edges are clear is it sure to cross the right one first.
            others = (perils.gap(end.at, edge) for edge in EDGES if edge not in edges)
            if min(others, default=0) < 0:
                cost += 2
        too_late = 1 if turns > limit else 0
        return Way(cost + PRICE_OF_A_TURN * turns + too_late, cost, first, end, turns)

    def is_out(end: Pose) -> bool:
        return perils.room(end.at) < -1e-6

    ways = []
    for first in map(steering.this_turn, handling.helms(steering.start)):
        under_fire = 0 if is_out(first.end) else -steering.value(first.exchange) / worth / 2
        ways.append(extended(under_fire, first, steering.start, first.end, 1))
    for turn in range(2, MOST_TURNS):
        ways = sorted(ways, key=lambda way: way.outlook)[:WAYS_KEPT]
        if is_out(ways[0].end):
            break
        going = [way for way in ways if not is_out(way.end)]
        ways = [way for way in ways if is_out(way.end)] + [
            extended(way.cost, way.first, way.end, handling.after(way.end, helm), turn)
            for way in going
            for helm in handling.extremes(way.end)
        ]
    return min(ways, key=lambda way: way.outlook)
