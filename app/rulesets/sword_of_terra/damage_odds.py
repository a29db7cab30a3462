"""What a run of attacks does to one unit (terra.fire), damage effects included (terra.effect)."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from app.engine import odds
from app.engine.dice import Roll
from app.engine.odds import Chances
from app.rulesets.sword_of_terra.damage import EFFECTS
from app.rulesets.sword_of_terra.settings import Settings
from app.rulesets.sword_of_terra.units import Facing, Unit

WEARS_ARMOR, COSTS_HULL = 8, 10
"""The only effects that change what the rest of a volley does."""


class Attack(NamedTuple):
    hits: Chances
    sides: int
    needs: int
    """To damage, before any Armor is worn away."""
    damage: int


class Toll(NamedTuple):
    mean: float
    """Hull Points, or craft, lost."""
    damaged: float
    effect: float
    destroyed: float


class Hull(NamedTuple):
    left: int
    safe: int
    """How many more it can lose without a damage effect."""
    armor: int
    wears: float
    breaks: float


class Wounds(NamedTuple):
    lost: int
    worn: int
    effect: bool


Spread = dict[Wounds, float]


def attack(hits: Chances, to_damage: Roll, damage: int, target: Unit) -> Attack:
    each = min(1, damage) if target.is_wing else damage
    return Attack(hits, to_damage.sides, to_damage.needs or 0, each)


def toll(attacks: Iterable[Attack], target: Unit, facing: Facing, settings: Settings) -> Toll:
    safe = target.hull_left if target.is_wing else target.threshold - target.hull_lost
    wears, breaks = (
        (not settings.reminder_for(n)) / len(EFFECTS) for n in (WEARS_ARMOR, COSTS_HULL)
    )
    return _toll(tuple(attacks), Hull(target.hull_left, safe, target.armor(facing), wears, breaks))


@lru_cache(maxsize=2048)
def _toll(attacks: tuple[Attack, ...], hull: Hull) -> Toll:
    spread = {Wounds(0, 0, False): 1.0}
    for each in (each for each in attacks if each.damage):
        after: Spread = defaultdict(float)
        for wounds, chance in spread.items():
            for then, share in _after_attack(wounds, each, hull):
                after[then] += chance * share
        spread = after
    return Toll(
        mean=sum(wounds.lost * chance for wounds, chance in spread.items()),
        damaged=sum(chance for wounds, chance in spread.items() if wounds.lost),
        effect=sum(chance for wounds, chance in spread.items() if wounds.effect),
        destroyed=sum(chance for wounds, chance in spread.items() if wounds.lost >= hull.left),
    )


def _after_attack(wounds: Wounds, attack: Attack, hull: Hull) -> Iterable[tuple[Wounds, float]]:
    """All of an attack's damage dice are rolled before any effect that it brings."""
    for hits, chance in enumerate(_through(attack.hits, attack.sides, attack.needs - wounds.worn)):
        if chance:
            for then, share in _after_hits(wounds, hits, attack.damage, hull).items():
                yield then, chance * share


@lru_cache(maxsize=2048)
def _through(hits: Chances, sides: int, needs: int) -> Chances:
    die = tuple(int(face >= needs) for face in range(1, sides + 1))
    return odds.followed(hits, lambda count: odds.handful(die, (), count))


@lru_cache(maxsize=8192)
def _after_hits(wounds: Wounds, hits: int, damage: int, hull: Hull) -> Spread:
    if not hits:
        return {wounds: 1.0}
    after: Spread = defaultdict(float)
    for (lost, worn, effect), chance in _after_hits(wounds, hits - 1, damage, hull).items():
        lost += damage
        if lost >= hull.left or lost <= hull.safe:
            after[Wounds(min(lost, hull.left), worn, effect)] += chance
        else:
            after[Wounds(lost, min(worn + 1, hull.armor), True)] += chance * hull.wears
            after[Wounds(lost + 1, worn, True)] += chance * hull.breaks
            after[Wounds(lost, worn, True)] += chance * (1 - hull.wears - hull.breaks)
    return after
