"""Which of a ship's weapons can fire, and at what: range, and what bears (ft.arc)."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from app.engine.battle.terrain import sight_objections
from app.engine.core.words import listed
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.combat.fire_control import (
    free_firecons,
    must_aim,
    needs_firecon,
)
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.records import ARCS, Arc
from app.rulesets.full_thrust.systems.registry import WEAPONS

BEYOND = 999


class Bearing(NamedTuple):
    """The range and the arc may be None where they are unknown, or do not matter."""

    range: float | None
    arc: Arc | None
    stealth: int = 0
    """The target's, which shrinks every range band."""


def in_reserve(gun: System) -> bool:
    """It fires only when it is named: it runs out, goes by hand, or is there for defence."""
    return bool(gun.shots or gun.record.manual or not needs_firecon(gun))


def joins_fire_all(gun: System) -> bool:
    return not (in_reserve(gun) or must_aim(gun))


def reach(weapon: System, stealth: int = 0) -> float:
    attack = weapon.attack
    return attack.farthest(weapon.rating, stealth) if attack else inf


def ready_guns(ship: Ship) -> list[str]:
    guns = ((key, ship.systems[key]) for key in ship.ready(*WEAPONS))
    return [key for key, gun in guns if gun.is_weapon and gun.turret not in ship.used.systems]


def is_futile(battle: Battle, gun: System, target: Ship) -> bool:
    """Anyone can see that it could do that ship no harm."""
    attack = gun.attack
    return bool(attack and attack.only_bare and battle.sheets == "open" and not target.cover.bare)


def usable_guns(ship: Ship) -> list[str]:
    """With no fire control free, only those that need none."""
    ready = ready_guns(ship)
    return (
        ready if free_firecons(ship) else [k for k in ready if not needs_firecon(ship.systems[k])]
    )


def can_fire(battle: Battle, ship: Ship) -> bool:
    return not ship.used.teleported and battle.may_attack(ship) and bool(usable_guns(ship))


def farthest(ship: Ship) -> float:
    return max((reach(ship.systems[key]) for key in usable_guns(ship)), default=0)


def targets(battle: Battle, ship: Ship, among: Iterable[Ship] | None = None) -> Iterator[Ship]:
    """Of the ships in sight. By tape, any enemy may turn out to be in range."""
    usable = usable_guns(ship)
    for each in battle.in_sight() if among is None else among:
        if any(target_objections(battle, ship, each)):
            continue
        guns = usable
        if ship.place:
            guns = bearing_guns(battle, ship, known_bearing(battle, ship, each))
        if not all(is_futile(battle, ship.systems[key], each) for key in guns):
            yield each


def known_bearing(battle: Battle, ship: Ship, target: Ship, guns: Sequence[str] = ()) -> Bearing:
    """By the map. On the line between two arcs, it is in the one where more of the guns bear."""
    if not ((guns_at := ship.gun_place) and target.place):
        return Bearing(None, None, target.stealth)
    arcs, distance = measuring.arcs_to(guns_at, target.place), measuring.gap(ship, target)

    def firing(arc: Arc) -> int:
        bearing = bearing_guns(battle, ship, Bearing(distance, arc, target.stealth))
        return sum(key in guns or not guns for key in bearing)

    return Bearing(distance, max(arcs, key=firing) if arcs[1:] else arcs[0], target.stealth)


def target_objections(battle: Battle, ship: Ship, target: Ship) -> Iterator[str]:
    if target.side == ship.side:
        yield f"{target} is on the same side."
    elif not battle.on_table(target):
        yield f"{target} is {'destroyed' if target.destroyed else 'out of the game'}."
    elif target.id in ship.used.targets:
        yield f"{ship} has already fired at {target}: all its fire at one target is one attack."
    elif battle.terrain:
        yield from sight_objections(battle, ship, target)


def aft_is_blind(battle: Battle, ship: Ship) -> bool:
    return battle.settings.blinds_aft(ship.used.thrust)


def range_bands(ship: Ship, guns: Sequence[str], stealth: int = 0) -> dict[float, str]:
    """The far edge of each band in which these weapons do the same, with its name."""
    fitted = [ship.systems[key] for key in guns]
    spans = (attack.edges(gun.rating, stealth) for gun in fitted if (attack := gun.attack))
    edges = sorted({float(min(edge, ship.fire_limit)) for span in spans for edge in span})
    bands = {far: f"{near:g}–{far:g}" for near, far in zip([0, *edges], edges, strict=False)}
    if edges and any(gun.record.manual for gun in fitted):
        bands[BEYOND] = f"Over {edges[-1]:g}"
    return bands


def arc_matters(battle: Battle, ship: Ship, guns: Sequence[str]) -> bool:
    return aft_is_blind(battle, ship) or any(ship.systems[key].bears != ARCS for key in guns)


def hindrance(battle: Battle, ship: Ship, key: str, bearing: Bearing) -> str:
    """Why a weapon cannot fire, as it would follow the weapon's name. Blank if it can."""
    gun = ship.systems[key]
    if not gun.working:
        return "is spent" if gun.spent else "is knocked out"
    if key in ship.used.systems:
        return "has already fired this turn"
    if gun.turret in ship.used.systems:
        return "is in a turret that has had its one target"
    if (bearing.range or 0) > ship.fire_limit:
        return f"fires only to {ship.fire_limit:g} MU, unless its ship is ordered to go active"
    if (bearing.range or 0) > (far := reach(gun, bearing.stealth)):
        return f"reaches only {far:g} MU{' against that stealth' if bearing.stealth else ''}"
    if bearing.arc and bearing.arc not in gun.bears:
        return f"bears only {listed(gun.bears)}, not {bearing.arc}"
    if bearing.arc == "A" and aft_is_blind(battle, ship):
        thrust = " on a turn when it used thrust" if battle.settings.aft_fire == "coasting" else ""
        return f"cannot fire through the aft arc{thrust}"
    return ""


def shot_objections(battle: Battle, ship: Ship, key: str, bearing: Bearing) -> Iterator[str]:
    if why := hindrance(battle, ship, key, bearing):
        yield f"{ship.systems[key].name} {why}."


def bearing_guns(battle: Battle, ship: Ship, bearing: Bearing) -> list[str]:
    return [key for key in usable_guns(ship) if not hindrance(battle, ship, key, bearing)]
