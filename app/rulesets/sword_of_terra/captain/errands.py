"""Where the ways to win would have a unit go: to an edge, to a zone, or along with a convoy."""

import math
from typing import NamedTuple

from app.engine.captain.plane import OUTWARD, gap_to, room_at, spot, where
from app.engine.space.edges import EDGES, Edge
from app.rulesets.sword_of_terra.captain.courses import Course
from app.rulesets.sword_of_terra.captain.situation import Situation, meets, nearest
from app.rulesets.sword_of_terra.state.units import Unit

PRICE_OF_A_ROUND = 0.4
"""As a share of a ship that has to get away."""
ESCORTS_WITHIN = 4
"""In inches."""


class Errand:
    """None at all is worth nothing anywhere."""

    def __init__(self, now: Situation, unit: Unit) -> None:
        self.now, self.unit, self.edges = now, unit, now.ways_out(unit)
        self.post = None if self.edges else _post(now, unit)

    @property
    def goals(self) -> list[complex]:
        at, far = where(self.unit), 2 * self.unit.thrust
        if self.post:
            return [self.post.at]
        edges = sorted(self.edges, key=lambda edge: gap_to(edge, self.now.corner, at))
        return [at + OUTWARD[edge] * far for edge in edges]

    @property
    def reason(self) -> str:
        return self.post.reason if self.post else ""

    def edge_for(self, end: Course) -> Edge:
        return min(self.edges, key=lambda edge: self._inches_to(edge, end))

    def escapes(self, end: Course) -> bool:
        """It is past an edge that will do, and no other."""
        past = [edge for edge in EDGES if gap_to(edge, self.now.corner, end.at) < 0]
        return bool(past) and set(past) <= set(self.edges)

    def _inches_to(self, edge: Edge, end: Course) -> float:
        """In Thrust: straight on if that will do, or else after a turn, and round any body."""
        now, unit, out = self.now, self.unit, OUTWARD[edge]
        gap, along = gap_to(edge, now.corner, end.at), (end.bow / out).real
        turning = 0 if unit.is_wing else unit.turning_cost
        least = gap + end.owed * (1 - along) + turning * (1 if along > -0.01 else 2)
        if meets(now.bodies, end.at, end.at + out * gap):
            least += 2 * turning + unit.turning_distance + 1
        if along > 0.1:
            leaves_at = end.at + end.bow * gap / along
            if room_at(now.corner, leaves_at) > -1e-6 and not meets(now.bodies, end.at, leaves_at):
                least = min(least, gap / along)
        return least

    def value(self, end: Course) -> float:
        unit, thrust = self.unit, max(1, self.unit.thrust)
        if self.edges:
            rounds = self._inches_to(self.edge_for(end), end) / thrust
            return -self.now.worth(unit) * PRICE_OF_A_ROUND * rounds
        if not (post := self.post):
            return 0
        short = max(0, abs(post.at - end.at) - post.radius)
        if short and abs(end.off_the_bow(post.at)) > 30 and not unit.is_wing:
            short += unit.turning_cost + end.owed
        late = max(0, short / thrust - post.rounds * 0.7)
        return -post.stake * (0.05 * short / thrust + (0.5 if late else 0) + math.log1p(late))


class Post(NamedTuple):
    at: complex
    radius: float
    rounds: int
    """After this one, until it has to be there."""
    stake: float
    reason: str


def _post(now: Situation, unit: Unit) -> Post | None:
    for zone, when, stake in () if unit.is_wing else now.goals.stations:
        rounds = when - now.battle.round
        centre = spot(zone.place) + rounds * complex(zone.drift.y, zone.drift.x)
        if abs(centre - where(unit)) - zone.radius <= unit.thrust * (rounds + 1):
            share = stake / max(1, len(now.friends)) ** 0.5
            reason = f"It means to be in {zone} when round {when} ends."
            return Post(centre, zone.radius * 0.95, rounds, share, reason)
    convoy = [each for each in now.friends if each.id in now.goals.exits and each.id != unit.id]
    if charge := next(iter(nearest(convoy, where(unit))), None):
        reason = f"It keeps with {charge}."
        return Post(where(charge), ESCORTS_WITHIN + charge.thrust, 0, now.worth(unit) / 20, reason)
    if not now.foes:
        reason = "With no enemy in sight, it makes for the middle."
        return Post(now.corner / 2, 2 * ESCORTS_WITHIN, 0, 1, reason)
    return None
