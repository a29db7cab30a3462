"""How good each of a ship's moves is, over two turns, against where each enemy could go."""

from cmath import phase
from math import ceil, pi
from typing import NamedTuple

from app.engine.captain.plane import crosses, spot, where
from app.rulesets.full_thrust.boarding.crossing import CLOSE_ALONGSIDE
from app.rulesets.full_thrust.boarding.teleporters import TELEPORTER_REACH
from app.rulesets.full_thrust.captain import armament, boarders, courses, dodging
from app.rulesets.full_thrust.captain.armament import Table
from app.rulesets.full_thrust.captain.courses import AHEAD, Helm, Pose
from app.rulesets.full_thrust.captain.perils import TURNS_AHEAD, Perils
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.odds.firepower import FARTHEST
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import Cover

MOST_FOES = 5
"""It minds only the nearest, and its quarry."""
LOOKED_INTO = 14
"""How many of its best moves are followed into the next turn."""
NEXT_TURN = 0.9
PULL = 0.03
"""For each MU that it is too far from its quarry, as a share of its best turn's fire."""
OVERSHOOT = 0.05
"""Likewise for each point of speed that it could not shed in time."""
COMPANY = 8
"""In MU, how far from its friends it goes without minding."""
ARCS_IN_A_RADIAN = 3 / pi
A_POINT_APART = 0.52
"""A little more than the distance between unit headings that differ by one point."""


class Foe(NamedTuple):
    ship: Ship
    ours: Table
    theirs: Table
    value: float
    """Of a point of damage to it."""
    by_teleporter: float
    alongside: float
    """What it is worth to be where boarders can cross."""


class Exchange(NamedTuple):
    dealt: float
    """In points."""
    taken: float
    """In damage, if every enemy that bears fired at this ship."""
    boarding: float
    target: Ship | None


class Course(NamedTuple):
    score: float
    helm: Helm
    end: Pose
    exchange: Exchange


def _skew(ship: Ship) -> float:
    """In arcs, how far its fore arc is turned from its bow."""
    guns, place = ship.gun_place, ship.place
    return ((guns.heading - place.heading) % 360) / 60 if guns and place else 0


class Steering:
    def __init__(self, now: Situation, ship: Ship, cover: Cover | None = None) -> None:
        self.now, self.ship = now, ship
        self.start, self.handling = courses.pose_of(ship), now.handling(ship)
        self.perils = Perils(now.battle, ship, self.handling)
        self._tables: dict[Cover, Table] = {}
        self.quarry = self._quarry()
        near = now.near(self.start.at, FARTHEST)[:MOST_FOES]
        near += [self.quarry] if self.quarry and all(s is not self.quarry for s in near) else []
        self.foes = [self._foe(each, cover or ship.cover) for each in near]
        self._skew = _skew(ship)
        self._spread = 0.4 if len(ship.working("firecon")) > 1 else 0.2
        self._bodies = {turns: now.bodies(turns) for turns in (1, 2)}
        self._places: dict[int, list[list[tuple[Pose, float, float]]]] = {}
        company = [s for s in now.friends if s.place and abs(where(s) - self.start.at) < 24]
        share = now.per_box(ship) / sum(map(now.per_box, company or [ship]))
        self.dread: float = now.fear * now.per_box(ship) * share**0.5
        """What it counts a point of `taken` as, since its friends draw some of that fire."""
        self._dangers = [*dodging.dangers(now, ship)]
        self._set_course(company)

    def _foe(self, foe: Ship, cover: Cover) -> Foe:
        now, ship = self.now, self.ship
        if (theirs := foe.cover) not in self._tables:
            self._tables[theirs] = armament.table_of(now.battle, ship, theirs)
        harmless = not now.battle.in_command(foe) or foe.jumping
        reply = [armament.NOTHING] * 6 if harmless else armament.table_of(now.battle, foe, cover)
        by_teleporter = alongside = 0.0
        wanted = ship.people(now.side, "marine") or foe.id in now.goals.wanted_whole
        if wanted and now.battle.settings.boarding and abs(where(foe) - self.start.at) < 36:
            lost = armament.shot_down(foe, "craft")
            alongside = boarders.best_party(now, ship, foe, len(ship.aboard), lost=lost).gain
            if (links := len(ship.working("teleporter"))) and not foe.screens:
                by_teleporter = boarders.best_party(now, ship, foe, links).gain
        value = now.per_box(foe) * boarders.spared(now, foe) * (1.2 if foe is self.quarry else 1)
        return Foe(foe, self._tables[theirs], reply, value, by_teleporter, alongside)

    def _quarry(self) -> Ship | None:
        """Judged from between itself and its friends, so that they tend to pick the same."""
        now, at = self.now, self.start.at
        near = [where(s) for s in now.friends if s.place and abs(where(s) - at) < 24] or [at]
        middle = (at + sum(near) / len(near)) / 2

        def appeal(foe: Ship) -> float:
            named = now.worth(foe) / (foe.points or now.worth(foe))
            drifting = 0.2 if now.battle.adrift(foe) else 1
            return drifting * named * now.per_box(foe) / (12 + abs(where(foe) - middle))

        return max((foe for foe in now.foes if foe.place), key=appeal, default=None)

    def _set_course(self, company: list[Ship]) -> None:
        """What draws it on, beyond the two turns that it looks ahead."""
        now, ship, field = self.now, self.ship, self.now.battle.field
        self._mark, self._range, self._keen = complex(field.depth, field.width) / 2, 12, 0.0
        for foe in (each for each in self.foes if each.ship is self.quarry):
            means = armament.best_of(foe.ours)
            self._mark = now.expected(foe.ship, 2)
            self._keen = max(means) * now.per_box(foe.ship) + foe.by_teleporter + foe.alongside / 4
            good = [far for far, mean in enumerate(means) if mean >= 0.75 * max(means) > 0]
            self._range = min(max(good, default=4), now.nerve.usual_range) - 2
            if any(g.carrier == ship.id and not g.is_shuttle for g in now.battle.groups.values()):
                self._range = now.nerve.usual_range + 6
        if not self.quarry:
            self._keen = now.worth(ship) / 20
        charges = [s for s in now.friends if s.id in now.goals.exits and s.place]
        mates = [s for s in charges or company if s.id != ship.id]
        ahead = [now.bound_for(each) + now.run_of(each) for each in mates]
        self._friends = sum(ahead) / len(ahead) if ahead else None
        self._loyalty = now.worth(ship) * (0.004 if charges else 0.003)

    def places(self, turns: int) -> list[list[tuple[Pose, float, float]]]:
        """For each enemy: its poses, each with the way that its guns face, and its chance."""
        if turns not in self._places:
            self._places[turns] = [
                [
                    (pose, pose.course / 2 + _skew(foe.ship), p)
                    for pose, p in self.now.moves(foe.ship, turns)
                ]
                for foe in self.foes
            ]
        return self._places[turns]

    def facing(self, end: Pose) -> float:
        """In arcs, the way that its guns face."""
        return end.course / 2 + self._skew

    def exchange(self, end: Pose, turns: int = 1, limit: float = FARTHEST) -> Exchange:
        """Its fire goes mostly at its best target."""
        at, facing, bodies = end.at, self.facing(end), self._bodies[turns]
        best = total = taken = boarding = 0.0
        target = None
        for foe, places in zip(self.foes, self.places(turns), strict=True):
            dealt = aboard = 0.0
            ours, theirs, boards = foe.ours, foe.theirs, foe.alongside or foe.by_teleporter
            for pose, their_facing, chance in places:
                line = pose.at - at
                if (far := ceil(abs(line))) > FARTHEST:
                    continue
                if bodies and any(crosses(c, radius, at, pose.at) for c, radius in bodies):
                    continue
                angle = phase(line) * ARCS_IN_A_RADIAN + 24.5
                taken += chance * theirs[int(angle + 3 - their_facing) % 6][far]
                if far <= limit:
                    dealt += chance * ours[int(angle - facing) % 6][far]
                if boards and far <= TELEPORTER_REACH:
                    matched = far <= CLOSE_ALONGSIDE and abs(pose.speed - end.speed) <= 1
                    matched = matched and abs(pose.going - end.going) < A_POINT_APART
                    aboard += chance * max(foe.by_teleporter, matched * foe.alongside)
            dealt *= foe.value
            total += dealt
            if max(dealt, aboard) > max(best, boarding):
                target = foe.ship
            best, boarding = max(best, dealt), max(boarding, aboard)
        return Exchange(best + self._spread * (total - best), taken, boarding, target)

    def value(self, exchange: Exchange) -> float:
        return exchange.dealt + exchange.boarding - self.dread * exchange.taken

    def _stations(self, end: Pose, turns: int) -> float:
        """What it loses by being too far from the next zone to be there in time."""
        for zone, round_, stake in self.now.goals.stations[:1]:
            spare = round_ - self.now.battle.round + 1 - turns
            if spare >= 0:
                drift = complex(zone.drift.y, zone.drift.x) * (turns + spare)
                coasts = end.at + end.going * end.speed * min(spare, 1)
                gap = abs(spot(zone.place) + drift - coasts) - zone.radius + 0.5
                gap -= spare * self.handling.thrust
                share = stake / max(1, len(self.now.friends))
                return share * ((0.5 if not spare else 0) + gap / 24) if gap > 0 else 0
        return 0

    def _outlook(self, end: Pose) -> float:
        """Of where its second move ends."""
        line = self._mark - end.at
        gap = abs(line)
        facing = (line / AHEAD[end.course]).real / gap if gap else 1
        score = self._keen * (0.15 * facing - PULL * max(0, gap - self._range))
        if self._friends is not None:
            score -= self._loyalty * max(0, abs(self._friends - end.at) - COMPANY)
        return score - self._stations(end, 2)

    def _next_turn(self, end: Pose) -> float:
        worth, scores = self.now.worth(self.ship), []
        for helm in self.handling.extremes(end):
            then = self.handling.after(end, helm)
            score = self.value(self.exchange(then, 2)) + self._outlook(then)
            scores.append(score - worth * min(0.3, self.perils.of_move(end, then, 2)))
        return NEXT_TURN * max(scores)

    def is_aimed_at(self, end: Pose) -> bool:
        return any(danger.to(end.at) for danger in self._dangers)

    def from_ordnance(self, end: Pose) -> float:
        """In points."""
        now, ship = self.now, self.ship
        damage = sum(danger.to(end.at) for danger in self._dangers)
        damage += sum(each.next_turn(end.speed) for each in self._dangers if not now.last_turn)
        per_box = now.worth(ship) / (ship.hull_left + ship.armour_left + 2)
        return damage * per_box * (0.6 + now.fear)

    def this_turn(self, helm: Helm) -> Course:
        end, worth = self.handling.after(self.start, helm), self.now.worth(self.ship)
        exchange = self.exchange(end)
        fuss = 0.0002 * worth * (abs(helm.turn) + abs(helm.change))
        unwieldy = OVERSHOOT * self._keen * max(0, end.speed - 4 - self.handling.thrust)
        unwieldy *= not self.now.last_turn and abs(self._mark - end.at) < 3 * end.speed
        sitting = 0.004 * worth * max(0, min(4, self.handling.thrust) - end.speed)
        score = self.value(exchange) - fuss - unwieldy - sitting - self._stations(end, 1)
        score -= self.from_ordnance(end)
        return Course(score - worth * self.perils.of_move(self.start, end, 1), helm, end, exchange)

    def in_full(self, course: Course) -> Course:
        """With the next turn, and whether it can then keep clear of the edge and of terrain."""
        left = self.now.goals.rounds_left
        peril = self.perils.ahead(
            course.end, TURNS_AHEAD if left is None else min(TURNS_AHEAD, left)
        )
        later = self._next_turn(course.end) * (0.1 if self.now.last_turn else 1)
        return course._replace(score=course.score + later - peril * self.now.worth(self.ship))

    def courses(self) -> list[Course]:
        """Those that it has looked into, the best first. Straight on is always among them."""
        straight, *others = map(self.this_turn, self.handling.helms(self.start))

        def promise(course: Course) -> float:
            then = self.handling.after(course.end, courses.STRAIGHT_ON)
            return course.score + NEXT_TURN * self._outlook(then)

        others.sort(key=promise, reverse=True)
        extremes = self.handling.extremes(self.start)
        chosen = (c for n, c in enumerate(others) if n < LOOKED_INTO or c.helm in extremes)
        return sorted(map(self.in_full, [straight, *chosen]), key=lambda each: -each.score)
