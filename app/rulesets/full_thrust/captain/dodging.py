"""Where the enemy is likely to put its ordnance this turn, so that a ship can be elsewhere."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.captain.plane import toward, where
from app.rulesets.full_thrust.captain import armament, courses
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.ordnance import salvos
from app.rulesets.full_thrust.state.craft import ordnance_in
from app.rulesets.full_thrust.state.ships import Ship

PICKED = (0.75, 0.25)
"""The chance that a launcher goes for our nearest ship, and for the next."""
BOARDER = 2
"""In damage, what each who gets aboard counts for."""
AIM_OFF = 3
"""In MU, how far from the obvious point a wily enemy may aim."""


NIMBLE = 10
"""The speed from which a turn can take a ship out of a salvo's reach."""


class Danger(NamedTuple):
    at: complex
    radius: float
    damage: float
    again: bool
    """The launcher will have another load."""

    def to(self, end: complex) -> float:
        gap = abs(end - self.at)
        if gap <= self.radius + 0.2:
            return self.damage * (1 - 0.4 * gap / self.radius)
        return self.damage * 0.2 * max(0, 1 - (gap - self.radius) / AIM_OFF)

    def next_turn(self, speed: int) -> float:
        """What a ship adds to the next launch by being too slow to get out of its way."""
        return self.again * self.damage * max(0, 1 - speed / NIMBLE) / 2


def dangers(now: Situation, ship: Ship) -> Iterator[Danger]:
    """The obvious point is where a ship would be if it went straight on."""
    battle, ours = now.battle, [courses.pose_of(s) for s in now.friends if s.place and not s.hidden]
    for foe in now.near(where(ship), 60):
        for key, store in dict(salvos.loaded_launchers(battle, foe)).items():
            load, start = foe.systems[store], where(foe)
            kind, reach = ordnance_in(load), salvos.reach_of(foe, store)
            if not (radius := armament.catch_radius(battle, kind, ship)):
                continue
            number = armament.warheads(load)
            through = max(number / 4, number - armament.shot_down(ship, kind.quarry) / 2)
            damage = through * (armament.of_a_warhead(battle, load, ship.cover) or BOARDER)
            nearest = sorted(ours, key=lambda pose: abs(pose.at - start))
            for pose, chance in zip(nearest, PICKED, strict=False):
                obvious = pose.at + pose.going * pose.speed
                at = toward(start, obvious, reach - 0.1)
                if salvos.can_aim(battle, foe, key, store, courses.point(at)):
                    tempting = 1 if abs(at - obvious) <= radius else 0.3
                    yield Danger(at, radius, chance * tempting * damage, load.loads > 1)
