"""What one attack does to a ship: its damage, and the chance of a threshold check or a kill."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate
from typing import NamedTuple

from app.engine.odds import exact
from app.engine.odds.exact import NEGLIGIBLE, Chances
from app.engine.odds.live import MOST_DICE
from app.rulesets.full_thrust.combat import attacks
from app.rulesets.full_thrust.combat.damage import halved
from app.rulesets.full_thrust.combat.strikes import MISSILE_DAMAGE
from app.rulesets.full_thrust.craft import fighters
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship, System
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE

DICE_FOR_A_TORPEDO = 4
"""About what one adds to the sums, and so what it counts for against `MOST_DICE`."""

Blow = tuple[int, int, int]
"""Damage meant for armour, damage on the hull, and the dice that are yet to be rolled again."""
Blows = tuple[tuple[Blow, float], ...]
NOTHING: Blows = (((0, 0, 0), 1.0),)


class Toll(NamedTuple):
    mean: float
    """The damage rolled, whatever there is left to take it."""
    damaged: float
    threshold: float
    destroyed: float


class Stamina(NamedTuple):
    """Each is what is left of it, and is less than 0 if pending damage already passes it."""

    armour: int
    row: int
    hull: int


def _gathered(blows: Iterable[tuple[Blow, float]]) -> Blows:
    totals: defaultdict[Blow, float] = defaultdict(float)
    for blow, chance in blows:
        totals[blow] += chance
    return tuple(each for each in totals.items() if each[1] > NEGLIGIBLE)


def _together(one: Blows, other: Blows) -> Blows:
    return _gathered(
        ((a + x, b + y, c + z), p * q) for (a, b, c), p in one for (x, y, z), q in other
    )


@lru_cache(maxsize=256)
def _times(die: Blows, count: int) -> Blows:
    return _together(_times(die, count - 1), die) if count else NOTHING


@lru_cache(maxsize=64)
def _scoring_die(faces: tuple[int, ...], again: bool) -> Blows:
    """ft.beam: the first throw goes on armour."""
    rolls_again = [0] * (len(faces) - 1) + [int(again)]
    return _gathered(((s, 0, n), 1 / len(faces)) for s, n in zip(faces, rolls_again, strict=True))


@lru_cache(maxsize=256)
def _half_on_armour(damage: Chances) -> Blows:
    harms = map(halved, range(len(damage)))
    return _gathered(((h.on_armour, h.on_hull, 0), p) for h, p in zip(harms, damage, strict=True))


def _dice(ship: Ship, target: Ship, guns: Sequence[System], distance: float) -> tuple[Blows, int]:
    """What one die of a pool of these weapons does, and how many dice there are."""
    if guns[0].kind == "needle":
        roll = attacks.needle_roll(ship, len(guns))
        hurts = [int(face >= attacks.NEEDLE_DAMAGES) for face in exact.faces(roll)]
        return _gathered(((0, hull, 0), 1 / roll.sides) for hull in hurts), roll.count
    if guns[0].kind == "torpedo":
        hits = exact.scores(attacks.torpedo_roll(ship, 1, distance))
        return _half_on_armour(missile_damage(hits)), len(guns)
    roll = attacks.beam_roll(ship, target, guns, distance)
    return _scoring_die(exact.faces(roll), bool(roll.again)), roll.count


@lru_cache(maxsize=256)
def missile_damage(missiles: Chances) -> Chances:
    """ft.salvo, ft.torpedo: a d6 for each."""
    return exact.followed(missiles, lambda count: exact.handful(MISSILE_DAMAGE, (), count))


def of_volley(ship: Ship, target: Ship, guns: Sequence[System], distance: float) -> Toll | None:
    """Weapons that the app has no rule for are left out."""
    kinds = dict.fromkeys(gun.kind for gun in guns if gun.kind != "manual_weapon")
    pools = [_dice(ship, target, [g for g in guns if g.kind == kind], distance) for kind in kinds]
    weights = (DICE_FOR_A_TORPEDO if kind == "torpedo" else 1 for kind in kinds)
    size = sum(count * weight for (_, count), weight in zip(pools, weights, strict=True))
    return _of_pools(tuple(pools), _stamina(target)) if 0 < size <= MOST_DICE else None


@lru_cache(maxsize=2048)
def _of_pools(pools: tuple[tuple[Blows, int], ...], stamina: Stamina) -> Toll:
    return _toll(reduce(_together, (_times(*pool) for pool in pools)), stamina)


def of_salvo(missiles: Chances, target: Ship) -> Toll:
    return _of_total(missile_damage(missiles), _stamina(target))


@lru_cache(maxsize=2048)
def _of_total(damage: Chances, stamina: Stamina) -> Toll:
    return _toll(_half_on_armour(damage), stamina)


def of_group(group: Group, craft: Chances, target: Ship) -> Toll:
    """`craft` is how many get to attack."""
    roll = fighters.attack_roll(group, target)
    torpedoes = group.type.role == "torpedo" and not group.torpedoes_spent
    return _of_craft(exact.faces(roll), bool(roll.again), torpedoes, craft, _stamina(target))


@lru_cache(maxsize=2048)
def _of_craft(
    faces: tuple[int, ...], again: bool, torpedoes: bool, craft: Chances, stamina: Stamina
) -> Toll:
    if torpedoes:
        return _of_total(exact.followed(craft, lambda n: exact.handful(faces, (), n)), stamina)
    die = _scoring_die(faces, again)
    blows = ((blow, p * q) for n, p in enumerate(craft) for blow, q in _times(die, n))
    return _toll(_gathered(blows), stamina)


def _stamina(ship: Ship) -> Stamina:
    """ft.free-fire: damage that is pending counts as part of the same attack."""
    row = next((end for end in accumulate(ship.hull_rows) if end > ship.hull_lost), ship.hull)
    taken = ship.hull_lost + ship.pending.on_hull
    return Stamina(ship.armour_left - ship.pending.on_armour, row - taken, ship.hull - taken)


@cache
def _rolled_again(count: int) -> tuple[float, Chances]:
    """Their mean, and the chance of each score or more. They go straight to the hull."""
    scores = exact.handful(BEAM_DIE, BEAM_DIE, count)
    return exact.mean(scores), (1.0, *[*accumulate(scores[::-1])][-2::-1], 0.0)


def _toll(blows: Blows, stamina: Stamina) -> Toll:
    mean = damaged = row_lost = destroyed = 0.0
    for (on_armour, on_hull, again), chance in blows:
        more, at_least = _rolled_again(again)
        hull, last = on_hull + max(0, on_armour - stamina.armour), len(at_least) - 1
        mean += chance * (on_armour + on_hull + more)
        damaged += chance * at_least[0 if on_armour or on_hull else 1]
        row_lost += chance * at_least[min(max(0, stamina.row - hull), last)]
        destroyed += chance * at_least[min(max(0, stamina.hull - hull), last)]
    return Toll(mean, damaged, max(0.0, row_lost - destroyed), destroyed)
