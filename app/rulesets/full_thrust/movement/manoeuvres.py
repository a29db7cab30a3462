"""What an order may ask of a ship (ft.order, ft.vector), and the path that it gives (ft.move)."""

import math
from collections.abc import Iterator

from app.engine.core.words import counted
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.movement.notation import in_full
from app.rulesets.full_thrust.state.arcs import DEGREES_PER_POINT, clock
from app.rulesets.full_thrust.state.orders import Leg, Move, Order, Thruster
from app.rulesets.full_thrust.state.ships import Ship

POINTS = 12
PUSHES: dict[Thruster, tuple[int, str]] = {
    "MD": (0, "ahead"),
    "PS": (3, "to starboard"),
    "PR": (6, "astern"),
    "PP": (9, "to port"),
}
"""Each with its direction, in points from the bow."""


def turns_freely(ship: Ship, change: int) -> bool:
    return ship.speed == change == 0 and ship.turns_at_rest


def most_turn(ship: Ship, change: int = 0) -> int:
    if turns_freely(ship, change):
        return POINTS // 2
    thrust = ship.thrust
    if ship.advanced_drive:
        return thrust
    return int(not ship.has_turned) if thrust == 1 else thrust // 2


def thrust_used(ship: Ship, order: Order) -> int:
    helm = 0 if turns_freely(ship, order.change) else abs(order.turn) + abs(order.change)
    return helm + order.roll


def main_drive_used(order: Order) -> int:
    return sum(burn.amount for burn in order.burns if burn.thruster == "MD")


def thrusters_used(order: Order) -> int:
    turns = (burn for burn in order.burns if burn.thruster != "MD")
    return order.roll + sum(burn.amount if burn.thruster in PUSHES else 1 for burn in turns)


def objections(ship: Ship, order: Order) -> Iterator[str]:
    if (order.ftl or ship.jumping) and order.uses_thrust:
        yield f"{ship} can use no thrust while it makes ready to jump."
    yield from _vector_objections(ship, order) if ship.vector else _objections(ship, order)
    if (order.launch or order.recover) and order.uses_thrust:
        yield f"{ship} must keep its course and speed to launch or recover."


def _objections(ship: Ship, order: Order) -> Iterator[str]:
    turn, most = abs(order.turn), most_turn(ship, order.change)
    if order.burns:
        yield f"{ship} has cinematic movement."
    if turn > most and turns_freely(ship, order.change):
        yield f"Six points face {ship} about, so turn the other way instead of {turn}."
    elif turn > most and (ship.thrust, most) == (1, 0):
        yield f"With thrust 1, {ship} cannot turn on two turns running."
    elif turn > most:
        yield f"With thrust {ship.thrust}, {ship} can turn {counted(most, 'point')}, not {turn}."
    elif order.roll and turn == most and not turns_freely(ship, order.change):
        yield f"A roll takes 1 thrust from turning, and {ship} has {most} for turning."
    elif (used := thrust_used(ship, order)) > ship.thrust:
        yield f"That order takes {used} thrust, and {ship} has {ship.thrust}."
    if ship.speed + order.change < 0:
        yield f"{ship} is at speed {ship.speed}, so it cannot slow by {-order.change}."


def _vector_objections(ship: Ship, order: Order) -> Iterator[str]:
    if order.turn or order.change:
        yield f"{ship} has vector movement."
    if (drive := main_drive_used(order)) > ship.thrust:
        yield f"That order takes {drive} main drive, and {ship} has thrust {ship.thrust}."
    rotations = [burn.amount for burn in order.burns if burn.thruster not in PUSHES]
    pushes = [burn for burn in order.burns if burn.thruster in PUSHES and burn.thruster != "MD"]
    if len(rotations) > 1 or len(pushes) > 1:
        yield "An order has at most one rotation and one push."
    elif rotations and rotations[0] > POINTS:
        yield f"A full circle is {POINTS} points, so a ship cannot rotate {rotations[0]}."
    if (used := thrusters_used(order)) > ship.thrust // 2:
        yield f"That takes {counted(used, 'thruster point')}, and {ship} has {ship.thrust // 2}."


def turned(course: int, points: int) -> int:
    return (course + points - 1) % POINTS + 1


def plot(ship: Ship, order: Order) -> Move:
    if ship.jumping and not order.uses_thrust:
        return _run_up(ship)
    return _by_vector(ship, order) if ship.vector else _cinematic(ship, order)


def _run_up(ship: Ship) -> Move:
    """ft.jump: half of a move."""
    half = ship.speed // 2
    text = f"{half} MU toward {clock(ship.heading)}, to jump"
    leg = Leg(heading=ship.heading, distance=half, facing=ship.course, text=text)
    return Move(order="jump", legs=(leg,), speed=ship.speed, course=ship.course, drift=ship.drift)


def track(start: Place, move: Move) -> tuple[Place, ...]:
    """The start, and the end of each leg."""
    places = [start]
    for leg in move.legs:
        end = geometry.moved(places[-1], leg.distance, leg.heading)
        places.append(end.but(heading=leg.facing * DEGREES_PER_POINT % 360))
    return tuple(places)


def _pivot(points: int) -> str:
    return f"{abs(points)} to {'port' if points < 0 else 'starboard'}"


def _cinematic(ship: Ship, order: Order) -> Move:
    speed, course, legs = max(0, ship.speed + order.change), ship.course, []
    first = int(order.turn / 2)
    halves = [(first, speed // 2), (order.turn - first, speed - speed // 2)]
    for points, distance in halves if order.turn and speed else [(order.turn, speed)]:
        course = turned(course, points)
        run = f"{distance} MU on course {course}" if distance else f"stay on course {course}"
        text = f"pivot {_pivot(points)}, {run}" if points else run
        heading = course * DEGREES_PER_POINT % 360
        if points or distance:
            legs.append(Leg(heading=heading, distance=distance, facing=course, text=text))
    return Move(order=in_full(ship, order, speed), legs=tuple(legs), speed=speed, course=course)


def _by_vector(ship: Ship, order: Order) -> Move:
    facing, text = ship.course, f"drift {ship.speed} MU toward {clock(ship.heading)}"
    legs = [Leg(heading=ship.heading, distance=ship.speed, facing=facing, text=text)]
    for burn in order.burns:
        if burn.thruster in PUSHES:
            points, way = PUSHES[burn.thruster]
            distance, text = burn.amount, f"{burn.amount} MU {way}"
        else:
            spin = -burn.amount if burn.thruster == "TP" else burn.amount
            facing, points, distance = turned(facing, spin), 0, 0
            text = f"rotate {_pivot(spin)}, to face {facing}"
        heading = (facing + points) * DEGREES_PER_POINT % 360
        legs.append(Leg(heading=heading, distance=distance, facing=facing, text=text))
    across = sum(leg.distance * math.sin(math.radians(leg.heading)) for leg in legs)
    up = sum(leg.distance * math.cos(math.radians(leg.heading)) for leg in legs)
    speed = math.floor(round(math.hypot(across, up), 6) + 0.5)
    going = round(math.degrees(math.atan2(across, up)), 6) % 360
    drift = going if speed and going != facing * DEGREES_PER_POINT % 360 else None
    moves = tuple(legs if ship.speed else legs[1:])
    return Move(
        order=in_full(ship, order, speed), legs=moves, speed=speed, course=facing, drift=drift
    )
