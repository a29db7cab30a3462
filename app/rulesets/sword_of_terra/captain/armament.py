"""What one unit's weapons would do to another, read from their numbers alone."""

from typing import NamedTuple

from app.rulesets.sword_of_terra.combat import attacks, fire
from app.rulesets.sword_of_terra.combat.fire import CLOUD, Mode
from app.rulesets.sword_of_terra.combat.measuring import CLOCKWISE
from app.rulesets.sword_of_terra.odds import gun_odds
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import FACING_OF, Salvo, Unit, Weapon

SURVIVING = 0.5
"""The share of a salvo that it expects to get past the guns, until it has a target in mind."""
USEFUL_FLIGHT = 1.5
"""In a salvo's moves, the range that a launcher is reckoned to have."""


class Gun(NamedTuple):
    key: str
    weapon: Weapon
    ready: int
    battery: bool
    accuracy: int
    bears: tuple[bool, ...]
    """By arc, clockwise from the bow."""

    def at(self, target: Unit | Salvo, armor: int, cloud: bool = False) -> tuple[float, Mode]:
        """The mean loss, and the way of firing that gives it."""
        to_hit = target.target_number - self.accuracy - CLOUD.amount * cloud
        if isinstance(target, Salvo):
            return gun_odds.best_way(self.ready, self.battery, to_hit, 1, 1, target.missiles)
        damage = min(1, self.weapon.damage) if target.is_wing else self.weapon.damage
        to_damage = armor - self.weapon.power
        return gun_odds.best_way(
            self.ready, self.battery, to_hit, to_damage, damage, target.hull_left
        )


class Threat(NamedTuple):
    """One weapon against one target, in points."""

    range: float
    bears: tuple[bool, ...]
    clear: tuple[float, ...]
    """By the target's arc that it strikes."""
    clouded: tuple[float, ...]


def weapons_of(battle: Battle, unit: Unit, lapses: bool = True) -> list[Gun]:
    """Those that are ready. Without `lapses`, as if this round's damage effects were over."""
    if lapses and not attacks.may_attack(unit):
        return []
    bonus = unit.accuracy + unit.pending.accuracy - lapses * unit.this_round.count("accuracy")
    found = []
    for key, weapon in unit.weapons.items():
        if ready := attacks.ready(unit, key):
            whole = fire.is_battery(battle, unit, key) and ready == attacks.standing(unit, key)
            bears = tuple(map(attacks.arcs_of(unit, key).__contains__, CLOCKWISE))
            found.append(Gun(key, weapon, ready, whole, weapon.accuracy + bonus, bears))
    return found


def guns_of(battle: Battle, unit: Unit) -> list[Gun]:
    return [gun for gun in weapons_of(battle, unit) if not gun.weapon.is_launcher]


def armor_round(unit: Unit) -> tuple[int, ...]:
    return tuple(unit.armor(FACING_OF[arc]) for arc in CLOCKWISE)


def per_missile(power: int, damage: int, armor: int) -> float:
    return gun_odds.chance(armor - power) * damage


def threats(guns: list[Gun], target: Unit, per_hull: float, clouds: bool) -> list[Threat]:
    found, armors = [], armor_round(target)
    for gun in guns:
        weapon = gun.weapon
        if weapon.is_launcher:
            missiles = 0 if target.is_wing else gun.ready * weapon.missiles * SURVIVING
            mean = missiles * per_missile(weapon.power, weapon.damage, target.armor_side)
            points = (min(mean, target.hull_left) * per_hull,) * len(armors)
            found.append(Threat(weapon.speed * USEFUL_FLIGHT, gun.bears, points, points))
        else:
            clear = tuple([gun.at(target, armor)[0] * per_hull for armor in armors])
            dim = tuple(gun.at(target, a, True)[0] * per_hull for a in armors) if clouds else clear
            found.append(Threat(weapon.range, gun.bears, clear, dim))
    return found
