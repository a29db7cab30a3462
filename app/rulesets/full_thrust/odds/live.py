"""The odds that a game's page shows. Each is None unless the viewer may read all that it uses."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from app.engine.core.position import Viewer
from app.engine.odds import exact
from app.engine.odds.exact import Chances
from app.engine.odds.live import MOST_DICE, Prospect, may_read, prospect
from app.rulesets.full_thrust.combat import point_defence
from app.rulesets.full_thrust.combat.fire import Fire
from app.rulesets.full_thrust.craft import fighters
from app.rulesets.full_thrust.odds import crossing_odds, damage_odds
from app.rulesets.full_thrust.odds.crossing_odds import Way
from app.rulesets.full_thrust.odds.damage_odds import DamageOdds
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Attacker, BoardingParty, Group, Salvo
from app.rulesets.full_thrust.state.ships import Guard, Ship

USUAL_POINT_DEFENCE = range(5)


class Arrival(NamedTuple):
    """What gets past point defence."""

    left: Prospect
    aboard: Prospect | None = None
    toll: DamageOdds | None = None


class Dogfight(NamedTuple):
    kills: float
    losses: float | None
    """None where the viewer may not know how much endurance the enemy has left."""


def volley(battle: Battle, viewer: Viewer, command: Fire) -> DamageOdds | None:
    ship, target = battle.unit(command.unit), battle.unit(command.target)
    if not all(may_read(battle, viewer, each.side, each.hidden) for each in (ship, target)):
        return None
    distance, rerolls = command.range or 0, battle.settings.rerolls
    handfuls = damage_odds.handfuls_of(ship, command.shots, target, distance, rerolls)
    return damage_odds.of_volley(handfuls, target)


@cache
def gauntlet(way: Way, bfs: int) -> dict[int, Prospect]:
    """By the point defence that they may meet, so it needs no sheet."""
    return {n: prospect(crossing_odds.delivered(way, bfs, n, 0)) for n in USUAL_POINT_DEFENCE}


def shuttling(battle: Battle, viewer: Viewer, group: Group, bfs: int) -> dict[int, Prospect] | None:
    """As `gauntlet`, for a group that is being loaded. It may be heavy, or short of craft."""
    carrier = battle.unit(group.carrier)
    if not may_read(battle, viewer, group.side, carrier.hidden):
        return None
    return {n: prospect(crossing_odds.landed(group, bfs, n)) for n in USUAL_POINT_DEFENCE}


def _arrival(attacker: Attacker, left: Chances, target: Ship, knows_attacker: bool) -> Arrival:
    arrival = Arrival(prospect(left))
    if isinstance(attacker, Salvo) and (attack := attacker.record.attack):
        return arrival._replace(toll=damage_odds.of_arrivals(attack, left, target))
    if isinstance(attacker, Group) and not attacker.is_shuttle:
        return arrival._replace(toll=damage_odds.of_arrivals(attacker.attack, left, target))
    if knows_attacker:
        return arrival._replace(aboard=prospect(exact.capped(left, len(attacker.aboard))))
    return arrival


def after_point_defence(
    battle: Battle, viewer: Viewer, attacker: Attacker, among: Iterable[Ship] | None = None
) -> Arrival | None:
    """As it is now assigned, with escorts taken to be in range.

    `among` saves searching every ship in sight for those that fire at it.
    """
    target = battle.unit(attacker.target or "")
    knows = may_read(battle, viewer, attacker.side)
    uncounted = isinstance(attacker, BoardingParty) and not knows
    if uncounted or not may_read(battle, viewer, target.side, target.hidden):
        return None
    ships = battle.in_sight() if among is None else among
    guards = (s for s in ships if attacker.id in s.used.guard and s.side == target.side)
    rolls = [
        r
        for s in guards
        for r in point_defence.defence_rolls(s, attacker, s.used.guard[attacker.id])
    ]
    if sum(roll.count for roll in rolls) > MOST_DICE:
        return None
    left = crossing_odds.getting_through(attacker, len(attacker.aboard), rolls)
    return _arrival(attacker, left, target, knows)


def engagement(
    battle: Battle, viewer: Viewer, group_id: str, target_id: str
) -> Arrival | Dogfight | None:
    group = battle.group(group_id)
    if not may_read(battle, viewer, group.side) or group.craft > MOST_DICE:
        return None
    if enemy := battle.groups.get(target_id):
        fight = _dogfight(group, enemy) if enemy.craft <= MOST_DICE else None
        return (
            fight if may_read(battle, viewer, enemy.side) else fight and fight._replace(losses=None)
        )
    ship = battle.unit(target_id)
    if ship.side == group.side or not may_read(battle, viewer, ship.side, ship.hidden):
        return None
    foes = (each for each in battle.groups.values() if each.target == group.id)
    group = group.but(tied=group.tied + sum(each.craft for each in foes))
    return (_undefended if battle.adrift(ship) else _defended)(group, ship)


def _defended(group: Group, ship: Ship) -> Arrival | None:
    """With all the ship's point-defence systems firing at this group."""
    if (pds := len(point_defence.defenders(ship, "pds"))) > MOST_DICE:
        return None
    rolls = point_defence.defence_rolls(ship, group, Guard(pds=pds))
    return _arrival(group, crossing_odds.getting_through(group, 0, rolls), ship, True)


def _undefended(group: Group, ship: Ship) -> Arrival | None:
    return _arrival(group, exact.certainly(group.free_craft), ship, True)


def _dogfight(group: Group, enemy: Group) -> Dogfight:
    """If the enemy turns on this group, and no other."""
    ours = group.but(strength=group.craft, in_combat=True)
    theirs = enemy.but(strength=enemy.craft, in_combat=enemy.in_combat or enemy.endurance > 0)
    kills, losses = (
        exact.mean(exact.capped(exact.scores(fighters.dogfight_roll(one, other)), other.craft))
        for one, other in ((ours, theirs), (theirs, ours))
    )
    return Dogfight(kills, losses)
