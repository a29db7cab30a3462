"""Ships' moves in plain numbers, quick enough to try thousands. A test holds them to the rule."""

import math
from cmath import rect
from typing import NamedTuple

from app.engine.battle.plotting import Point
from app.engine.captain.plane import where
from app.rulesets.full_thrust.movement.manoeuvres import POINTS
from app.rulesets.full_thrust.state.orders import Burn, Order
from app.rulesets.full_thrust.state.ships import Ship

AHEAD = tuple(rect(1, 2 * math.pi * course / POINTS) for course in range(POINTS))
"""One MU on each course. Course 12 is the first."""
ABOUT = POINTS // 2


def point(at: complex) -> Point:
    return Point(x=round(at.imag, 2), y=round(at.real, 2))


class Pose(NamedTuple):
    at: complex
    course: int
    speed: int
    going: complex
    """One MU the way that it is moving."""
    has_turned: bool
    via: complex
    """The corner of the move that brought it here."""


class Helm(NamedTuple):
    turn: int = 0
    change: int = 0
    """Of speed; or under vector movement, the main drive's burn."""
    burns_first: bool = False


STRAIGHT_ON = Helm()


def pose_of(ship: Ship) -> Pose:
    at, going = where(ship), rect(1, math.radians(ship.heading))
    return Pose(at, ship.course % POINTS, ship.speed, going, ship.has_turned, at)


class Handling(NamedTuple):
    thrust: int
    advanced: bool
    vector: bool
    turns_at_rest: bool

    def after(self, pose: Pose, helm: Helm) -> Pose:
        turn, change, burns_first = helm
        course = (pose.course + turn) % POINTS
        if self.vector:
            run = pose.going * pose.speed + AHEAD[pose.course if burns_first else course] * change
            speed = int(abs(run) + 0.500001)
            going = run / abs(run) if speed else AHEAD[course]
            return Pose(pose.at + run, course, speed, going, False, pose.at)
        speed = pose.speed + change
        via = pose.at + AHEAD[(pose.course + int(turn / 2)) % POINTS] * (speed // 2)
        paid = bool(turn and (pose.speed or change or not self.turns_at_rest))
        return Pose(
            via + AHEAD[course] * (speed - speed // 2), course, speed, AHEAD[course], paid, via
        )

    def _most_turn(self, pose: Pose) -> int:
        if self.advanced:
            return min(ABOUT, self.thrust)
        return int(not pose.has_turned) if self.thrust == 1 else min(ABOUT, self.thrust // 2)

    def helms(self, pose: Pose) -> list[Helm]:
        """Every turn, each with a few changes of speed. Straight on is the first."""
        found = [STRAIGHT_ON]
        if self.vector:
            burns = (0, self.thrust // 2, self.thrust)
            turns = range(1 - ABOUT, ABOUT + 1) if self.thrust > 1 else range(1)
            found += [Helm(turn, burn) for turn in turns for burn in burns]
            found += [Helm(turn, self.thrust, True) for turn in turns if turn]
            return [*dict.fromkeys(found)]
        most = self._most_turn(pose)
        for turn in range(-most, most + 1):
            up = self.thrust - abs(turn)
            down = min(up, pose.speed)
            found += [Helm(turn, change) for change in (0, up, up // 2, -(down // 2), -down)]
        if self.turns_at_rest and not pose.speed:
            found += [Helm(turn) for turn in range(1 - ABOUT, ABOUT + 1)]
        return [*dict.fromkeys(found)]

    def extremes(self, pose: Pose) -> list[Helm]:
        """A few that mark out all that it could do. Straight on is the first."""
        thrust = self.thrust
        found = [STRAIGHT_ON, Helm(0, thrust)]
        if self.vector:
            turns = (-4, -2, 2, 4, ABOUT) if thrust > 1 else ()
            found += [Helm(turn, thrust) for turn in turns] + [Helm(turn) for turn in turns]
            return [*dict.fromkeys(found)]
        most = self._most_turn(pose)
        found.append(Helm(0, -min(thrust, pose.speed)))
        for turn in (most, -most):
            found.append(Helm(turn, -min(thrust - most, pose.speed)))
            found.append(Helm(int(turn / 2) or turn))
        if self.turns_at_rest and not pose.speed:
            found += [Helm(turn) for turn in (-4, -2, 2, 4, ABOUT)]
        return [*dict.fromkeys(found)]

    def order(self, helm: Helm) -> Order:
        if not self.vector:
            return Order(turn=helm.turn, change=helm.change)
        burns = (
            Burn(thruster="TP" if helm.turn < 0 else "TS", amount=abs(helm.turn)),
            Burn(thruster="MD", amount=helm.change),
        )
        in_order = reversed(burns) if helm.burns_first else burns
        return Order(burns=tuple(burn for burn in in_order if burn.amount))


def handling_of(ship: Ship, in_command: bool = True) -> Handling:
    if not in_command:
        return Handling(0, False, ship.vector, False)
    return Handling(ship.thrust, ship.advanced_drive, ship.vector, ship.turns_at_rest)
