"""A unit's attacks. Each passes the very checks that its rule makes."""

from collections.abc import Iterable, Iterator
from itertools import chain
from zlib import crc32

from app.engine.battle.steps import Take
from app.engine.battle.terrain import in_the_way
from app.engine.core.commands import Offer
from app.engine.core.words import counted
from app.rulesets.sword_of_terra.boarding import parties, transfers
from app.rulesets.sword_of_terra.combat import attacks, fire, reach
from app.rulesets.sword_of_terra.combat.fire import Bearing, Fire, Mode, Shot
from app.rulesets.sword_of_terra.combat.reach import Enemies, TargetIndex
from app.rulesets.sword_of_terra.ordnance.salvos import Launch
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import ARCS, Salvo, Unit

NEAREST = 6
"""On the map, how many enemies are tried for a unit's offers."""

Targets = Iterable[Unit | Salvo]


def attack_actions(index: TargetIndex, unit: Unit, take: Take) -> Iterable[Offer]:
    """At most 11 are offered, to leave room for "done"."""
    return take(_attacks(index, unit, take), 11)


def _attacks(index: TargetIndex, unit: Unit, take: Take) -> Iterator[Offer]:
    """By tape, parties from several ships and marines for a friend are listed but not offered."""
    if not attacks.may_attack(unit):
        return
    battle, enemies = index.battle, index.enemies[unit.side]
    # Each unit starts from a different enemy, and from another each round.
    first = (crc32(unit.id.encode()) + battle.round) % (len(enemies.units.markers) or 1)
    if unit.place:
        near = enemies.units.nearest_first(unit.place, first=first)
        seen = (each for each in near if not in_the_way(battle, unit.place, each.place))
        units = list(take(seen, NEAREST))
        to_board: Iterable[Unit] = units
    else:
        units = enemies.units.markers[first:] + enemies.units.markers[:first]
        open_to = (s for s in enemies.easiest_to_board if not any(parties.boarded_objections(s)))
        to_board = take(open_to, 2)
    ships = take((each for each in units if not each.is_wing), NEAREST if unit.place else 1)
    yield from take(_volleys(battle, unit, _salvos(battle, enemies, unit)), 1)
    yield from take(_volleys(battle, unit, units), 3)
    yield from take(_shots(battle, unit, take(units, 1), "spread", "focused"), 2)
    yield from take(_launches(unit, ships), 1)
    yield from take(_boardings(battle, unit, to_board, take), 4)
    yield from take(_joint_boardings(battle, unit, units), 1 if unit.place else 0)
    yield from take(_transfers(battle, unit), 1 if unit.place else 0)
    yield from take(_shots(battle, unit, units, "each"), 0)
    salvos = _salvos(battle, enemies, unit)
    yield from take(_shots(battle, unit, salvos, "each", "spread", "focused"), 0)


def _salvos(battle: Battle, enemies: Enemies, unit: Unit) -> Iterator[Salvo]:
    """Those that are aimed at it come first."""
    farthest = max((unit.weapons[gun].range for gun in attacks.ready_guns(unit)), default=0)
    others = (each for each in enemies.salvos.near(unit.place, farthest) if each.target != unit.id)
    found = chain(enemies.salvos_by_target.get(unit.id, ()), others)
    yield from (each for each in found if not in_the_way(battle, unit.place, each.place))


def _best_bearing(battle: Battle, unit: Unit, target: Unit | Salvo) -> Bearing | None:
    """Where the most guns would bear on it, if any would."""
    known = fire.known_bearing(unit, target)
    guns = [shot.weapon for shot in fire.bearing_shots(battle, unit, target, known)]
    if not guns or known.arc:
        return known if guns else None
    arcs = {gun: attacks.arcs_of(unit, gun) for gun in guns}
    arc = max(ARCS, key=[arc for each in arcs.values() for arc in each].count)
    ranges = [unit.weapons[gun].range for gun in guns if arc in arcs[gun]]
    return Bearing(min(ranges), arc) if ranges else None


def _fire(unit: Unit, target: Unit | Salvo, bearing: Bearing, *shots: Shot) -> Fire:
    """It gives the bearing only where the map does not."""
    distance, arc = (None, None) if unit.place and target.place else bearing[:2]
    return Fire(unit=unit.id, target=target.id, shots=shots, range=distance, arc=arc)


def _volleys(battle: Battle, unit: Unit, targets: Targets) -> Iterator[Offer]:
    for target in targets if attacks.ready_guns(unit) else ():
        if bearing := _best_bearing(battle, unit, target):
            label = f"{unit} fires all at {target}, within {bearing.range:.3g}″ {bearing.arc}"
            yield Offer(label, "fire", unit.id, _fire(unit, target, bearing))


def _shots(battle: Battle, unit: Unit, targets: Targets, *modes: Mode) -> Iterator[Offer]:
    """One weapon or battery at a time."""
    for target in targets:
        for gun in attacks.ready_guns(unit):
            weapon, known = unit.weapons[gun], fire.known_bearing(unit, target, [gun])
            bearing = known if known.arc else Bearing(weapon.range, weapon.arcs[0])
            for shot in (Shot(weapon=gun, mode=mode) for mode in modes):
                if not any(fire.shot_objections(battle, unit, shot, target, bearing)):
                    label = f"{unit} fires {weapon.name}, {shot.mode}, at {target}"
                    yield Offer(label, "fire", unit.id, _fire(unit, target, bearing, shot))


def _launches(unit: Unit, targets: Iterable[Unit]) -> Iterator[Offer]:
    for target in targets:
        for launcher in reach.launchers_at(unit, target):
            arc = None if unit.place and target.place else attacks.arcs_of(unit, launcher)[0]
            command = Launch(unit=unit.id, weapon=launcher, target=target.id, arc=arc)
            label = f"{unit} launches a salvo at {target}"
            yield Offer(f"{label}, {arc}" if arc else label, "launch", unit.id, command)


def _boardings(battle: Battle, unit: Unit, targets: Iterable[Unit], take: Take) -> Iterator[Offer]:
    """The largest party first."""
    for target in (each for each in targets if reach.can_board(unit, each)):
        for marines in take(range(_all_of(unit), 0, -1), 1):
            for command in parties.ways_to_board(battle, unit, target, marines):
                if not any(parties.party_objections(battle, unit, target, command)):
                    aim = " ".join(filter(None, [command.mission, command.objective]))
                    label = f"{unit} boards {target} with {counted(marines, 'marine')}"
                    yield Offer(f"{label}: {aim}" if aim else label, "board", unit.id, command)


def _all_of(unit: Unit) -> int:
    return min(unit.free_marines, parties.LARGEST_PARTY)


def _joint_boardings(battle: Battle, unit: Unit, targets: Iterable[Unit]) -> Iterator[Offer]:
    """Every marine of its own seat that could go."""
    for target in (each for each in targets if reach.can_board(unit, each)):
        own = [ally for ally in parties.could_join(battle, unit, target) if ally.seat == unit.seat]
        allies = own[: parties.MOST_JOINING]
        joined = tuple(parties.Contingent(unit=each.id, marines=_all_of(each)) for each in allies)
        ways = parties.ways_to_board(battle, unit, target, _all_of(unit), joined) if joined else ()
        for command in ways:
            if not any(parties.party_objections(battle, unit, target, command)):
                label = f"{unit} boards {target} with {command.particulars}"
                yield Offer(label, "board", unit.id, command)


def _transfers(battle: Battle, unit: Unit) -> Iterator[Offer]:
    for friend in transfers.friends_of(battle, unit):
        for marines in dict.fromkeys((1, _all_of(unit))):
            label = f"{unit} sends {counted(marines, 'marine')} to {friend}"
            yield Offer(label, "board", unit.id, transfers.transfer(unit, friend, marines))
