"""The mean of one attack (terra.fire, terra.battery), from bare numbers. Effects are left out."""

from functools import lru_cache

from app.engine.odds import exact
from app.rulesets.sword_of_terra.combat.fire import Mode

SIDES = 10
MOST_DICE = 40
"""Any more are reckoned as this many."""


def chance(needs: int) -> float:
    return min(1.0, max(0.0, (SIDES + 1 - needs) / SIDES))


@lru_cache(maxsize=8192)
def mean_loss(dice: int, to_hit: int, to_damage: int, damage: int, left: int) -> float:
    """Of Hull Points, craft or missiles, where only `left` are there to lose."""
    through = chance(to_hit) * chance(to_damage)
    hits = exact.total([(1 - through, through)] * min(dice, MOST_DICE))
    return sum(min(left, count * damage) * each for count, each in enumerate(hits))


@lru_cache(maxsize=8192)
def best_way(
    guns: int, battery: bool, to_hit: int, to_damage: int, damage: int, left: int
) -> tuple[float, Mode]:
    ways: list[tuple[float, Mode]] = [(mean_loss(guns, to_hit, to_damage, damage, left), "each")]
    if battery:
        ways.append((mean_loss(1, to_hit - guns + 1, to_damage, damage, left), "spread"))
        ways.append((mean_loss(1, to_hit, to_damage - guns + 1, damage, left), "focused"))
    return max(ways, key=lambda way: round(way[0], 9))
