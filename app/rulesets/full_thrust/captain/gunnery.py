"""A ship's fire: at whom, with what, and how its fire controls are shared out."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import done
from app.engine.captain.plane import where
from app.engine.captain.wording import a_chance
from app.rulesets.full_thrust.captain import armament, boarders
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.combat import fire, fire_control, targeting
from app.rulesets.full_thrust.combat.batteries import defence_of
from app.rulesets.full_thrust.odds import damage_odds
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.beam_dice import Cover
from app.rulesets.full_thrust.systems.registry import LAUNCHERS

MOST_TARGETS = 3
"""Only for the most promising are the exact odds worked out."""
NEAR_ITS_BEST = 0.6
"""The share of its best damage for which a weapon with few shots is fired."""
PICKING_OUT = 0.7
"""In damage, what the chance to destroy a chosen system adds to a shot."""
A_KILL, A_CHECK = 0.35, 0.08
"""As shares of a ship, what each adds to the damage that brings it about."""


class Volley(NamedTuple):
    target: Ship
    distance: float
    means: dict[str, float]
    """By weapon."""
    value: float
    """Of a point of damage."""

    @property
    def boxes(self) -> int:
        left = damage_odds.boxes_left(self.target)
        return left.hull + sum(left.layers)

    @property
    def promise(self) -> float:
        return self.value * min(sum(self.means.values()), self.boxes + 1)


def _is_worth_a_shot(now: Situation, ship: Ship, gun: System, mean: float, target: Ship) -> bool:
    if not gun.shots or now.last_turn or ship.hull_left <= ship.hull / 3:
        return True
    if (defence := defence_of(gun)) and defence.one_shot and _has_ordnance(now):
        return False
    spare = now.goals.rounds_left is not None and gun.shots_left > now.goals.rounds_left
    cover = Cover(speed=target.speed)
    best = max(armament.mean_of(now.battle, gun, cover, far) for far in (0, gun.reach))
    return spare or mean >= NEAR_ITS_BEST * best or mean >= target.hull_left


def _has_ordnance(now: Situation) -> bool:
    """Whether the enemy has anything for point defence to fire at."""
    groups = (g for g in now.battle.groups.values() if g.side != now.side and g.craft)
    return any(groups) or any(foe.working(kind) for foe in now.foes for kind in LAUNCHERS)


def _volleys(now: Situation, ship: Ship) -> Iterator[Volley]:
    battle = now.battle
    for target in now.near(where(ship), targeting.farthest(ship) + 1):
        doomed = damage_odds.boxes_left(target).hull <= 0
        if doomed or any(targeting.target_objections(battle, ship, target)):
            continue
        bearing, cover, means = targeting.known_bearing(battle, ship, target), target.cover, {}
        for key in targeting.bearing_guns(battle, ship, bearing):
            gun, distance = ship.systems[key], bearing.range or 0
            mean = armament.mean_of(battle, gun, cover, distance)
            if mean and _is_worth_a_shot(now, ship, gun, mean, target):
                aims = gun.attack and gun.attack.picks_out(distance, cover.stealth)
                means[key] = mean + (PICKING_OUT if aims else 0)
        if means and (value := now.per_box(target) * boarders.spared(now, target)):
            yield Volley(target, bearing.range or 0, means, value)


def _within_fire_controls(ship: Ship, volley: Volley) -> Volley:
    """With only one free, it serves the aimed weapons or the others, whichever do more."""
    guided = [key for key in volley.means if fire_control.needs_firecon(ship.systems[key])]
    aimed = [key for key in guided if fire_control.must_aim(ship.systems[key])]
    if fire_control.free_firecons(ship) > 1 or len(aimed) in (0, len(guided)):
        return volley
    plain = [key for key in guided if key not in aimed]
    dropped = min(aimed, plain, key=lambda keys: sum(volley.means[key] for key in keys))
    return volley._replace(means={k: mean for k, mean in volley.means.items() if k not in dropped})


def _mark(now: Situation, ship: Ship, target: Ship) -> str:
    """The kind of system that aimed weapons go for."""
    if target.id in now.goals.exits and target.thrust:
        return "drive"
    if len(target.working("firecon")) == 1:
        return "firecon"
    if len(target.working("screen")) == 1:
        return "screen"
    return "drive" if target.thrust else "firecon"


def _shots(now: Situation, ship: Ship, volley: Volley) -> tuple[fire.Shot, ...]:
    mark = _mark(now, ship, volley.target)
    return tuple(
        fire.Shot(weapon=key, system=mark if fire_control.must_aim(ship.systems[key]) else "")
        for key in volley.means
    )


def _still_to_come(now: Situation, ship: Ship, target: Ship) -> float:
    """The mean damage that friends who have yet to fire could add this turn."""
    total, cover = 0.0, target.cover
    for friend in now.friends_in_sight:
        waits = friend.activity == "waiting" and friend.id != ship.id and friend.place
        if waits and abs(where(friend) - where(target)) <= targeting.farthest(friend):
            bearing = targeting.known_bearing(now.battle, friend, target)
            guns = (friend.systems[k] for k in targeting.bearing_guns(now.battle, friend, bearing))
            total += sum(armament.mean_of(now.battle, g, cover, bearing.range or 0) for g in guns)
    return total


def _judged(now: Situation, ship: Ship, volley: Volley) -> tuple[float, str]:
    """Its value, and the reason for it. On the last turn only a kill scores."""
    target, mean = volley.target, sum(volley.means.values())
    shots = _shots(now, ship, volley)
    handfuls = damage_odds.handfuls_of(ship, shots, target, volley.distance, now.battle.rolls_again)
    odds = damage_odds.of_volley(handfuls, target)
    kill, check = (odds.destroyed, odds.threshold) if odds else (float(mean > volley.boxes), 0)
    to_come = _still_to_come(now, ship, target)
    together = min(1, (mean + to_come) / max(1, volley.boxes))
    value = volley.promise * (0.05 + together**2 if now.last_turn else 1 + together / 2)
    share = volley.value / now.per_box(target)
    for_a_check = 0 if now.last_turn else A_CHECK * check
    value += share * now.worth(target) * (A_KILL * kill + for_a_check)
    if now.is_lost_prize(target):
        return value, f"Destroying {target.name} would deny the enemy its prize."
    if kill >= 0.2:
        return value, f"It has {a_chance(kill)} of destroying {target.name}."
    if together >= 0.8 and to_come:
        return value, f"With its friends’ fire, it may finish {target.name} this turn."
    expected = odds.mean if odds else mean
    return value, f"{target.name} is its best target: about {expected:.1f} damage."


def _shared(ship: Ship, volley: Volley, others: list[Volley]) -> Volley:
    """With a fire control to spare, weapons that would be wasted are kept for a second target."""
    aimed = any(fire_control.must_aim(ship.systems[key]) for key in volley.means)
    if not others or fire_control.free_firecons(ship) < 2 + aimed:
        return volley
    second, means = others[0], dict(volley.means)
    shared = [key for key in means if key in second.means and not ship.systems[key].turret]
    for key in sorted(shared, key=lambda key: means[key] / second.means[key]):
        overkill = sum(means.values()) - means[key] >= 1.6 * volley.boxes + 1.5
        better = second.value * second.means[key] > 1.6 * volley.value * means[key]
        if len(means) > 1 and (overkill or better):
            del means[key]
    return volley._replace(means=means)


def shoot(now: Situation, ship: Ship) -> Decision:
    """Its guns come first, since a teleporter ends its fire."""
    found = _volleys(now, ship) if targeting.can_fire(now.battle, ship) else ()
    volleys = sorted((_within_fire_controls(ship, v) for v in found), key=lambda v: -v.promise)
    judged = [(*_judged(now, ship, volley), volley) for volley in volleys[:MOST_TARGETS]]
    for _, reason, whole in sorted(judged, key=lambda each: -each[0]):
        volley = _shared(ship, whole, [each for each in volleys if each is not whole])
        if volley.means != whole.means:
            reason = _judged(now, ship, volley)[1]
        command = fire.Fire(unit=ship.id, target=volley.target.id, shots=_shots(now, ship, volley))
        if not now.known.objection(command):
            return Decision(command, reason)
    for link in boarders.links(now, ship):
        if not now.known.objection(link.command):
            return link
    if now.battle.has_begun(ship):
        return done(ship, "It has nothing more that is worth firing.")
    return done(ship, "It has no shot worth taking: it spares prizes, and saves what can run out.")


def first_to_fire(now: Situation, ships: list[Ship]) -> Ship:
    """The one that stands to lose most fire by waiting."""

    def urgency(ship: Ship) -> float:
        nearest = next(iter(now.near(where(ship), targeting.farthest(ship))), None)
        gap = abs(where(nearest) - where(ship)) if nearest else 0
        guns = (ship.systems[key] for key in targeting.usable_guns(ship))
        mean = sum(armament.mean_of(now.battle, gun, Cover(), gap) for gun in guns)
        return mean / (ship.hull_left + ship.armour_left + 1) / (6 + gap)

    begun = [ship for ship in ships if now.battle.has_begun(ship)]
    return begun[0] if begun else max(ships, key=urgency) if ships[1:] else ships[0]
