"""A ship's whole order: its course, its hangars, its shroud and stealth, and its turrets."""

from cmath import phase
from math import ceil, inf

from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import done
from app.engine.captain.plane import where
from app.engine.core.words import counted
from app.rulesets.full_thrust.captain import armament, launches, running, sorties
from app.rulesets.full_thrust.captain.courses import STRAIGHT_ON
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.captain.steering import ARCS_IN_A_RADIAN, Course, Steering
from app.rulesets.full_thrust.combat import targeting
from app.rulesets.full_thrust.movement import mounts, notation, stance
from app.rulesets.full_thrust.movement.orders import GiveOrder
from app.rulesets.full_thrust.state.arcs import mirrored
from app.rulesets.full_thrust.state.ships import PASSIVE_REACH, Ship
from app.rulesets.full_thrust.systems.records import ARCS

AS_GOOD = 0.005
"""As a share of the ship. It picks among moves that are this near its best, to be less obvious."""
JUMP_TURNS = 2
ROOM_TO_JUMP = 8
"""In MU, a little more than that within which a jump is dangerous."""


def order(now: Situation, ship: Ship) -> Decision:
    if ship.jumping or not now.battle.in_command(ship):
        return done(ship, "It cannot change its course.")
    steering = Steering(now, ship)
    if leaving := _leaving(now, steering):
        return leaving
    found = steering.courses()
    good = [each for each in found if each.score >= found[0].score - AS_GOOD * now.worth(ship)]
    straight = next(each for each in found if each.helm == STRAIGHT_ON)
    best = now.known.pick(good, ship.id)
    if (work := sorties.hangar_work(now, ship)) and straight.score + work.gain >= best.score:
        command = _written(steering, straight).but(launch=work.launch, recover=work.recover)
        if not now.known.objection(command):
            return Decision(command, work.reason)
    command, reason = _written(steering, best), _why(steering, best, straight)
    if _should_shroud(steering, best):
        return Decision(command.but(shroud=True), "Its shroud saves more than its guns would do.")
    return Decision(command, reason)


def _written(steering: Steering, course: Course) -> GiveOrder:
    ship, text = steering.ship, notation.helm(steering.handling.order(course.helm))
    active = "active" in stance.open_to(ship) and (
        course.exchange.dealt > 1.5 * steering.exchange(course.end, limit=PASSIVE_REACH).dealt
    )
    return GiveOrder(unit=ship.id, order=text, active=active, mounts=_turrets(steering, course))


def _turrets(steering: Steering, course: Course) -> dict[str, str]:
    """Each faces the arc in which its target is likeliest to be."""
    turrets = [(key, each) for key, each in mounts.movable(steering.ship) if each.is_turret]
    if not (turrets and (target := course.exchange.target or steering.quarry)):
        return {}
    chances = dict.fromkeys(ARCS, 0.0)
    for pose, chance in steering.now.moves(target):
        angle = phase(pose.at - course.end.at) * ARCS_IN_A_RADIAN - steering.facing(course.end)
        chances[ARCS[round(angle) % len(ARCS)]] += chance
    if steering.ship.rolled:
        chances = {mirrored(arc): chance for arc, chance in chances.items()}
    wanted = ((key, each, max(each.arcs, key=chances.__getitem__)) for key, each in turrets)
    return {key: arc for key, each, arc in wanted if chances[arc] and arc != each.facing}


def _should_shroud(steering: Steering, course: Course) -> bool:
    """Never with ordnance to launch, or with enemy craft about, since it has no point defence."""
    now, ship = steering.now, steering.ship
    if "shroud" not in stance.open_to(ship) or launches.launch(now, ship):
        return False
    flying = (g for g in now.battle.groups.values() if g.side != now.side and g.flying and g.place)
    if any(abs(where(group) - course.end.at) <= group.type.speed for group in flying):
        return False
    covered = Steering(now, ship, ship.cover._replace(screens=2, bare=False)).exchange(course.end)
    saved: float = steering.dread * (course.exchange.taken - covered.taken)
    return saved > course.exchange.dealt + course.exchange.boarding


def _is_crippled(now: Situation, ship: Ship) -> bool:
    """It may go only while a friend stays to hold the field, and nothing else hangs on it."""
    hurt = ship.hull_left <= now.nerve.crippled_at * ship.hull
    disarmed = ship.hull_lost and now.nerve.crippled_at and not armament.is_armed(ship)
    others = (s for s in now.friends if s.id != ship.id and s.id not in now.goals.exits)
    stays = any(s.hull_left > s.hull / 2 and armament.is_armed(s) for s in others)
    needed = ship.objectives or now.goals.stations or now.battle.fighting_aboard(ship)
    return bool((hurt or disarmed) and stays and ship.thrust and not needed)


def _leaving(now: Situation, steering: Steering) -> Decision | None:
    ship, has_edges = steering.ship, not now.battle.settings.scrolling
    exit_ = now.goals.exits.get(ship.id)
    if not (exit_ or _is_crippled(now, ship)):
        return None
    way = running.way_out(steering, (exit_ and exit_.edge) or None) if has_edges else None
    if exit_ and exit_.jump and (not way or way.turns > JUMP_TURNS) and _can_jump(steering):
        jump = GiveOrder(unit=ship.id, ftl=True)
        if not now.known.objection(jump):
            return Decision(jump, "A jump is its quickest escape, and it has the room.")
    left = now.goals.rounds_left
    if not way or (not exit_ and left is not None and way.turns > left + 1):
        return None
    reason = "It is too badly hurt to stay, and gives up no points by leaving."
    if exit_:
        turns = counted(max(1, ceil(way.turns)), "turn")
        reason = f"It runs for the {exit_.edge or 'nearest'} edge, about {turns} away."
    return Decision(_written(steering, way.first), reason)


def _can_jump(steering: Steering) -> bool:
    """Going straight on is safe, and leaves it clear of its friends and of solid bodies."""
    now, start = steering.now, steering.start
    first = steering.handling.after(start, STRAIGHT_ON)
    last = first._replace(at=first.at + first.going * (first.speed // 2), via=first.at)
    if steering.perils.of_move(start, first, 1) or steering.perils.of_move(first, last, 2):
        return False
    crowd = now.bodies(JUMP_TURNS)
    jumpers = (s for s in now.friends if s.place and s.order and s.order.ftl)
    crowd += [(now.bound_for(s) + first.going * (s.speed // 2), 0) for s in jumpers]
    return all(abs(at - last.at) > radius + ROOM_TO_JUMP for at, radius in crowd)


def _why(steering: Steering, best: Course, straight: Course) -> str:
    perils, start, now = steering.perils, steering.start, steering.now
    if not steering.handling.thrust and best.helm == STRAIGHT_ON:
        return "It has no drive, so it goes straight on."
    if perils.is_off(best.end):
        return "It cannot stay on the table."
    if best.helm != STRAIGHT_ON:
        then = steering.handling.after(straight.end, STRAIGHT_ON)
        met = perils.met(start, straight.end, 1) + perils.met(straight.end, then, 2)
        if met and not perils.met(start, best.end, 1):
            return f"It steers clear of {met[0][1].name}."
        if perils.is_off(straight.end) or (perils.is_off(then) and not best.exchange.target):
            return "It keeps away from the table’s edge."
    for zone, round_, _ in now.goals.stations[:1]:
        if round_ - now.battle.round < 2 or not best.exchange.target:
            return f"It means to be in {zone.name} when turn {round_} ends."
    dealt, taken, boarding, target = best.exchange
    if target and boarding > dealt:
        return f"It closes to board {target.name}."
    obvious, left = steering.from_ordnance(straight.end), steering.from_ordnance(best.end)
    if left < obvious / 2 and obvious - left > dealt / 2:
        if not steering.is_aimed_at(straight.end):
            return "It gathers speed, to be able to dodge ordnance later."
        return "It keeps away from where a salvo or a bolt would expect it."
    gap = abs(now.expected(target) - best.end.at) if target else inf
    if target and gap <= targeting.farthest(steering.ship) and dealt >= steering.dread * taken / 2:
        return f"It brings its guns to bear on {target.name}, at about {gap:.0f} MU."
    if taken < 0.8 * straight.exchange.taken:
        return "It keeps out of the enemy’s best arcs and ranges."
    if (quarry := steering.quarry) and armament.is_armed(steering.ship):
        closing = abs(where(quarry) - best.end.at) < abs(where(quarry) - start.at)
        return f"It {'closes on' if closing else 'works round toward'} {quarry.name}."
    company = any(each.id != steering.ship.id for each in now.friends_in_sight)
    return "It keeps with its friends." if company else "It keeps out of harm’s way."
