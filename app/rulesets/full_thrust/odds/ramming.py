"""The odds of a ram (ft.ram), if the ship ends its move near enough."""

from itertools import product
from typing import NamedTuple

from app.engine.core.position import Viewer
from app.engine.odds import exact
from app.engine.odds.live import may_read
from app.rulesets.full_thrust.movement.ramming import agility, nerve_roll
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship

FACES = range(1, 7)


class RamOdds(NamedTuple):
    chance: float
    dealt: int
    """For each pip of the die, as `taken` is."""
    taken: int


def ram_odds(battle: Battle, viewer: Viewer, ship: Ship, target: Ship) -> RamOdds | None:
    if target.paper or not may_read(battle, viewer, target.side, target.hidden):
        return None
    edge = agility(battle, ship) - agility(battle, target)
    wins = sum(ours + edge > theirs for ours, theirs in product(FACES, FACES)) / len(FACES) ** 2
    return RamOdds(exact.success(nerve_roll(battle, ship)) * wins, ship.hull_left, target.hull_left)
