"""What a ship can do to another from each arc and range, read from its systems' records."""

from collections.abc import Iterator, Sequence
from operator import add

from app.rulesets.full_thrust.combat.batteries import defence_of
from app.rulesets.full_thrust.odds import firepower
from app.rulesets.full_thrust.odds.firepower import FARTHEST
from app.rulesets.full_thrust.ordnance import salvos
from app.rulesets.full_thrust.ordnance.homing import VECTOR_HOMING_RANGE
from app.rulesets.full_thrust.ordnance.record import Ordnance
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import ordnance_in
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.attack import shrunk
from app.rulesets.full_thrust.systems.beam_dice import Cover
from app.rulesets.full_thrust.systems.defence import Quarry
from app.rulesets.full_thrust.systems.records import ARCS, Arc

Means = Sequence[float]
"""Mean damage, for each whole number of MU."""
Table = list[Means]
"""For each arc, clockwise from the bow."""

NOTHING: Means = (0.0,) * (FARTHEST + 1)
MEAN_LOCK_ON = 3.5
ONE_SHOT = 0.5
"""What such a weapon counts for in choosing where to be."""
ORDNANCE = 0.25
"""Likewise a launcher, since much misses or is shot down."""


def warheads(load: System) -> float:
    """How many set out from one launch, or lock on."""
    return salvos.strength_of(load) or MEAN_LOCK_ON


def of_a_warhead(battle: Battle, load: System, cover: Cover) -> float:
    kind = ordnance_in(load)
    attack = kind.attack_in(battle.settings.edition)
    return kind.dice_each * firepower.of_a_die(attack, cover) if attack else 0


def catch_radius(battle: Battle, kind: Ordnance, ship: Ship) -> float:
    """How near to its aim point that ship has to be. It is 0 for what is fired at a named ship."""
    if kind.homing_range:
        return shrunk(VECTOR_HOMING_RANGE if ship.vector else kind.homing_range, ship.stealth)
    return kind.burst.reach(battle.settings.edition, ship.vector) if kind.burst else 0


def shot_down(ship: Ship, quarry: Quarry) -> float:
    """The mean kills of its point defence, with half of what has another use."""
    kills = 0.0
    for system in ship.systems.values():
        if system.working and (defence := defence_of(system)):
            mean = sum(defence.kills.of(quarry)) / 6 * defence.dice * defence.shots
            kills += mean / 2 if defence.worth else mean
    return kills


def _weapons(battle: Battle, ship: Ship, cover: Cover) -> Iterator[tuple[Sequence[Arc], Means]]:
    guided = bool(ship.working("firecon"))
    for key, system in ship.systems.items():
        if not system.working:
            continue
        if (attack := system.attack) and (guided or not attack.fire_control):
            means: Means = firepower.by_range(attack, system.rating, cover, battle.rolls_again)
            turret = ship.systems.get(system.turret)
            arcs = turret.arcs if turret and turret.working else system.bears
            yield arcs, [ONE_SHOT * each for each in means] if system.shots == 1 else means
        elif guided and "launches" in system.record.salvos:
            for store in salvos.stores(ship, key)[:1]:
                load, reach = ship.systems[store], salvos.reach_of(ship, store)
                mean = ORDNANCE * warheads(load) * of_a_warhead(battle, load, cover)
                yield system.bears, [mean if far <= reach else 0.0 for far in range(FARTHEST + 1)]


def table_of(battle: Battle, ship: Ship, cover: Cover) -> Table:
    table = [NOTHING] * len(ARCS)
    for arcs, means in _weapons(battle, ship, cover):
        for arc in map(ARCS.index, arcs):
            table[arc] = means if table[arc] is NOTHING else [*map(add, table[arc], means)]
    if battle.settings.blinds_aft(used_thrust=True):
        table[ARCS.index("A")] = NOTHING
    return table


def best_of(table: Table) -> list[float]:
    """By range, in whichever arc is best."""
    return [*map(max, *table)]


def mean_of(battle: Battle, gun: System, cover: Cover, distance: float) -> float:
    attack = gun.attack
    if not attack:
        return 0
    return firepower.at_range(attack, gun.rating, cover, distance, battle.rolls_again)


def is_armed(ship: Ship) -> bool:
    """It has a gun that works, or could be made to."""
    guns = (each for each in ship.systems.values() if each.attack and not each.spent)
    return any(gun.working or gun.repairable for gun in guns)
