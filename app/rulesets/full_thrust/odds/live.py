"""The odds that a game's page shows. Each is None unless the viewer may read all that it uses."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from app.engine.core.position import Viewer
from app.engine.odds import exact
from app.engine.odds.exact import Chances
from app.engine.odds.live import MOST_DICE, Prospect, may_read, prospect
from app.rulesets.full_thrust.combat import dust, measuring, point_defence
from app.rulesets.full_thrust.combat.batteries import defence_rolls
from app.rulesets.full_thrust.combat.defence_plan import rolls_against_only
from app.rulesets.full_thrust.combat.fire import Fire
from app.rulesets.full_thrust.craft import fighters
from app.rulesets.full_thrust.odds import crossing_odds, damage_odds
from app.rulesets.full_thrust.odds.crossing_odds import Way
from app.rulesets.full_thrust.odds.damage_odds import DamageOdds
from app.rulesets.full_thrust.ordnance.bursts import bands_out
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Attacker, BoardingParty, Group, Salvo, victims
from app.rulesets.full_thrust.state.settings import Settings
from app.rulesets.full_thrust.state.ships import Ship

USUAL_POINT_DEFENCE = range(5)


class Arrival(NamedTuple):
    """What gets past point defence."""

    left: Prospect
    aboard: Prospect | None = None
    damage: DamageOdds | None = None


class Dogfight(NamedTuple):
    kills: float
    losses: float | None
    """None where the viewer may not know how much endurance the enemy has left."""


def volley(battle: Battle, viewer: Viewer, command: Fire) -> DamageOdds | None:
    ship, target = battle.unit(command.unit), battle.unit(command.target)
    if not all(may_read(battle, viewer, each.side, each.hidden) for each in (ship, target)):
        return None
    distance, rerolls = command.range or 0, battle.settings.rerolls
    cloud = dust.by_the_map(battle, ship, target) if command.cloud is None else command.cloud
    handfuls = damage_odds.handfuls_of(ship, command.shots, target, distance, rerolls, bool(cloud))
    odds = damage_odds.of_volley(handfuls, target)
    return DamageOdds(*(each * dust.CHANCE_TO_LOCK_ON for each in odds)) if odds and cloud else odds


@lru_cache(maxsize=256)
def gauntlet(settings: Settings, way: Way, bfs: int) -> dict[int, Prospect]:
    """For one salvo or party, by the point defence that it may meet, so it needs no sheet."""
    craft = crossing_odds.stand_in(way)
    return {n: prospect(crossing_odds.landed(craft, bfs, n, settings)) for n in USUAL_POINT_DEFENCE}


@lru_cache(maxsize=256)
def warheads(settings: Settings, ordnance: str, strength: int | None) -> dict[int, Prospect]:
    """As `gauntlet`, for the missiles or the strength that will be left."""
    salvo = crossing_odds.NO_ONES_SALVO.but(ordnance=ordnance, strength=strength)
    return {n: prospect(crossing_odds.past_pds(settings, salvo, 0, n)) for n in USUAL_POINT_DEFENCE}


def shuttling(battle: Battle, viewer: Viewer, group: Group, bfs: int) -> dict[int, Prospect] | None:
    """As `gauntlet`, for a group that is being loaded. It may be heavy, or short of craft."""
    carrier = battle.unit(group.carrier)
    if not may_read(battle, viewer, group.side, carrier.hidden):
        return None
    return {
        n: prospect(crossing_odds.landed(group, bfs, n, battle.settings))
        for n in USUAL_POINT_DEFENCE
    }


def _damage(battle: Battle, salvo: Salvo, left: Chances, target: Ship) -> DamageOdds | None:
    """A burst that fades needs the map to say how far off the ship is."""
    record, attack = salvo.record, salvo.record.attack_in(battle.settings.edition)
    assert attack
    if record.burst and record.burst.fades and not salvo.target:
        if (gap := measuring.gap(salvo, target)) is None:
            return None
        left = crossing_odds.left_after(left, (exact.certainly(bands_out(gap)),))
    dice = exact.followed(left, lambda number: exact.certainly(number * record.dice_each))
    return damage_odds.of_arrivals(attack, dice, target)


def _arrival(
    battle: Battle, attacker: Attacker, left: Chances, target: Ship, knows_attacker: bool
) -> Arrival:
    arrival = Arrival(prospect(left))
    if isinstance(attacker, Salvo) and attacker.record.attack:
        return arrival._replace(damage=_damage(battle, attacker, left, target))
    if isinstance(attacker, Group) and not attacker.is_shuttle:
        rerolls = battle.settings.rerolls
        damage = damage_odds.of_arrivals(attacker.attack, left, target, rerolls, attacker.in_dust)
        return arrival._replace(damage=damage)
    if knows_attacker:
        return arrival._replace(aboard=prospect(exact.capped(left, len(attacker.aboard))))
    return arrival


def after_point_defence(
    battle: Battle,
    viewer: Viewer,
    attacker: Attacker,
    among: Iterable[Ship] | None = None,
    victim: Ship | None = None,
) -> Arrival | None:
    """As its victim's side has now assigned it, with escorts taken to be in range.

    `among` saves searching every ship in sight for those that fire at it. A burst has several
    victims, and a passing group has none, so they need a ship to be named.
    """
    target = victim or battle.unit(attacker.target or "")
    knows = may_read(battle, viewer, attacker.side)
    uncounted = isinstance(attacker, BoardingParty) and not knows
    if uncounted or not may_read(battle, viewer, target.side, target.hidden):
        return None
    ships = battle.in_sight() if among is None else among
    guards = (s for s in ships if attacker.id in s.used.guard and s.side == target.side)
    rolls = [
        r for s in guards for r in defence_rolls(battle, s, attacker, s.used.guard[attacker.id])
    ]
    if isinstance(attacker, Salvo):
        theirs = point_defence.craft_at_a_bolt(battle, attacker)
        rolls += (each for each in theirs if battle.groups[each.unit].side == target.side)
    if sum(roll.count for roll in rolls) > MOST_DICE:
        return None
    left = crossing_odds.getting_through(attacker, len(attacker.aboard), rolls)
    if target.id not in victims(attacker):
        return Arrival(prospect(left))
    return _arrival(battle, attacker, left, target, knows)


def engagement(
    battle: Battle, viewer: Viewer, group_id: str, target_id: str
) -> Arrival | Dogfight | None:
    group = battle.group(group_id)
    if not may_read(battle, viewer, group.side) or group.craft > MOST_DICE:
        return None
    if enemy := battle.groups.get(target_id):
        fight = _dogfight(battle, group, enemy) if enemy.craft <= MOST_DICE else None
        return (
            fight if may_read(battle, viewer, enemy.side) else fight and fight._replace(losses=None)
        )
    ship = battle.unit(target_id)
    if ship.side == group.side or not may_read(battle, viewer, ship.side, ship.hidden):
        return None
    if (cloud := dust.by_the_map(battle, group, ship)) is not None:
        group = group.but(in_dust=cloud)
    foes = (each for each in battle.groups.values() if each.target == group.id)
    group = group.but(tied=group.tied + sum(each.craft for each in foes))
    rolls = rolls_against_only(battle, ship, group.but(target=ship.id))
    if sum(roll.count for roll in rolls) > MOST_DICE:
        return None
    return _arrival(battle, group, crossing_odds.getting_through(group, 0, rolls), ship, True)


def _dogfight(battle: Battle, group: Group, enemy: Group) -> Dogfight:
    """If the enemy turns on this group, and no other."""
    ours = group.but(strength=group.craft, in_combat=True)
    theirs = enemy.but(strength=enemy.craft, in_combat=enemy.in_combat or enemy.endurance > 0)
    kills, losses = (
        exact.mean(exact.capped(exact.scores(roll.as_played(battle.rolls_again)), most))
        for roll, most in (
            (fighters.dogfight_roll(ours, theirs), theirs.craft),
            (fighters.dogfight_roll(theirs, ours), ours.craft),
        )
    )
    return Dogfight(kills, losses)
