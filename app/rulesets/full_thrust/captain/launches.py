"""Where to put ordnance, against where each enemy could go, and whether to launch it at all."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from app.engine.captain.decisions import Decision
from app.engine.captain.plane import toward, where
from app.engine.core.commands import Command
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.captain import armament, boarders
from app.rulesets.full_thrust.captain.courses import point
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.craft import missile_fighters
from app.rulesets.full_thrust.odds import firepower
from app.rulesets.full_thrust.ordnance import named_targets, salvos
from app.rulesets.full_thrust.ordnance.record import Ordnance
from app.rulesets.full_thrust.state.craft import Group, ordnance_for, ordnance_in
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System

MOST_FOES = 5
LIVES_LOST = 0.3
"""As a share of their ship, the cost of boarders who find a ship that they cannot take."""
SURE = 0.9
"""The share of its radius within which an enemy's likely moves count as caught."""


class Aim(NamedTuple):
    value: float
    chance: float
    """That it finds an enemy that it is meant for."""
    at: complex
    target: Ship


def _endangers_friends(now: Situation, kind: Ordnance, at: complex) -> bool:
    if not kind.burst:
        return False
    reach = kind.burst.radius + kind.homing_range / 2 + 0.5
    own = (s for s in now.battle.units.values() if s.side == now.side and now.battle.on_table(s))
    places = [now.bound_for(ship) for ship in own if ship.place]
    flying = (g for g in now.battle.groups.values() if g.side == now.side and g.flying and g.craft)
    pieces = [*flying, *(s for s in now.battle.salvos.values() if s.side == now.side and s.homes)]
    places += [where(each) for each in pieces if each.place and kind.burst.sweeps]
    return any(abs(place - at) <= reach for place in places)


def aims(
    now: Situation, start: complex, reach: float, kind: Ordnance, worth: Callable[[Ship], float]
) -> list[Aim]:
    """The best first. What homes finds one ship, the nearest, and a burst takes in them all."""
    near = [foe for foe in now.near(start, reach + 30) if now.moves(foe)]
    near = [foe for foe in near if abs(now.expected(foe) - start) <= reach + 8][:MOST_FOES]
    foes = [
        (foe, worth(foe), SURE * armament.catch_radius(now.battle, kind, foe), now.moves(foe))
        for foe in near
    ]
    marks = [now.expected(foe) for foe in near]
    marks += [(one + other) / 2 for n, one in enumerate(marks) for other in marks[:n]]
    marks += [(pose.at + now.expected(foe)) / 2 for foe in near for pose, _ in now.moves(foe)]
    found = []
    for at in dict.fromkeys(toward(start, mark, reach - 0.05) for mark in marks):
        caught = []
        for foe, value, radius, moves in foes:
            gaps = [(gap, p) for pose, p in moves if (gap := abs(pose.at - at)) <= radius]
            if chance := sum(p for _, p in gaps):
                caught.append((sum(gap * p for gap, p in gaps) / chance, chance, value, foe))
        total, missed, useful, shares = 0.0, 1.0, 0.0, []
        for gap, chance, value, foe in sorted(caught, key=lambda each: each[0]):
            share = chance * (missed if kind.homing_range else 1) * value * (1 - gap / 100)
            if value > 0:
                useful += chance * missed
            total, missed = total + share, missed * (1 - chance)
            shares.append((share, foe))
        if total > 0:
            found.append(Aim(total, useful, at, max(shares, key=lambda each: each[0])[1]))
    return sorted(found, key=lambda aim: -aim.value)


def _harm(now: Situation, kind: Ordnance, number: float, each: float, foe: Ship) -> float:
    """In points. Point defence is shared with the salvos that are already on their way there."""
    ours = (s for s in now.battle.salvos.values() if s.side == now.side and s.place)
    others = sum(abs(where(salvo) - now.expected(foe)) <= 6 for salvo in ours)
    through = max(number / 5, number - armament.shot_down(foe, kind.quarry) / (1 + others))
    damage = min(through * each, foe.hull_left + foe.armour_left)
    spared = boarders.spared(now, foe)
    return damage * now.per_box(foe) * (spared or -1)


def _least_chance(now: Situation, ship: Ship, load: System) -> float:
    """It is less choosy when it cannot run out before the game ends, or may not live to."""
    left, shots = now.goals.rounds_left, max(1, load.loads)
    if now.last_turn:
        return 0.05
    if load.record.salvos == "recharges_and_launches" or ship.hull_left <= ship.hull / 2:
        return now.nerve.least_chance * 0.6
    return now.nerve.least_chance * (0.6 if left is not None and shots > left else 1)


def _why(aim: Aim) -> str:
    chance = min(aim.chance, 0.95)
    return f"It aims where {aim.target.name} may go: about {chance:.0%} to find a ship."


def _at_ships(now: Situation, ship: Ship, key: str) -> Iterator[tuple[float, Command, str]]:
    pod = ship.systems[key]
    kind = ordnance_in(pod)
    assert kind.to_hit
    for foe in named_targets.targets(now.battle, ship, pod):
        gap = abs(where(foe) - where(ship))
        hits = firepower.at_range(kind.to_hit, 0, foe.cover, gap, False)
        if hits / kind.to_hit.dice_at(0, gap) > _least_chance(now, ship, pod):
            value = _harm(now, kind, hits, armament.of_a_warhead(now.battle, pod, foe.cover), foe)
            command = salvos.Launch(unit=ship.id, weapon=key, target=foe.id)
            yield value, command, f"{foe.name} is near enough for about {hits:.1f} hits."


def _at_points(
    now: Situation, ship: Ship, key: str, store: str
) -> Iterator[tuple[float, Command, str]]:
    load, parties = ship.systems[store], {}
    kind = ordnance_in(load)

    def worth(foe: Ship) -> float:
        if not load.boarding:
            each = armament.of_a_warhead(now.battle, load, foe.cover)
            return _harm(now, kind, armament.warheads(load), each, foe)
        lost = armament.shot_down(foe, kind.quarry) / 2
        parties[foe.id] = boarders.best_party(
            now, ship, foe, BFS_IN_A_SALVO, boarders.LOCKING_ON, lost
        )
        return parties[foe.id].gain or -LIVES_LOST * now.worth(ship)

    least = _least_chance(now, ship, load)
    for aim in aims(now, where(ship), salvos.reach_of(ship, store), kind, worth):
        at = point(aim.at)
        if aim.chance < least or not salvos.can_aim(now.battle, ship, key, store, at):
            continue
        if _endangers_friends(now, kind, aim.at):
            continue
        command, reason = salvos.Launch(unit=ship.id, weapon=key, magazine=store, aim=at), _why(aim)
        if party := parties.get(aim.target.id):
            command = command.but(marines=party.marines, crew=party.crew)
            reason = boarders.why(aim.target, party, now.side)
        yield aim.value, command, reason
        return


def launch(now: Situation, ship: Ship) -> Decision | None:
    """Its best, if any is worth making."""
    if now.battle.means_not_to_launch(ship):
        return None
    found: list[tuple[float, Command, str]] = []
    for key, store in salvos.loaded_launchers(now.battle, ship):
        if ordnance_in(ship.systems[store]).to_hit:
            found += _at_ships(now, ship, key)
        else:
            found += _at_points(now, ship, key, store)
    value, command, reason = max(found, key=lambda each: each[0], default=(0, None, ""))
    return Decision(command, reason) if command and value > 0 else None


def launch_from(now: Situation, group: Group) -> Decision | None:
    kind, start = ordnance_for(boarding=False), where(group)
    number = armament.MEAN_LOCK_ON * group.craft / group.type.size

    def worth(foe: Ship) -> float:
        return _harm(now, kind, number, kind.threat, foe)

    for aim in aims(now, start, missile_fighters.REACH, kind, worth):
        if now.in_sight(start, aim.at) and (aim.chance >= now.nerve.least_chance or now.last_turn):
            return Decision(
                missile_fighters.LaunchMissiles(unit=group.id, aim=point(aim.at)), _why(aim)
            )
    return None
