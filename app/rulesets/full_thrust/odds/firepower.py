"""The mean damage of an attack, exactly, as a table by range."""

from functools import lru_cache

from app.engine.odds import exact
from app.rulesets.full_thrust.odds import landings
from app.rulesets.full_thrust.systems.attack import Attack, Throw
from app.rulesets.full_thrust.systems.beam_dice import Cover

FARTHEST = 72
"""In MU, where a table ends."""


@lru_cache(maxsize=1024)
def _of_one_die(throw: Throw) -> float:
    return landings.mean_damage(landings.Handful(throw, exact.certainly(1)))


@lru_cache(maxsize=4096)
def of_a_die(attack: Attack, cover: Cover, distance: float = 0, rerolls: bool = True) -> float:
    """A hit that disrupts, and does no damage, counts as 1."""
    throw = attack.against(cover, distance, rerolls)
    return _of_one_die(throw._replace(damage=(1,)) if attack.disrupts else throw)


def at_range(attack: Attack, rating: int, cover: Cover, distance: float, rerolls: bool) -> float:
    edge = next((far for far in attack.edges(rating, cover.stealth) if distance <= far), None)
    if edge is None:
        return 0
    cover = cover if attack.by_speed else cover._replace(speed=0)
    return attack.dice_at(rating, edge, cover.stealth) * of_a_die(attack, cover, edge, rerolls)


def by_range(attack: Attack, rating: int, cover: Cover, rerolls: bool) -> tuple[float, ...]:
    """For each whole number of MU, from 0."""
    return _by_range(attack, rating, cover if attack.by_speed else cover._replace(speed=0), rerolls)


@lru_cache(maxsize=2048)
def _by_range(attack: Attack, rating: int, cover: Cover, rerolls: bool) -> tuple[float, ...]:
    means: list[float] = []
    for edge in attack.edges(rating, cover.stealth):
        means += [at_range(attack, rating, cover, edge, rerolls)] * (int(edge) + 1 - len(means))
    return tuple((means + [0.0] * FARTHEST)[: FARTHEST + 1])
