"""Where a group flies before ships move, and what it goes for afterwards."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.battle.plotting import Point
from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import done
from app.engine.captain.plane import spot, toward, where
from app.rulesets.full_thrust.captain import armament, boarders
from app.rulesets.full_thrust.captain.courses import point
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.combat.batteries import quarry_of
from app.rulesets.full_thrust.craft import escorts, fighters, flying, hangars, interception
from app.rulesets.full_thrust.craft.fighters import ATTACK_RANGE
from app.rulesets.full_thrust.craft.flying import SECONDARY_MOVE
from app.rulesets.full_thrust.craft.missile_fighters import REACH
from app.rulesets.full_thrust.odds import firepower
from app.rulesets.full_thrust.state.craft import Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship

A_CRAFT = 5
"""In points, with the harm that it would have gone on to do."""
A_BOARDER = 20
A_DASH = 0.8
"""What an attack counts for, if it takes a secondary move."""


class Prey(NamedTuple):
    value: float
    piece: Ship | Group | Salvo
    reason: str


def is_spent(group: Group) -> bool:
    return not group.aboard if group.is_shuttle else not group.endurance


def wants_to_land(now: Situation, group: Group) -> bool:
    """Only if there is time to fly again."""
    left = now.goals.rounds_left
    carrier = now.battle.units.get(group.carrier)
    useful = not group.is_shuttle or bool(carrier and carrier.people(now.side, "marine"))
    return is_spent(group) and useful and (left is None or left >= hangars.TURNS_TO_REARM)


def _kills(group: Group) -> float:
    return group.craft * sum(group.arms.dogfight.line()) / 6 * (1 if group.endurance else 0.25)


def _at_a_ship(now: Situation, group: Group, foe: Ship, with_it: int) -> Prey:
    """`with_it` is how many others share the ship's point defence."""
    lost = min(group.craft, armament.shot_down(foe, quarry_of(group)) / (1 + with_it))
    if group.is_shuttle:
        aboard = min(len(group.aboard), max(0.5, group.craft - lost))
        chance = boarders.holding_chance(now, foe, aboard)
        gain = chance - boarders.holding_chance(now, foe) + boarders.prospect(now, foe) / 10
        reason = boarders.why(foe, boarders.Party(gain, chance=chance), now.side)
        return Prey(2 * gain * now.worth(foe), foe, reason)
    die = firepower.of_a_die(group.attack, foe.cover, 0, now.battle.rolls_again)
    damage = min(max(group.craft / 4, group.craft - lost) * die, foe.hull_left + foe.armour_left)
    value = damage * now.per_box(foe) * boarders.spared(now, foe)
    risk = 0 if now.last_turn else lost * A_CRAFT * min(1, now.fear) / 2
    return Prey(value - risk, foe, f"{foe.name} is its best target: about {damage:.1f} damage.")


def _at_a_group(now: Situation, group: Group, enemy: Group) -> Prey:
    each = A_CRAFT * enemy.threat / 0.8 + A_BOARDER * len(enemy.aboard) / enemy.craft
    each = max(A_CRAFT / 2, each) * (0.3 if is_spent(enemy) and not enemy.target else 1)
    stopped = min(enemy.craft, _kills(group))
    if (victim := now.battle.units.get(enemy.target or "")) and victim.side == now.side:
        tied = min(enemy.free_craft, group.craft)
        stopped += tied * enemy.threat * now.per_box(victim) / each
    losses = min(group.craft, _kills(enemy)) * A_CRAFT / 2
    taken = sum(g.target == enemy.id for g in now.battle.groups.values())
    reason = f"It has the better of a dogfight with {enemy.name}."
    if victim:
        reason = f"It keeps {enemy.name} from {victim.name}."
    return Prey(stopped * each / (1 + taken) - losses, enemy, reason)


def _prey(now: Situation, group: Group, reach: float, moved: bool) -> Iterator[Prey]:
    battle, at = now.battle, where(group)
    mates = [g for g in battle.groups.values() if g.side == now.side and g.id != group.id]
    mates = [g for g in mates if battle.in_flight(g) and g.place and g.arms.attack]
    if group.is_shuttle or group.arms.attack:
        for foe in now.near(at, reach)[:8]:
            there = where(foe) if moved else now.expected(foe)
            near = (g for g in mates if g.activity == "done" and abs(where(g) - there) <= 6)
            with_it = len(battle.attackers(foe.id)) if moved else sum(1 for _ in near)
            yield _at_a_ship(now, group, foe, with_it)
    for enemy in () if group.is_shuttle else battle.groups.values():
        hostile = enemy.side != now.side and battle.in_flight(enemy) and enemy.place
        if hostile and abs(where(enemy) - at) <= reach:
            yield _at_a_group(now, group, enemy)
    for salvo in interception.quarries(battle, group) if moved else ():
        if (victim := battle.units.get(salvo.target or "")) and victim.side == now.side:
            roll = interception.roll_at(group, salvo)
            kills = min(interception.still_flying(salvo) / 2, roll.count * sum(roll.scores) / 6)
            value = kills * salvo.record.threat * now.per_box(victim)
            yield Prey(value, salvo, f"It guards {victim.name} against missiles.")


def _way_to(now: Situation, group: Group, goal: complex, most: int) -> Point:
    """On the table, and short of any body that is in the way."""
    place = point(toward(where(group), goal, most - 0.05)).place
    place = place if now.battle.settings.scrolling else now.battle.field.nearest_to(place)
    end = flying.as_far_as(now.battle, group, place, most)
    return Point(x=end.x, y=end.y)


def _flown(now: Situation, group: Group, goal: complex, reason: str) -> Decision:
    most = flying.allowance(now.battle, group)
    short = abs(goal - where(group)) - most - ATTACK_RANGE / 2
    dashes = group.type.robot and group.endurance > 1 and 0 < short < SECONDARY_MOVE
    to = _way_to(now, group, goal, most + SECONDARY_MOVE * dashes)
    command = flying.Fly(unit=group.id, to=to, secondary=dashes)
    return (
        done(group, "It has no way to go.")
        if now.known.objection(command)
        else Decision(command, reason)
    )


def fly(now: Situation, group: Group) -> Decision:
    at, most = where(group), flying.allowance(now.battle, group)
    ranked = []
    for value, piece, _ in () if is_spent(group) else _prey(now, group, 200, moved=False):
        goal = now.expected(piece) if isinstance(piece, Ship) else where(piece)
        turns = max(0, abs(goal - at) - most - ATTACK_RANGE / 2) / group.type.speed
        ranked.append((value / (1 + 2 * turns), goal, piece))
    value, goal, prey = max(ranked, key=lambda each: each[0], default=(0, at, group))
    if value > 0:
        if group.role.launches_salvo and not group.torpedoes_spent:
            goal = toward(goal, where(prey), REACH / 4)
        return _flown(now, group, goal, f"It makes for where {prey.name} is likely to be.")
    friends = [ship for ship in now.friends if ship.place and not ship.hidden]
    home = min(friends, key=lambda s: (s.id != group.carrier, abs(where(s) - at)), default=None)
    if not home:
        return done(group, "It has nowhere to go.")
    if not is_spent(group) and not any(escorts.objections(now.battle, group, home)):
        reason = f"It has no good target, so it guards {home.name}."
        if group.escorting == home.id:
            return done(group, reason)
        return Decision(escorts.Escort(unit=group.id, target=home.id), reason)
    why = "It is spent" if is_spent(group) else "It has no good target"
    return _flown(now, group, now.bound_for(home), f"{why}, so it goes back to {home.name}.")


def engage(now: Situation, group: Group) -> Decision:
    at, options = where(group), []
    dash = SECONDARY_MOVE if fighters.may_dash(group) else 0
    for value, piece, reason in (
        () if is_spent(group) else _prey(now, group, ATTACK_RANGE + dash, True)
    ):
        command = fighters.Engage(unit=group.id, target=piece.id)
        if not isinstance(piece, Salvo) and abs(where(piece) - at) > ATTACK_RANGE:
            to = _way_to(now, group, toward(where(piece), at, ATTACK_RANGE / 2), SECONDARY_MOVE)
            command, value = command.but(secondary=True, to=to), value * A_DASH
        options.append((value, command, reason))
    for value, command, reason in sorted(options, key=lambda each: -each[0]):
        if value > 0 and not now.known.objection(command):
            return Decision(command, reason)
    return _out_of_a_burst(now, group) or done(group, "Nothing in reach is worth its endurance.")


def _out_of_a_burst(now: Situation, group: Group) -> Decision | None:
    at = where(group)
    for salvo in now.battle.salvos.values() if fighters.may_dash(group) else ():
        burst = salvo.record.burst
        if burst and burst.sweeps and salvo.place and abs(at - spot(salvo.place)) <= burst.radius:
            away = (at - spot(salvo.place)) or 1
            to = _way_to(now, group, at + away / abs(away) * (burst.radius + 1), SECONDARY_MOVE)
            command = fighters.Engage(unit=group.id, secondary=True, to=to)
            if not now.known.objection(command):
                return Decision(command, "It gets out of the way of a burst.")
    return None
