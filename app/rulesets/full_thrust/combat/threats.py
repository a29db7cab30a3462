"""What a ship's point defence may fire at (ft.pds), and what is wrong with an assignment."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from app.engine.battle.terrain import sight_objections
from app.engine.core.input_types import quoted
from app.engine.core.refusals import Gone
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.combat.batteries import (
    Battery,
    assigned,
    batteries_of,
    can_defend,
    has_advanced,
    quarry_of,
)
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Attacker, BoardingParty, Group, Salvo, victims
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.used import Guard
from app.rulesets.full_thrust.systems.defence import COVER_RANGE, Pool
from app.rulesets.full_thrust.systems.records import ARCS, Arc

POOL_NOUNS: dict[Pool, str] = {"pds": "point-defence system", "beams": "class 1 beam"}


class Threat(NamedTuple):
    attacker: Attacker
    own: bool
    """It is bound for the ship itself."""
    friends: tuple[Ship, ...] = ()
    """Or for these, the nearest first. With none, it is a group that is passing by."""
    gap: float = 0
    """To that friend or group. By tape it is measured only when the guns fire."""


def closing(battle: Battle) -> list[Attacker]:
    """All that is bound for ships, but groups that a dogfight has wholly tied up."""
    groups = (g for g in battle.groups.values() if g.target in battle.units and g.free_craft)
    salvos = (each for each in battle.salvos.values() if victims(each))
    return [*salvos, *filter(battle.in_flight, groups), *battle.parties.values()]


def passing(battle: Battle) -> list[Group]:
    """The unengaged groups, which in Continuum an ADFC can pick out."""
    if battle.settings.edition != "continuum":
        return []
    engaged = {each.target for each in battle.groups.values()}
    flying = filter(battle.in_flight, battle.groups.values())
    return [each for each in flying if not (each.target or each.id in engaged)]


def adfcs(battle: Battle, ship: Ship) -> int:
    """In Continuum they are no use in a turn when the ship launches or lands fighters."""
    number = 0 if ship.charging else len(ship.working("adfc"))
    if number and battle.settings.edition == "continuum":
        launched = (g for g in battle.groups.values() if g.launched_in == battle.round)
        if ship.used.recovering or any(each.carrier == ship.id for each in launched):
            return 0
    return number


def arcs_of(battle: Battle, ship: Ship, attacker: Attacker) -> list[Arc]:
    """Those of the ship's arcs that it is in, or none if only the table can say."""
    if isinstance(attacker, Salvo) and attacker.arcs and attacker.target == ship.id:
        return [*attacker.arcs]
    marker = battle.units.get(attacker.source) if isinstance(attacker, BoardingParty) else attacker
    return measuring.arcs_from(ship, marker.place) if ship.place and marker and marker.place else []


def hindrance(battle: Battle, ship: Ship, battery: Battery, threat: Threat) -> str:
    """Why that battery cannot fire at it, if it cannot."""
    attacker, covers = threat.attacker, battery.defence.covers
    if not battery.kills.of(quarry_of(attacker)):
        return f"{battery.name} cannot fire at the {attacker}."
    if not threat.own:
        if covers == "nobody" and battery.defence.pool:
            return "Class 1 beams defend only their own ship."
        if covers == "nobody":
            return f"{battery.name} defends only its own ship."
        if (covers == "by_adfc" or not threat.friends) and not adfcs(battle, ship):
            return f"{battery.name} needs an ADFC to fire at {attacker}."
        if threat.gap > battery.defence.reach:
            return f"{battery.name} reaches only {battery.defence.reach} MU."
        covered = threat.friends[0] if threat.friends else attacker
        if blocked := next(sight_objections(battle, ship, covered), ""):
            return blocked
    arcs = arcs_of(battle, ship, attacker) if battery.arcs != ARCS else []
    if arcs and not set(arcs) & set(battery.arcs):
        return f"{battery.name} bears only {listed(battery.arcs)}, and {attacker} is {arcs[0]}."
    return ""


def threat_to(battle: Battle, ship: Ship, attacker: Attacker) -> Threat:
    if ship.id in (bound_for := victims(attacker)):
        return Threat(attacker, own=True)
    ships = (battle.units[key] for key in bound_for if key in battle.units)
    friends = (s for s in ships if s.side == ship.side and battle.on_table(s) and not s.hidden)
    near = tuple(measuring.nearest_first(ship, friends))
    return Threat(attacker, False, near, measuring.gap(ship, near[0] if near else attacker) or 0)


def threats_to(battle: Battle, ship: Ship) -> dict[str, Threat]:
    """What some battery of the ship's could fire at, by id. Its own attackers come first."""
    coming, loose = closing(battle), passing(battle)
    if not ((coming or loose) and can_defend(battle, ship)):
        return {}
    found = [Threat(each, own=True) for each in coming if ship.id in victims(each)]
    batteries, adfc = batteries_of(battle, ship), adfcs(battle, ship)
    if batteries and (adfc or any(each.defence.covers == "unaided" for each in batteries)):
        hostile = (each for each in coming if each.side != ship.side or not each.target)
        others = (threat_to(battle, ship, each) for each in hostile)
        found += [each for each in others if each.friends]
        found += [threat_to(battle, ship, g) for g in loose if adfc and g.side != ship.side]
    return {
        threat.attacker.id: threat
        for threat in found
        if not all(hindrance(battle, ship, battery, threat) for battery in batteries)
    }


def guard_objections(
    battle: Battle, ship: Ship, guards: Mapping[str, Guard], threats: Mapping[str, Threat]
) -> Iterator[str]:
    if unknown := [key for key in guards if key not in threats]:
        raise Gone(f"{ship} has no attacker {quoted(unknown[0])} that it could fire at.")
    batteries = batteries_of(battle, ship)
    for pool, noun in POOL_NOUNS.items():
        wanted = sum(each.by_pool[pool] for each in guards.values())
        if wanted > (ready := sum(len(each.shots) for each in batteries if each.id == pool)):
            yield f"{ship} has {counted(ready, noun)}, not {wanted}."
    shots, aided = Counter[str](), []
    for key, guard in guards.items():
        threat = threats[key]
        for battery, keys in assigned(battle, ship, guard):
            yield from filter(None, [hindrance(battle, ship, battery, threat)])
            if not battery.defence.pool:
                shots.update(keys * (battery.defence.shots if threat.gap > COVER_RANGE else 1))
            if not threat.own and (battery.defence.covers == "by_adfc" or not threat.friends):
                aided.append(threat)
    for battery in batteries:
        if any(shots[key] > battery.shots.count(key) for key in battery.shots):
            yield f"{ship} has no {battery.name} to spare."
    adfc = adfcs(battle, ship)
    if aided and _adfcs_needed(aided) > adfc and not (adfc and has_advanced(ship, "adfc")):
        yield f"{ship} has {adfc} ADFC, and each covers one friend."


def _adfcs_needed(aided: list[Threat]) -> int:
    """A burst can be fired at for any one of the friends in it."""
    covered: set[str] = set()
    for threat in sorted(aided, key=lambda each: len(each.friends)):
        marks = [each.id for each in threat.friends] or [threat.attacker.id]
        if covered.isdisjoint(marks):
            covered.add(marks[0])
    return len(covered)
