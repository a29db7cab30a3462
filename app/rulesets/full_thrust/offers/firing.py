"""Offers of fire and of teleporting."""

from collections.abc import Iterator
from itertools import cycle, islice

from app.engine.battle.base import rules_of
from app.engine.core.model import kept_list
from app.engine.core.words import listed
from app.engine.ruleset import Offer
from app.engine.space import geometry
from app.rulesets.full_thrust.boarding import teleporters
from app.rulesets.full_thrust.combat import fire, measuring
from app.rulesets.full_thrust.offers.sampling import enemies_of, spread
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.records import ARCS
from app.rulesets.full_thrust.systems.registry import WEAPONS


def _bearings(battle: Battle, ship: Ship) -> list[fire.Bearing]:
    """The arc in which most weapons bear, in each range band that any of them reaches."""
    ready = ship.ready(*WEAPONS)
    arcs = [arc for arc in ARCS if arc != "A" or not fire.aft_is_blind(battle, ship)]
    arc = max(arcs, key=lambda arc: sum(arc in ship.systems[key].arcs for key in ready))
    bearing = [key for key in ready if arc in ship.systems[key].arcs]
    bands = fire.range_bands(ship, bearing) or {0.0: ""}
    return [fire.Bearing(far, arc) for far in bands] if bearing else []


@kept_list
def _aims(rules: Battle, ship: Ship) -> Iterator[tuple[fire.Bearing, list[str]]]:
    for bearing in spread(rules, ship, _bearings(rules, ship)):
        yield bearing, fire.bearing_guns(rules, ship, bearing)


@kept_list
def _volleys(rules: Battle, ship: Ship, *targets: Ship) -> Iterator[Offer]:
    for target, (bearing, guns) in zip(targets, cycle(_aims(rules, ship))):
        command = fire.Fire(unit=ship.id, target=target.id, range=bearing.range, arc=bearing.arc)
        if ship.place and target.place:
            command, bearing = (
                command.but(range=None, arc=None),
                fire.known_bearing(rules, ship, target),
            )
            guns = fire.bearing_guns(rules, ship, bearing)
        aimed = [key for key in guns if ship.systems[key].record.aimed]
        if len(guns) > len(aimed):
            label = (
                f"{ship} fires all at {target}, within {bearing.range:.3g} MU, arc {bearing.arc}"
            )
            yield Offer(label, "fire", ship.id, command)
        if aimed:
            shots = tuple(fire.Shot(weapon=key, system="drive") for key in aimed)
            names = listed(
                dict.fromkeys(f"{ship.systems[key].record.name.lower()}s" for key in aimed)
            )
            label = f"{ship} aims its {names} at the drive of {target}"
            yield Offer(label, "fire", ship.id, command.but(shots=shots))


def shots(battle: Battle, ship: Ship) -> Iterator[Offer]:
    if fire.can_fire(battle, ship):
        others = spread(battle, ship, enemies_of(battle, ship.side))
        targets = (each for each in others if not any(fire.target_objections(battle, ship, each)))
        if ship.place:
            targets = (each for each in measuring.nearest_first(ship, fire.targets(battle, ship)))
        yield from _volleys(rules_of(battle), ship, *islice(targets, 3))
    if (ready := tuple(ship.ready("teleporter"))) and battle.in_command(ship):
        others = [each for each in battle.in_sight() if each.id != ship.id]
        others = [
            s for s in others if geometry.within(ship.place, s.place, teleporters.TELEPORTER_REACH)
        ]
        others.sort(key=lambda each: each.side == ship.side)
        links = (s for s in others if not any(teleporters.link_objections(battle, ship, s)))
        for target in islice(links, 4):
            link = teleporters.Teleport(unit=ship.id, target=target.id, teleporters=ready)
            yield Offer(f"{ship} links its teleporters to {target}", "board", ship.id, link)
