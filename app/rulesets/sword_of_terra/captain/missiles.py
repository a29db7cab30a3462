"""When and at what to launch a salvo, and what one in flight is likely to do."""

import math

from app.engine.battle.terrain import in_the_way
from app.engine.captain.decisions import Decision
from app.engine.captain.plane import gap_to, toward, where
from app.engine.core.words import counted
from app.rulesets.sword_of_terra.captain import armament
from app.rulesets.sword_of_terra.captain.armament import SURVIVING, per_missile
from app.rulesets.sword_of_terra.captain.courses import Course, arc_of, at_rest
from app.rulesets.sword_of_terra.captain.situation import Situation, meets, nearest
from app.rulesets.sword_of_terra.combat import attacks, reach
from app.rulesets.sword_of_terra.odds import gun_odds
from app.rulesets.sword_of_terra.ordnance.salvos import MOVES_BEFORE_BURNOUT, Launch
from app.rulesets.sword_of_terra.state.units import FACING_OF, Salvo, Unit, Weapon

MOST_TARGETS = 8
LATER = 0.7
"""What a strike counts for, for each further round in which it can be shot at."""


def _each(salvo: Salvo, target: Unit) -> float:
    armor = target.armor(FACING_OF[salvo.arrived] if salvo.arrived else "side")
    return per_missile(salvo.power, salvo.damage, armor)


def inbound(now: Situation, target: Unit, arrived: bool = False) -> float:
    """The Hull Points that salvos should take from it."""
    aimed = (s for s in now.battle.salvos.values() if s.target == target.id)
    counted_in = (salvo for salvo in aimed if salvo.arrived or not arrived)
    unopposed = arrived and target.activity != "waiting"
    return sum(s.missiles * _each(s, target) for s in counted_in) * (1 if unopposed else SURVIVING)


def per_missile_stopped(now: Situation, salvo: Salvo) -> float:
    target = now.battle.units[salvo.target]
    if target.side != now.side or not (salvo.arrived or now.rounds_left):
        return 0
    points = _each(salvo, target) * now.per_hull(target, inbound(now, target) / SURVIVING)
    return points * max(0.8, now.fear) * (1 if salvo.arrived else LATER)


def harm_from(now: Situation, salvo: Salvo, target: Unit, end: Course) -> float:
    """In Hull Points, if its target ends its move there."""
    line, start = where(salvo) - end.at, where(salvo)
    if meets(now.bodies, start, toward(start, end.at, salvo.speed)):
        return 0
    if abs(line) <= salvo.speed:
        armor = armament.armor_round(target)[arc_of(line, end.bow)]
        return salvo.missiles * SURVIVING * per_missile(salvo.power, salvo.damage, armor)
    moves_left = min(MOVES_BEFORE_BURNOUT - salvo.moves, now.rounds_left + 1)
    if abs(line) > salvo.speed * moves_left:
        return 0
    return salvo.missiles * SURVIVING * _each(salvo, target) * LATER


def _flight(now: Situation, unit: Unit, weapon: Weapon, foe: Unit) -> tuple[float, int]:
    """The chance that it arrives, between a target that flees and one that comes on; and when."""
    moves, lies = min(MOVES_BEFORE_BURNOUT, now.rounds_left), at_rest(foe)
    for edge in now.ways_out(foe):
        moves = min(moves, int(gap_to(edge, now.corner, lies.at) / foe.thrust))
    line = lies.at - where(unit)
    spare, run = weapon.speed * moves - abs(line), foe.thrust * moves
    if not (moves and weapon.speed):
        return 0, 0
    away = (line / lies.bow).real / abs(line) if line else 0
    chance = min(1, max(0, 0.5 + (spare / run - away / 2))) if run else float(spare >= 0)
    return chance, max(1, math.ceil((abs(line) + foe.thrust * away / 2) / weapon.speed))


def _mean(now: Situation, weapon: Weapon, foe: Unit) -> float:
    """Salvos that come together share out the target's guns."""
    guns = (g for g in armament.weapons_of(now.battle, foe, False) if not g.weapon.is_launcher)
    stopped = sum(g.ready * gun_odds.chance(weapon.salvo_target - g.accuracy) for g in guns)
    together = 1 + sum(s.target == foe.id and not s.moves for s in now.battle.salvos.values())
    through = max(weapon.missiles / 4, weapon.missiles - 0.7 * stopped / together)
    mean = through * per_missile(weapon.power, weapon.damage, foe.armor_side)
    return min(mean, max(0.1, foe.hull_left + 1 - inbound(now, foe)))


def launch(now: Situation, unit: Unit) -> Decision | None:
    if not attacks.ready_launchers(unit):
        return None
    best, most = None, 0.0
    for foe in nearest([each for each in now.foes if not each.is_wing], where(unit))[:MOST_TARGETS]:
        if in_the_way(now.battle, unit.place, foe.place):
            continue
        for key in reach.launchers_at(unit, foe):
            weapon = unit.weapons[key]
            chance, moves = _flight(now, unit, weapon, foe)
            last_chances = unit.destroyed or weapon.salvos >= now.rounds_left * attacks.standing(
                unit, key
            )
            if not last_chances and (chance < now.nerve.least_chance or moves > 2):
                continue
            points = chance * _mean(now, weapon, foe) * now.per_hull(foe) * LATER**moves
            if points > most:
                reason = f"A salvo does most against {foe}, about {counted(moves, 'move')} away."
                best, most = (
                    Decision(Launch(unit=unit.id, weapon=key, target=foe.id), reason),
                    points,
                )
    return best
