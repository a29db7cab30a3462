"""A ship's fire and its teleporters."""

from collections.abc import Iterable, Iterator
from itertools import cycle

from app.engine.battle.steps import Take
from app.engine.core.commands import Offer
from app.engine.core.words import listed
from app.rulesets.full_thrust.boarding import teleporters
from app.rulesets.full_thrust.combat import fire, fire_control, targeting
from app.rulesets.full_thrust.offers.sampling import (
    spread,
)
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.attack import shrunk
from app.rulesets.full_thrust.systems.records import ARCS
from app.rulesets.full_thrust.systems.registry import CORE, SYSTEMS


def can_shoot(index: ShipIndex, ship: Ship) -> bool:
    if targeting.can_fire(index.battle, ship):
        near = index.enemies[ship.side].near(ship.place, targeting.farthest(ship))
        if any(targeting.targets(index.battle, ship, near)):
            return True
    return any(_links(index, ship))


def shots(index: ShipIndex, ship: Ship, take: Take) -> Iterator[Offer]:
    battle = index.battle
    if targeting.can_fire(battle, ship):
        bearings = cycle(spread(battle, ship, _bearings(battle, ship)))
        for target, bearing in zip(take(_targets(index, ship), 3), bearings, strict=False):
            yield from _volleys(battle, ship, target, bearing)
        for target in take(_targets(index, ship), 0):
            yield from _single_shots(battle, ship, target)
    for target in take(_links(index, ship), 4):
        ready = tuple(ship.ready("teleporter"))
        link = teleporters.Teleport(unit=ship.id, target=target.id, teleporters=ready)
        yield Offer(f"{ship} links its teleporters to {target}", "board", ship.id, link)


def _targets(index: ShipIndex, ship: Ship) -> Iterator[Ship]:
    enemies = index.enemies[ship.side]
    if ship.place:
        among: Iterable[Ship] = enemies.nearest_first(ship.place, targeting.farthest(ship))
    else:
        among = spread(index.battle, ship, enemies.markers)
    yield from targeting.targets(index.battle, ship, among)


def _links(index: ShipIndex, ship: Ship) -> Iterator[Ship]:
    """Enemies first."""
    sides = index.enemies[ship.side], index.friends[ship.side]
    near = (each for side in sides for each in side.near(ship.place, teleporters.TELEPORTER_REACH))
    return teleporters.links(index.battle, ship, near)


def _bearings(battle: Battle, ship: Ship) -> list[targeting.Bearing]:
    """The arc in which most weapons bear, in each range band that any of them reaches."""
    ready = targeting.usable_guns(ship)
    arcs = [arc for arc in ARCS if arc != "A" or not targeting.aft_is_blind(battle, ship)]
    arc = max(arcs, key=[arc for key in ready for arc in ship.systems[key].bears].count)
    bearing = [key for key in ready if arc in ship.systems[key].bears]
    bands = targeting.range_bands(ship, bearing) or {0.0: ""}
    return [targeting.Bearing(far, arc) for far in bands] if bearing else []


def _volleys(
    battle: Battle, ship: Ship, target: Ship, by_tape: targeting.Bearing
) -> Iterator[Offer]:
    command, bearing = (
        fire.Fire(unit=ship.id, target=target.id),
        by_tape._replace(stealth=target.stealth),
    )
    if ship.place and target.place:
        bearing = targeting.known_bearing(battle, ship, target)
    else:
        bearing = bearing._replace(range=shrunk(int(bearing.range or 0), bearing.stealth))
        command = command.but(range=bearing.range, arc=bearing.arc)
    guns = targeting.bearing_guns(battle, ship, bearing)
    aimed = [key for key in guns if fire_control.must_aim(ship.systems[key])]
    where = f"at {target}, within {bearing.range:.3g} MU, arc {bearing.arc}"
    if any(targeting.joins_fire_all(ship.systems[key]) for key in guns):
        yield Offer(f"{ship} fires all {where}", "fire", ship.id, command)
    if kept := [ship.systems[key].name for key in guns if targeting.in_reserve(ship.systems[key])]:
        named = tuple(fire.Shot(weapon=key) for key in guns if key not in aimed)
        label = f"{ship} fires all, with {listed(dict.fromkeys(kept))}, {where}"
        yield Offer(label, "fire", ship.id, command.but(shots=named))
    if aimed:
        at_drive = tuple(fire.Shot(weapon=key, system="drive") for key in aimed)
        names = listed(dict.fromkeys(f"{ship.systems[key].record.name.lower()}s" for key in aimed))
        label = f"{ship} aims its {names} at the drive of {target}"
        yield Offer(label, "fire", ship.id, command.but(shots=at_drive))


def _single_shots(battle: Battle, ship: Ship, target: Ship) -> Iterator[Offer]:
    """By tape, the range and the arc are left to be asked for."""
    for key in targeting.usable_guns(ship):
        gun, bearing = ship.systems[key], targeting.known_bearing(battle, ship, target, [key])
        if any(targeting.shot_objections(battle, ship, key, bearing)):
            continue
        marks = [] if fire_control.must_aim(gun) else [""]
        if fire_control.may_aim(ship, gun):
            marks += [kind for kind in (*SYSTEMS, "marine") if kind not in CORE]
        for mark in marks:
            shot = fire.Shot(weapon=key, system=mark)
            label = f"{ship} fires {gun.name} at {target}" + (f": {mark}" if mark else "")
            command = fire.Fire(unit=ship.id, target=target.id, shots=(shot,))
            yield Offer(label, "fire", ship.id, command)
