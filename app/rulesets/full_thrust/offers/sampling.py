"""Choosing which few of the many things that could be done are offered."""

from collections.abc import Sequence
from typing import TypeVar

from app.engine.battle.plotting import Point
from app.engine.core.model import once_for
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship

T = TypeVar("T")


def spread(battle: Battle, actor: Ship | Group, choices: Sequence[T]) -> list[T]:
    """Each ship starts from a different one, and from another each turn."""
    first = (sum(actor.id.encode()) + battle.round) % len(choices) if choices else 0
    return [*choices[first:], *choices[:first]]


def nearest_foes(battle: Battle, actor: Ship | Group) -> list[Place]:
    """Where the two nearest enemy ships would end up if they went straight on."""
    nearest = measuring.nearest_first(actor, (s for s in enemies_of(battle, actor.side) if s.place))
    return [geometry.moved(s.place, s.speed, s.heading) for s in nearest[:2] if s.place]


def way_point(battle: Battle, actor: Ship | Group, goal: Place, most: int) -> Point:
    """A point on the way, in round numbers, on the table and no farther than that."""
    assert actor.place
    end = geometry.toward(actor.place, battle.field.nearest_to(goal), most - 0.1)
    end = battle.field.nearest_to(Place(x=round(end.x, 1), y=round(end.y, 1)))
    return Point(x=end.x, y=end.y)


@once_for
def enemies_of(battle: Battle, side: str) -> list[Ship]:
    return [ship for ship in battle.in_sight() if ship.side != side]
