"""All that one ship can fire at another, outside any game: what bears, and its exact odds."""

from typing import NamedTuple

from app.engine.core.position import Seat
from app.engine.core.refusals import Malformed
from app.rulesets.full_thrust.combat import fire_control, targeting
from app.rulesets.full_thrust.combat.volleys import Shot
from app.rulesets.full_thrust.odds import damage_odds, landings
from app.rulesets.full_thrust.odds.damage_odds import Losses
from app.rulesets.full_thrust.shipyard.documents import FleetShip, launch
from app.rulesets.full_thrust.state.battle import Battle, Side
from app.rulesets.full_thrust.state.settings import Settings
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.records import Arc, Edition
from app.rulesets.full_thrust.systems.registry import LAUNCHERS

EFFORT = landings.Effort(floor=1e-12, steps=10_000_000)
MOST_DICE = 200


class Broadside(NamedTuple):
    fired: list[str]
    """The names of its weapons, each with the setting that it was given."""
    left_out: list[str]
    """Those that bear, but have no odds here."""
    losses: Losses


def _face_to_face(edition: Edition, *listed: FleetShip) -> Battle:
    sides = {key: Side(id=key, name=key, colour=n) for n, key in enumerate("ab")}
    seats = {key: Seat(id=key, name=key, side=key) for key in sides}
    battle = Battle(sides=sides, seats=seats, settings=Settings(edition=edition))
    for seat, ship in zip(seats.values(), listed, strict=True):
        battle = launch(battle, ship, seat, seat.id)
    return battle


def _at_its_best(ship: Ship, target: Ship, distance: float, arc: Arc) -> Ship:
    """Turrets face the target, stealth gives way to range, and what is unset takes what suits."""

    def mean(key: str, variant: str) -> float:
        tried = ship.with_system(key, variant=variant)
        if distance > targeting.reach(tried.systems[key], target.stealth):
            return -1
        handfuls = damage_odds.handfuls_of(tried, [Shot(weapon=key)], target, distance, True)
        return sum(map(landings.mean_damage, handfuls))

    for key, system in ship.systems.items():
        if system.unset:
            means = {variant: mean(key, variant) for variant in system.record.settings}
            ship = ship.with_system(key, variant=max(means, key=means.__getitem__))
        elif system.is_turret and system.working and arc in system.arcs:
            ship = ship.with_system(key, facing=arc)
    return ship.with_turrets_trained().but(used=ship.used.but(active=True))


def broadside(
    attacker: FleetShip, victim: FleetShip, distance: float, arc: Arc, edition: Edition, speed: int
) -> Broadside:
    """The victim is as new. Weapons land in the order in which Fire all rolls them."""
    battle = _face_to_face(edition, attacker, victim.but(damage=None))
    target = battle.unit("b").but(speed=speed)
    ship = _at_its_best(battle.unit("a").in_edition(edition), target, distance, arc)
    keys = targeting.bearing_guns(battle, ship, targeting.Bearing(distance, arc, target.stealth))
    guns = {
        k: ship.systems[k] for k in keys if not targeting.is_futile(battle, ship.systems[k], target)
    }
    shots = [Shot(weapon=k) for k, gun in guns.items() if gun.attack and not gun.attack.disrupts]
    if fire_control.firecons_for(ship, shots) > fire_control.free_firecons(ship):
        shots = [shot for shot in shots if not fire_control.must_aim(guns[shot.weapon])]
    handfuls = damage_odds.handfuls_of(ship, shots, target, distance, rerolls=True)
    if (dice := sum(len(each.dice) - 1 for each in handfuls)) > MOST_DICE:
        raise Malformed(f"That attack has {dice} dice, and the most is {MOST_DICE}.")
    if (losses := damage_odds.losses(handfuls, damage_odds.boxes_left(target), EFFORT)) is None:
        raise Malformed("That attack can land on that armour in too many ways to work out exactly.")
    fired = [shot.weapon for shot in shots]
    launchers = (key for key in ship.ready(*LAUNCHERS) if arc in ship.systems[key].bears)
    others = (ship.systems[key].name for key in (*guns, *launchers) if key not in fired)
    return Broadside([guns[key].name for key in fired], list(others), losses)
