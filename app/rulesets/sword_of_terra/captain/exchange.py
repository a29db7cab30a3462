"""What a unit stands to give and take where a move ends, against where each enemy could go."""

from typing import NamedTuple

from app.engine.captain.plane import OUTWARD, gap_to, room_at, toward, where
from app.rulesets.sword_of_terra.boarding.parties import REACH
from app.rulesets.sword_of_terra.captain import armament, boarders, missiles
from app.rulesets.sword_of_terra.captain.armament import Threat, threats, weapons_of
from app.rulesets.sword_of_terra.captain.courses import AFT, Course, arc_of, at_rest, making_for
from app.rulesets.sword_of_terra.captain.situation import Situation, meets, nearest
from app.rulesets.sword_of_terra.combat.attacks import may_attack
from app.rulesets.sword_of_terra.state.units import Unit

NEAREST_FOES = 6
NEAREST_FRIENDS = 3
SHARED = 0.35
"""What fire counts for, so far as the enemy has another target that is as good."""
NEXT_ROUND = 0.7
"""What an attack counts for when it is only in prospect."""
CLOSES_TO = 2.5
"""In inches, how near it expects an enemy to come."""


class Whereabouts(NamedTuple):
    at: complex
    bow: complex
    chance: float
    elsewhere: float
    """What it could do from there to another of this side's units."""


class Foe(NamedTuple):
    unit: Unit
    places: list[Whereabouts]
    at: complex
    """The mean of them."""
    bound_for: complex
    """A round later."""
    ours: list[Threat]
    theirs: list[Threat]
    to_board: float
    to_be_boarded: float
    prospects: list[tuple[float, float, tuple[bool, ...]]]
    """For each way of attacking it in a later round: the points, the range and the arcs."""
    menace: float
    menace_range: float


class Exchange(NamedTuple):
    given: float
    boarding: float
    taken: float
    ahead: float
    """The best attack in prospect."""
    looming: float
    """The enemy's."""
    target: Unit | None
    """Of the best attack now, or else of the best in prospect."""


def _volley(found: list[Threat], line: complex, bow: complex, target_bow: complex) -> float:
    far, arc, struck = abs(line), arc_of(line, bow), arc_of(-line, target_bow)
    return sum([each.clear[struck] for each in found if far <= each.range and each.bears[arc]])


class Outlook:
    """For one unit's move."""

    def __init__(self, now: Situation, unit: Unit) -> None:
        self.now, self.unit, self.per_hull = now, unit, now.per_hull(unit)
        usable = weapons_of(now.battle, unit, lapses=False)
        self._later = [g for g in usable if now.rounds_left or not g.weapon.is_launcher]
        self._guns = self._later if may_attack(unit) else []
        foes = nearest(now.foes, where(unit))
        prize = max(foes[NEAREST_FOES:], key=now.worth, default=None)
        self.foes = [self._study(foe) for foe in (*foes[:NEAREST_FOES], *filter(None, [prize]))]
        # Only one that is hurt, or that the game hangs on, shuns fire which is a round away.
        precious = now.stake(unit) / now.worth(unit)
        care = max(precious, 0 if unit.is_wing else unit.hull_lost / unit.hull_points)
        self._wariness = care * NEXT_ROUND * SHARED / max(1, len(self.foes)) ** 0.5
        salvos = now.battle.salvos.values()
        self._salvos = [salvo for salvo in salvos if salvo.target == unit.id and salvo.place]

    def _way_out(self, foe: Unit) -> complex:
        edges = self.now.ways_out(foe)
        edge = min(edges, key=lambda each: gap_to(each, self.now.corner, where(foe)), default=None)
        return OUTWARD[edge] if edge else 0

    def _moves(self, foe: Unit, out: complex) -> list[tuple[Course, float]]:
        """It is likelier to close than not, unless it has to escape."""
        start = at_rest(foe)
        if foe.activity != "waiting":
            return [(start, 1)]
        if out:
            return [(making_for(foe, start, start.at + out * 2 * foe.thrust), 1)]
        quarry = next(iter(nearest(self.now.friends, start.at)), self.unit)
        closing = making_for(foe, start, toward(where(quarry), start.at, CLOSES_TO))
        onward = start.then(foe, 0, foe.thrust / 2)
        likely = [(closing, 0.5), (onward, 0.25), (start, 0.25)]
        return [(c if room_at(self.now.corner, c.at) >= 0 else start, p) for c, p in likely]

    def _study(self, foe: Unit) -> Foe:
        now, unit, clouds, out = self.now, self.unit, bool(self.now.clouds), self._way_out(foe)
        guns, moves = armament.guns_of(now.battle, foe), self._moves(foe, out)
        at = sum(course.at * chance for course, chance in moves)
        others = nearest([each for each in now.friends if each.id != unit.id], at)[:NEAREST_FRIENDS]
        rivals = [
            (at_rest(each), threats(guns, each, now.per_hull(each), False)) for each in others
        ]
        places = []
        for course, chance in moves:
            volleys = (_volley(t, lies.at - course.at, course.bow, lies.bow) for lies, t in rivals)
            places.append(Whereabouts(course.at, course.bow, chance, max(volleys, default=0)))
        later = threats(self._later, foe, now.per_hull(foe), clouds)
        theirs = threats(guns, unit, self.per_hull, clouds)
        to_board, to_be_boarded = (
            boarders.prospect(now, unit, foe),
            boarders.prospect(now, foe, unit),
        )
        prospects = [(each.clear[1], each.range, each.bears) for each in later if each.clear[1]]
        prospects += [(to_board / 2, REACH, (True,) * 4)] if to_board else []
        menace = sum(each.clear[1] for each in theirs)
        return Foe(
            unit=foe,
            places=places,
            at=at,
            bound_for=at + out * foe.thrust,
            ours=later if self._guns else [],
            theirs=theirs,
            to_board=to_board if may_attack(unit) else 0,
            to_be_boarded=to_be_boarded if may_attack(foe) else 0,
            prospects=prospects,
            menace=menace + to_be_boarded / 2,
            menace_range=sum(each.clear[1] * each.range for each in theirs) / (menace or 1),
        )

    def _in_prospect(self, foe: Foe, end: Course) -> float:
        """Each attack counts for less, the more Thrust it would take to bring it to bear."""
        line = foe.bound_for - end.at
        far, arc, thrust = abs(line), arc_of(line, end.bow), max(1, self.unit.thrust)
        turn = end.owed + self.unit.turning_cost * (2 if arc == AFT else 1)
        if self.now.bodies and meets(self.now.bodies, end.at, foe.bound_for):
            far += thrust
        total = 0.0
        for points, reach, bears in foe.prospects:
            short = far - 0.7 * reach
            turning = turn if not bears[arc] or (arc and short > 0) else 0
            total += points / (1 + (turning + (short if short > 0 else 0)) / thrust)
        return total

    def at(self, end: Course) -> Exchange:
        now, here, bow = self.now, end.at, end.bow
        by_gun = [0.0] * len(self._guns)
        boarding = taken = ahead = looming = best = 0.0
        target = next_target = None
        for foe in self.foes:
            given = [0.0] * len(by_gun)
            alongside = 0.0
            for at, its_bow, chance, elsewhere in foe.places:
                if now.bodies and meets(now.bodies, here, at):
                    continue
                line = at - here
                far, arc, its_arc = abs(line), arc_of(line, bow), arc_of(-line, its_bow)
                dim = now.clouds and meets(now.clouds, here, at)
                for number, (reach, bears, clear, clouded) in enumerate(foe.ours):
                    if far <= reach and bears[arc]:
                        given[number] += chance * (clouded if dim else clear)[its_arc]
                harm = 0.0
                for reach, bears, clear, clouded in foe.theirs:
                    if far <= reach and bears[its_arc]:
                        harm += (clouded if dim else clear)[arc]
                taken += chance * (harm - (1 - SHARED) * min(harm, elsewhere))
                if far < REACH:
                    alongside += chance
            if len(foe.places) > 1:  # It has yet to move, so it chooses whether they meet.
                if abs(where(foe.unit) - here) <= foe.unit.thrust + REACH:
                    taken += foe.to_be_boarded * boarders.COMES_ALONGSIDE
                alongside = 0
            taken += foe.to_be_boarded * alongside
            boarding = max(boarding, foe.to_board * alongside)
            by_gun = list(map(max, by_gun, given))
            if (attack := sum(given) + foe.to_board * alongside) > best:
                best, target = attack, foe.unit
            if now.rounds_left:
                if (prospect := self._in_prospect(foe, end)) > ahead:
                    ahead, next_target = prospect, foe.unit
                short = max(0, abs(foe.at - here) - foe.menace_range)
                looming += foe.menace / (1 + short / max(1, foe.unit.thrust))
        for salvo in self._salvos:
            taken += missiles.harm_from(now, salvo, self.unit, end) * self.per_hull
        looming *= self._wariness
        return Exchange(
            sum(by_gun), boarding, taken, NEXT_ROUND * ahead, looming, target or next_target
        )
