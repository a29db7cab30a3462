"""What one attack does to a ship: its damage, and the chance of a threshold check or a kill."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate
from typing import NamedTuple

from app.engine.odds import exact
from app.engine.odds.exact import NEGLIGIBLE, Chances
from app.engine.odds.live import MOST_DICE
from app.rulesets.full_thrust.state.ships import Ship, System
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, Faces

WITH_A_DAMAGE_DIE = 4
"""About what such a die adds to the sums, and so what it counts for against `MOST_DICE`."""

PartHarm = tuple[int, int, int]
"""Damage meant for armour, damage on the hull, and the beam dice yet to be rolled again."""
HarmChances = tuple[tuple[PartHarm, float], ...]
NOTHING: HarmChances = (((0, 0, 0), 1.0),)


class Handful(NamedTuple):
    attack: Attack
    hits: Faces
    """What each face scores, at this range and against these screens."""
    dice: Chances


class DamageOdds(NamedTuple):
    mean: float
    """The damage rolled, whatever there is left to take it."""
    damaged: float
    threshold: float
    destroyed: float


class BoxesLeft(NamedTuple):
    """Each is what is left of it, and is less than 0 if pending damage already passes it."""

    armour: int
    row: int
    hull: int


def _gathered(harms: Iterable[tuple[PartHarm, float]]) -> HarmChances:
    totals: defaultdict[PartHarm, float] = defaultdict(float)
    for harm, chance in harms:
        totals[harm] += chance
    return tuple(each for each in totals.items() if each[1] > NEGLIGIBLE)


def _together(one: HarmChances, other: HarmChances) -> HarmChances:
    return _gathered(
        ((a + x, b + y, c + z), p * q) for (a, b, c), p in one for (x, y, z), q in other
    )


@lru_cache(maxsize=256)
def _times(die: HarmChances, count: int) -> HarmChances:
    return _together(_times(die, count - 1), die) if count else NOTHING


def _either(ways: Iterable[tuple[HarmChances, float]]) -> HarmChances:
    return _gathered((harm, p * q) for harms, p in ways if p for harm, q in harms)


@lru_cache(maxsize=256)
def _die(attack: Attack, hits: Faces) -> HarmChances:
    """Damage that is halved as a whole is left as meant for armour, until it is added up."""

    def hit(damage: int) -> PartHarm:
        on_armour = damage if attack.armour == "half_of_all" else attack.on_armour(damage)
        return on_armour, damage - on_armour, 0

    one_hit = _gathered((hit(damage), 1 / len(attack.damage)) for damage in attack.damage)
    faces = [_times(one_hit, count) for count in hits]
    if attack.again == BEAM_DIE.again and attack.damage == (1,):
        faces[-1] = _together(faces[-1], (((0, 0, 1), 1.0),))
    elif attack.again:
        more = exact.handful(attack.again, attack.again, 1)
        damage = exact.followed(more, lambda count: exact.handful(attack.damage, (), count))
        faces[-1] = _together(faces[-1], _gathered(((0, n, 0), p) for n, p in enumerate(damage)))
    return _either((face, 1 / len(faces)) for face in faces)


def _harms(handful: Handful) -> HarmChances:
    attack, die = handful.attack, _die(handful.attack, handful.hits)
    harms = _either((_times(die, count), p) for count, p in enumerate(handful.dice) if p)
    if attack.armour != "half_of_all":
        return harms
    return _gathered(
        ((attack.on_armour(first), hull + first - attack.on_armour(first), again), chance)
        for (first, hull, again), chance in harms
    )


@lru_cache(maxsize=2048)
def _of_handfuls(handfuls: tuple[Handful, ...], left: BoxesLeft) -> DamageOdds:
    return _odds(reduce(_together, map(_harms, handfuls)), left)


def of_volley(target: Ship, guns: Sequence[System], distance: float) -> DamageOdds | None:
    """Weapons that the app has no rule for are left out."""
    dice = Counter[Attack]()
    for gun in guns:
        if attack := gun.record.attack:
            dice[attack] += attack.dice_at(gun.rating, distance)
    size = sum(n * (WITH_A_DAMAGE_DIE if each.damage[1:] else 1) for each, n in dice.items())
    handfuls = tuple(
        Handful(each, each.hits(target.screens, distance), exact.certainly(count))
        for each, count in dice.items()
    )
    return _of_handfuls(handfuls, _boxes_left(target)) if 0 < size <= MOST_DICE else None


def of_arrivals(attack: Attack, arriving: Chances, target: Ship) -> DamageOdds:
    """Of however many missiles or craft get to attack."""
    handful = Handful(attack, attack.hits(target.screens, 0), arriving)
    return _of_handfuls((handful,), _boxes_left(target))


def _boxes_left(ship: Ship) -> BoxesLeft:
    """ft.free-fire: damage that is pending counts as part of the same attack."""
    row = next((end for end in accumulate(ship.hull_rows) if end > ship.hull_lost), ship.hull)
    armour, hull = ship.boxes_for(ship.pending)
    taken = ship.hull_lost + hull
    return BoxesLeft(ship.armour_left - armour, row - taken, ship.hull - taken)


@cache
def _rolled_again(count: int) -> tuple[float, Chances]:
    """Their mean, and the chance of each score or more. They go straight to the hull."""
    scores = exact.handful(BEAM_DIE.again, BEAM_DIE.again, count)
    return exact.mean(scores), (1.0, *[*accumulate(scores[::-1])][-2::-1], 0.0)


def _odds(harms: HarmChances, left: BoxesLeft) -> DamageOdds:
    mean = damaged = row_lost = destroyed = 0.0
    for (on_armour, on_hull, again), chance in harms:
        more, at_least = _rolled_again(again)
        hull, last = on_hull + max(0, on_armour - left.armour), len(at_least) - 1
        mean += chance * (on_armour + on_hull + more)
        damaged += chance * at_least[0 if on_armour or on_hull else 1]
        row_lost += chance * at_least[min(max(0, left.row - hull), last)]
        destroyed += chance * at_least[min(max(0, left.hull - hull), last)]
    return DamageOdds(mean, damaged, max(0.0, row_lost - destroyed), destroyed)
