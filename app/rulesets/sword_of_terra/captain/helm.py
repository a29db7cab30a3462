"""Choosing a move: what it gives, less what it takes, with the ways to win and the terrain."""

from itertools import pairwise
from typing import NamedTuple

from app.engine.captain.decisions import Decision
from app.engine.captain.plane import room_at, toward, where
from app.rulesets.sword_of_terra.boarding.parties import REACH
from app.rulesets.sword_of_terra.captain import armament
from app.rulesets.sword_of_terra.captain.courses import Course, arc_of, courses
from app.rulesets.sword_of_terra.captain.errands import Errand
from app.rulesets.sword_of_terra.captain.exchange import Exchange, Outlook
from app.rulesets.sword_of_terra.captain.situation import Circle, Situation, meets
from app.rulesets.sword_of_terra.combat.measuring import CLOCKWISE
from app.rulesets.sword_of_terra.movement.moving import Move
from app.rulesets.sword_of_terra.movement.terrain import FIELD_POWER
from app.rulesets.sword_of_terra.state.units import Unit

LEAST_CLEARANCE = 0.1
"""In inches, how wide of terrain and of the edge it means to pass."""
WANTED_CLEARANCE = 3
"""It would rather have this much before the edge or a body."""
ELBOW_ROOM = 0.7
"""Models cannot stand on one another."""
MOST_QUARRIES = 2
NOTHING = Exchange(0, 0, 0, 0, 0, None)


class Weighed(NamedTuple):
    value: float
    course: Course
    exchange: Exchange


class Helm:
    def __init__(self, now: Situation, unit: Unit) -> None:
        self.now, self.unit, self.fear, self.start = now, unit, now.fear, where(unit)
        self.outlook, self.errand = Outlook(now, unit), Errand(now, unit)
        self.bodies = self._widened([b for b in now.bodies if abs(b[0] - self.start) > b[1] - 1e-6])
        models = (u for u in (*now.friends, *now.foes) if u.place and u.id != unit.id)
        self.others = [at for u in models if abs((at := where(u)) - self.start) < unit.thrust + 2]

    def _widened(self, circles: list[Circle]) -> list[Circle]:
        """But never so as to take in the spot where it stands."""
        return [
            (at, min(size + LEAST_CLEARANCE, abs(at - self.start) - 1e-8)) for at, size in circles
        ]

    def _goals(self) -> tuple[list[complex], complex]:
        """Places to try for, and the point to end up facing."""
        unit, start, goals = self.unit, self.start, self.errand.goals

        def appeal(points: float, at: complex) -> float:
            return points / (1 + abs(at - start) / (unit.thrust + 10))

        foes = self.outlook.foes
        foes = sorted(foes, key=lambda f: -appeal(sum(p for p, _, _ in f.prospects), f.at))
        for foe in foes[: MOST_QUARRIES + unit.is_wing]:
            stern = -foe.places[0].bow
            reach = min((each.range for each in foe.ours), default=REACH)
            goals.append(foe.at + stern * min(reach - 0.3, 2.5))
            farthest = max((each.range for each in foe.ours), default=REACH)
            goals.append(toward(foe.at, start, farthest - 0.3))
            if unit.is_wing:
                goals += [foe.at + stern * way * (reach - 0.3) for way in (0.6 + 0.8j, 0.6 - 0.8j)]
        for foe in foes:
            if foe.to_board and abs(foe.at - start) <= unit.thrust + REACH:
                near = toward(foe.at, start, REACH * 0.85)
                goals += [foe.at + (near - foe.at) * way for way in (1, 1j, -1j)]
        if self.errand.edges or not foes:
            return goals, next(iter(goals), start)
        return goals, foes[0].bound_for

    def _may_withdraw(self) -> bool:
        now, unit = self.now, self.unit
        crippled = unit.hull_left <= now.nerve.crippled_at * unit.hull_points
        return crippled and now.on_points and not (unit.objectives or now.is_last(unit))

    def _rocks(self, course: Course) -> float:
        if not self.now.fields or course.inches <= self.unit.thrust / 2:
            return 0
        legs = list(pairwise((*course.corners, course.at)))
        struck = sum(any(meets([field], *leg) for leg in legs) for field in self.now.fields)
        hull = struck * armament.per_missile(FIELD_POWER, 1, self.unit.armor_fore)
        return hull * self.outlook.per_hull * max(1, self.fear)

    def _awkwardness(self, end: Course) -> float:
        """As a share of the unit. One that owes a run that it cannot make never turns again."""
        now, share = self.now, 0.0
        if self.unit.is_wing or not now.rounds_left:
            return share
        for run, cost in (
            (end.owed + LEAST_CLEARANCE, 0.5 if end.owed > 0 else 0),
            (end.owed + WANTED_CLEARANCE, 0.01),
        ):
            then = end.at + end.bow * run
            off = room_at(now.corner, then) < 0 and not self.errand.escapes(end._replace(at=then))
            if off or (self.bodies and meets(self.bodies, end.at, then)):
                share += cost
        return share

    def _has_room(self, end: Course) -> bool:
        return all(abs(at - end.at) >= ELBOW_ROOM for at in self.others)

    def weigh(self, course: Course) -> Weighed | None:
        now, path = self.now, (*course.corners, course.at)
        if self.bodies and any(meets(self.bodies, *leg) for leg in pairwise(path)):
            return None
        value = -self._rocks(course) - 0.01 * sum(bool(turn) for turn, _ in course.legs)
        room = room_at(now.corner, course.at)
        if course.legs and room < 1e-3:
            if room < -1e-3 and self.errand.escapes(course):
                return Weighed(value + now.worth(self.unit), course, NOTHING)
            leaves = room < -1e-3 and not self.errand.edges and self._may_withdraw()
            return Weighed(value, course, NOTHING) if leaves else None
        if any(room_at(now.corner, corner) < 0 for corner in course.corners[1:]):
            return None
        exchange = self.outlook.at(course)
        value += exchange.given + exchange.boarding + exchange.ahead + self.errand.value(course)
        value -= self.fear * (exchange.taken + exchange.looming)
        return Weighed(value - self._awkwardness(course) * now.worth(self.unit), course, exchange)

    def _why(self, best: Weighed, stay: Exchange) -> str:
        _, end, exchange = best
        errand, target = self.errand, exchange.target
        if room_at(self.now.corner, end.at) < 0:
            return "It gets away." if errand.edges else "It is too badly hurt to stay, and leaves."
        if errand.edges:
            return f"It runs for the {errand.edge_for(end)} edge."
        if target and exchange.boarding > exchange.given / 2:
            return f"It means to board {target}."
        if errand.post and errand.post.stake > exchange.given + exchange.ahead:
            return errand.reason
        if target and exchange.given:
            foe = next(each for each in self.outlook.foes if each.unit is target)
            far, its_bow = abs(foe.at - end.at), foe.places[0].bow
            if len(foe.places) > 1:
                return f"It expects to have {target} in reach, at about {far:.0f}″."
            arc = CLOCKWISE[arc_of(end.at - foe.at, its_bow)]
            where_from = "" if target.is_wing else f", in that ship’s {arc} arc"
            return f"It can attack {target} from {far:.0f}″{where_from}."
        if target and abs(where(target) - end.at) < abs(where(target) - self.start) - 1:
            return f"It closes on {target}."
        if exchange.taken + exchange.looming < stay.taken + stay.looming:
            return "It keeps out of the worst of the enemy’s fire."
        if target and end.legs:
            return f"It comes round toward {target}."
        return "No move would better its place." if not end.legs else "It keeps room to turn."

    def move(self) -> Decision:
        weighed = list(filter(None, map(self.weigh, courses(self.unit, *self._goals()))))
        stay = weighed[0].exchange
        weighed = [each for each in weighed if self._has_room(each.course)] or weighed
        most = max(each.value for each in weighed)
        equals = [each for each in weighed if each.value > most - 1e-9]
        best = equals[0] if not equals[0].course.legs else self.now.known.pick(equals, self.unit.id)
        command = Move(unit=self.unit.id, legs=best.course.written)
        return Decision(command, self._why(best, stay))
