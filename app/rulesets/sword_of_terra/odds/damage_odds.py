"""What a run of attacks does to one unit (terra.fire), damage effects included (terra.effect)."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from app.engine.actions.dice import Roll
from app.engine.odds import exact
from app.engine.odds.exact import Chances
from app.rulesets.sword_of_terra.combat.damage import EFFECTS
from app.rulesets.sword_of_terra.state.settings import Settings
from app.rulesets.sword_of_terra.state.units import Facing, Unit

WEARS_ARMOR, COSTS_HULL = 8, 10
"""The only effects that change what the rest of a volley does."""


class Attack(NamedTuple):
    hits: Chances
    sides: int
    needs: int
    """To damage, before any Armor is worn away."""
    damage: int


class DamageOdds(NamedTuple):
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


Spread = dict[tuple[int, int, bool], float]
"""By the Hull Points lost, the Armor worn away, and whether there has been an effect."""


def attack(hits: Chances, to_damage: Roll, damage: int, target: Unit) -> Attack:
    each = min(1, damage) if target.is_wing else damage
    return Attack(hits, to_damage.sides, to_damage.needs or 0, each)


def of_attacks(
    attacks: Iterable[Attack], target: Unit, facing: Facing, settings: Settings
) -> DamageOdds:
    safe = target.hull_left if target.is_wing else target.threshold - target.hull_lost
    wears, breaks = (
        (not settings.reminder_for(n)) / len(EFFECTS) for n in (WEARS_ARMOR, COSTS_HULL)
    )
    return _on_hull(
        tuple(attacks), Hull(target.hull_left, safe, target.armor(facing), wears, breaks)
    )


@lru_cache(maxsize=2048)
def _on_hull(attacks: tuple[Attack, ...], hull: Hull) -> DamageOdds:
    spread = {(0, 0, False): 1.0}
    for each in (each for each in attacks if each.damage):
        spread = _after_attack(spread, each, hull)
    return DamageOdds(
        mean=sum(lost * chance for (lost, _, _), chance in spread.items()),
        damaged=sum(chance for (lost, _, _), chance in spread.items() if lost),
        effect=sum(chance for (_, _, effect), chance in spread.items() if effect),
        destroyed=sum(chance for (lost, _, _), chance in spread.items() if lost >= hull.left),
    )


def _after_attack(before: Spread, attack: Attack, hull: Hull) -> Spread:
    """All of its damage dice are rolled before any effect that it brings.

    The outcomes with most damaging hits go in first, so that each then takes just its own number.
    """
    wear = {worn for _, worn, _ in before}
    through = {worn: _through(attack.hits, attack.sides, attack.needs - worn) for worn in wear}
    after: Spread = {}
    for hits in reversed(range(max(map(len, through.values())))):
        after = _after_hit(after, attack.damage, hull)
        for wounds, chance in before.items():
            if hits < len(chances := through[wounds[1]]):
                after[wounds] += chance * chances[hits]
    return after


@lru_cache(maxsize=2048)
def _through(hits: Chances, sides: int, needs: int) -> Chances:
    die = tuple(int(face >= needs) for face in range(1, sides + 1))
    return exact.followed(hits, lambda count: exact.handful(die, (), count))


def _after_hit(before: Spread, damage: int, hull: Hull) -> Spread:
    after: Spread = defaultdict(float)
    for (lost, worn, effect), chance in before.items():
        lost += damage
        if lost >= hull.left or lost <= hull.safe:
            after[min(lost, hull.left), worn, effect] += chance
        else:
            after[lost, min(worn + 1, hull.armor), True] += chance * hull.wears
            after[lost + 1, worn, True] += chance * hull.breaks
            after[lost, worn, True] += chance * (1 - hull.wears - hull.breaks)
    return after
