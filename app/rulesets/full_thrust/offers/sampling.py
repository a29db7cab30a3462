"""Choosing which few of the many things that could be done are offered."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from app.engine.battle.plotting import Point
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.boarding.people import Volunteers
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship

T = TypeVar("T")

MOST_OFFERED = 11
"""For one ship, to leave room for "done"."""


def spread(battle: Battle, actor: Ship | Group, choices: Sequence[T]) -> list[T]:
    """Each ship starts from a different one, and from another each turn."""
    first = (sum(actor.id.encode()) + battle.round) % len(choices) if choices else 0
    return [*choices[first:], *choices[:first]]


def nearest_foes(index: ShipIndex, actor: Ship | Group) -> Iterator[Place]:
    """Where each enemy ship would end up if it went straight on, the nearest first."""
    nearest = index.enemies[actor.side].nearest_first(actor.place)
    return (geometry.moved(s.place, s.speed, s.heading) for s in nearest if s.place)


def way_point(battle: Battle, actor: Ship | Group, goal: Place, most: int) -> Point:
    """A point on the way, in round numbers, on the table and no farther than that."""
    assert actor.place
    end = geometry.toward(actor.place, battle.field.nearest_to(goal), most - 0.1)
    end = battle.field.nearest_to(Place(x=round(end.x, 1), y=round(end.y, 1)))
    return Point(x=end.x, y=end.y)


def loads(free: Volunteers, room: int) -> list[tuple[int, int]]:
    """Marines and crew: as many marines as will fit, half of them, and then crew to fill up."""
    marines = min(len(free.marines), room)
    sizes = [(marines, 0), (marines // 2, 0), (marines, min(len(free.crew), room - marines))]
    return [load for load in dict.fromkeys(sizes) if any(load)]
