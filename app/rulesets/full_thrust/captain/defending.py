"""Point defence. The app has shared out what costs little, and the captain weighs the rest."""

from collections.abc import Mapping

from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import done
from app.rulesets.full_thrust.captain import armament
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.combat import targeting
from app.rulesets.full_thrust.combat.batteries import (
    Battery,
    assigned,
    batteries_of,
    can_defend,
    quarry_of,
)
from app.rulesets.full_thrust.combat.defence_plan import BOARDER_THREAT, TURNS_OF_ATTACK
from app.rulesets.full_thrust.combat.point_defence import assignment
from app.rulesets.full_thrust.combat.threats import Threat, guard_objections, hindrance, threats_to
from app.rulesets.full_thrust.state.craft import Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.used import Guard

A_SHOT_KEPT = 1.2
"""In damage, what a one-shot defence is worth on a later turn."""


def _prevented(
    now: Situation, ship: Ship, guards: Mapping[str, Guard], battery: Battery, threat: Threat
) -> float:
    """In points, by one more shot, after all that its side has already assigned."""
    attacker, quarry, killed = threat.attacker, quarry_of(threat.attacker), 0.0
    for friend in now.friends:
        if guard := (guards if friend.id == ship.id else friend.used.guard).get(attacker.id):
            for each, shots in assigned(now.battle, friend, guard):
                killed += len(shots) * each.defence.dice * sum(each.kills.of(quarry)) / 6
    if isinstance(attacker, Salvo):
        sizes = (
            [attacker.strength] if attacker.strength else [n - attacker.short for n in range(1, 7)]
        )
        harm = attacker.record.threat
    elif isinstance(attacker, Group):
        sizes, harm = (
            [attacker.free_craft],
            attacker.threat * (1 if now.last_turn else TURNS_OF_ATTACK),
        )
    else:
        sizes, harm = [len(attacker.aboard)], BOARDER_THREAT
    faces = battery.kills.of(quarry)
    kills = sum(min(face, max(0, size - killed)) for face in faces for size in sizes)
    victims = [ship] if threat.own else threat.friends
    return kills / (6 * len(sizes)) * battery.defence.dice * harm * sum(map(now.per_box, victims))


def _given_up(now: Situation, ship: Ship, battery: Battery, key: str) -> float:
    """In points: the shot that it would have had at a ship."""
    if battery.defence.one_shot:
        return 0 if now.last_turn else A_SHOT_KEPT * now.per_box(ship)
    best = 0.0
    for foe in now.foes if key in targeting.usable_guns(ship) else ():
        bearing = targeting.known_bearing(now.battle, ship, foe, [key])
        if not targeting.hindrance(now.battle, ship, key, bearing):
            mean = armament.mean_of(now.battle, ship.systems[key], foe.cover, bearing.range or 0)
            best = max(best, mean * now.per_box(foe))
    return best


def defend(now: Situation, ship: Ship) -> Decision:
    """By tape it cannot tell what a gun would give up, so it leaves the app's plan alone."""
    battle, guards = now.battle, ship.used.guard
    found = threats_to(battle, ship) if can_defend(battle, ship) and ship.place else {}
    hostile = {key: each for key, each in found.items() if each.attacker.side != now.side}
    for battery in batteries_of(battle, ship) if hostile else ():
        able = [key for key, each in hostile.items() if not hindrance(battle, ship, battery, each)]
        for shot in battery.spare(guards.values()) if able else ():
            cost = _given_up(now, ship, battery, shot)
            gains = [(_prevented(now, ship, guards, battery, hostile[key]), key) for key in able]
            for gain, key in sorted(gains, reverse=True):
                more = battery.one_more(guards, key)
                if gain > cost and not any(guard_objections(battle, ship, more, found)):
                    guards = more
                    break
    if guards == ship.used.guard:
        return done(ship, "Each shot is already where it prevents most harm.")
    return Decision(assignment(ship, guards), "These save more as point defence than they give up.")
