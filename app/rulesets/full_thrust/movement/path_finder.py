"""Orders that take a ship toward a point on the map."""

from collections.abc import Collection, Iterator

from app.engine.space import geometry
from app.engine.space.geometry import Field, Place
from app.engine.space.terrain import Terrain
from app.rulesets.full_thrust.movement import hazards, manoeuvres
from app.rulesets.full_thrust.state.arcs import DEGREES_PER_POINT
from app.rulesets.full_thrust.state.orders import Burn, Order
from app.rulesets.full_thrust.state.ships import Ship

MOST_THRUST_TRIED = 12
CRUISING_SPEED = 12


def _rotation(points: int) -> tuple[Burn, ...]:
    return (Burn(thruster="TP" if points < 0 else "TS", amount=abs(points)),) if points else ()


def _drive(amount: int) -> tuple[Burn, ...]:
    return (Burn(thruster="MD", amount=amount),) if amount else ()


def _orders(ship: Ship) -> Iterator[Order]:
    """The gentlest first. Pushes are left to the player."""
    thrust = min(ship.thrust, MOST_THRUST_TRIED)
    for points in sorted(range(-6, 7), key=lambda points: (abs(points), points == -6)):
        if ship.vector:
            yield from (Order(burns=_rotation(points) + _drive(n)) for n in range(thrust + 1))
        elif abs(points) <= manoeuvres.most_turn(ship):
            spare = max(0, thrust - abs(points))
            yield from (
                Order(turn=points, change=n) for n in sorted(range(-spare, spare + 1), key=abs)
            )


def legal_orders(ship: Ship) -> Iterator[Order]:
    return (order for order in _orders(ship) if not any(manoeuvres.objections(ship, order)))


def order_to(ship: Ship, start: Place, goal: Place) -> Order:
    """The legal order that ends nearest to the goal."""
    return min(
        legal_orders(ship),
        key=lambda o: geometry.distance(
            manoeuvres.track(start, manoeuvres.plot(ship, o))[-1], goal
        ),
    )


def clear_of(
    pieces: Collection[Terrain], field: Field, ship: Ship, start: Place, goal: Place
) -> list[Order]:
    """The legal orders that meet no solid body. The best stay on the table, near the goal."""

    def cost(order: Order) -> tuple[bool, float]:
        end = manoeuvres.track(start, manoeuvres.plot(ship, order))[-1]
        return not field.holds(end), geometry.distance(end, goal)

    clear = (order for order in legal_orders(ship) if not hazards.collides(pieces, ship, order))
    return sorted(clear, key=cost)


def _points(degrees: float, most: int) -> int:
    return max(-most, min(most, round(degrees / DEGREES_PER_POINT)))


def closing_on(ship: Ship, start: Place, goal: Place) -> Order:
    """A quick, legal order that heads for the goal, and slows as it gets near."""
    wanted = min(CRUISING_SPEED, round(geometry.distance(start, goal) / 2))
    if ship.vector:
        coasted = geometry.moved(start, ship.speed, ship.heading)
        aim = geometry.toward(start, goal, wanted)
        points = _points(geometry.off_the_bow(coasted, aim), 6 if ship.thrust > 1 else 0)
        burn = min(ship.thrust, round(geometry.distance(coasted, aim)))
        return Order(burns=_rotation(points) + _drive(burn))
    points = _points(geometry.off_the_bow(start, goal), manoeuvres.most_turn(ship, 1))
    spare = ship.thrust - abs(points)
    return Order(turn=points, change=max(-spare, min(spare, wanted - ship.speed)))
