"""The few moves that are worth weighing, in plain numbers. A test holds them to the rule."""

import math
from cmath import phase, rect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.engine.captain.plane import where
from app.rulesets.sword_of_terra.movement.moving import WIDEST_TURN, Leg
from app.rulesets.sword_of_terra.state.units import Unit

FORE, STARBOARD, AFT, PORT = range(4)
SET_TURNS = (-90, -45, 45, 90)
LEAST_TURN = 5
"""In degrees. A smaller one is not worth its Thrust."""


class Course(NamedTuple):
    at: complex
    bow: complex
    """One inch ahead."""
    owed: float
    left: float
    """Of its Thrust."""
    legs: tuple[tuple[int, float], ...] = ()
    corners: tuple[complex, ...] = ()
    """Where each leg began."""

    def then(self, unit: Unit, turn: int, run: float) -> "Course":
        """The run is cut to the Thrust that there is, and to a tenth of an inch."""
        bow, owed, left = self.bow, self.owed, self.left
        if turn:
            bow *= rect(1, math.radians(turn))
            if not unit.is_wing:
                owed, left = unit.turning_distance, left - unit.turning_cost
        run = max(0, math.floor(min(run, left) * 10 + 1e-7) / 10)
        if not (turn or run):
            return self
        legs, corners = (*self.legs, (turn, run)), (*self.corners, self.at)
        owed = max(0.0, round(owed - run, 6))
        return Course(self.at + bow * run, bow, owed, round(left - run, 6), legs, corners)

    def ready_to_turn(self, unit: Unit, run: float = 0) -> "Course | None":
        """After at least that run, and whatever it owes."""
        after = self.then(unit, 0, max(run, math.ceil(self.owed * 10 - 1e-7) / 10))
        return after if not after.owed and after.left >= unit.turning_cost else None

    def off_the_bow(self, mark: complex) -> int:
        return round(math.degrees(phase((mark - self.at) / self.bow))) if mark != self.at else 0

    def turn_for(self, mark: complex) -> int:
        turn = max(-WIDEST_TURN, min(WIDEST_TURN, self.off_the_bow(mark)))
        return turn if abs(turn) >= LEAST_TURN else 0

    def run_to(self, mark: complex) -> float:
        return ((mark - self.at) / self.bow).real + 0.05

    @property
    def inches(self) -> float:
        return round(sum(run for _, run in self.legs), 6)

    @property
    def written(self) -> tuple[Leg, ...]:
        return tuple(Leg(turn=turn, ahead=run) for turn, run in self.legs)


def arc_of(line: complex, bow: complex) -> int:
    seen = line / bow
    if abs(seen.real) >= abs(seen.imag):
        return FORE if seen.real >= 0 else AFT
    return STARBOARD if seen.imag > 0 else PORT


def at_rest(unit: Unit) -> Course:
    assert unit.place
    owed = 0 if unit.is_wing else unit.run_owed
    return Course(where(unit), rect(1, math.radians(unit.place.heading)), owed, unit.thrust)


def making_for(unit: Unit, start: Course, goal: complex) -> Course:
    """It turns as early as it may, twice if it must, and stops abreast of the goal."""
    if unit.is_wing:
        return start.then(unit, start.off_the_bow(goal), abs(goal - start.at) + 0.05)
    course = start
    for _ in range(2):
        ready = course.ready_to_turn(unit)
        if not (ready and (turn := ready.turn_for(goal))):
            break
        course = ready.then(unit, turn, 0)
    onward = course.then(unit, 0, course.run_to(goal))
    straight = start.then(unit, 0, start.run_to(goal))
    nearer = abs(straight.at - goal) + 0.1 < abs(onward.at - goal)
    return straight if nearer and abs(start.off_the_bow(goal)) < 45 else onward


def _facing(unit: Unit, course: Course | None, mark: complex) -> Iterator[Course]:
    free = course and not course.owed and course.left >= unit.turning_cost
    if course and free and (turn := course.turn_for(mark)):
        yield course.then(unit, turn, 0)


def _of_a_ship(unit: Unit, goals: Sequence[complex], mark: complex) -> Iterator[Course]:
    start = at_rest(unit)
    yield from (start.then(unit, 0, unit.thrust * quarters / 4) for quarters in range(5))
    for run in (0, unit.thrust / 2, unit.thrust - unit.turning_cost):
        yield from _facing(unit, start.ready_to_turn(unit, run), mark)
    if ready := start.ready_to_turn(unit):
        for turn in filter(None, dict.fromkeys((ready.turn_for(mark), *SET_TURNS))):
            turned = ready.then(unit, turn, 0)
            yield from (turned.then(unit, 0, turned.left * half / 2) for half in range(3))
            yield from _facing(
                unit, turned.ready_to_turn(unit, turned.left - unit.turning_cost), mark
            )
    for goal in goals:
        yield (course := making_for(unit, start, goal))
        yield from _facing(unit, course, mark)


def _of_a_wing(unit: Unit, goals: Sequence[complex], mark: complex) -> Iterator[Course]:
    yield (start := at_rest(unit))
    for turn in range(-135, 181, 45):
        yield from (start.then(unit, turn, unit.thrust / part) for part in (1, 2))
    yield from (making_for(unit, start, goal) for goal in (*goals, mark))


def courses(unit: Unit, goals: Sequence[complex], mark: complex) -> list[Course]:
    """Set moves, and one to each goal. Some end facing the mark. The first stays put."""
    found = (_of_a_wing if unit.is_wing else _of_a_ship)(unit, goals, mark)
    return list({course.legs: course for course in found}.values())
