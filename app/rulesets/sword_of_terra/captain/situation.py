"""What every decision starts from: who is there, and what harm to each is worth, in points."""

from typing import NamedTuple

from app.engine.captain.goals import USUAL_POINTS, goals_of
from app.engine.captain.knowledge import Knowledge
from app.engine.captain.plane import crosses, spot, where
from app.engine.core.position import Temper
from app.engine.space.edges import EDGES, Edge
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Unit


class Nerve(NamedTuple):
    fear: float
    """What harm to itself counts for, beside harm to the enemy."""
    least_chance: float
    """Of a salvo's arriving, at which it is launched."""
    price_of_a_marine: float
    crippled_at: float
    """The share of its hull at which a ship may leave the table, to deny the enemy its points."""


NERVES: dict[Temper, Nerve] = {
    "cautious": Nerve(1.3, 0.8, 7, 0.5),
    "steady": Nerve(0.75, 0.6, 4, 0.3),
    "bold": Nerve(0.25, 0.4, 2, 0),
}
PATIENCE = 6
"""The rounds after which, in a game with no last round, it begins to lose its fear."""
HULL_IN_A_ROUND = 2.5
"""Roughly what a few ships together take from one."""

Circle = tuple[complex, float]


class Situation:
    """It lasts for one decision."""

    def __init__(self, known: Knowledge[Battle]) -> None:
        self.known, self.battle, self.side = known, known.battle, known.side
        self.goals, self.nerve = goals_of(known.battle, known.side), NERVES[known.temper]
        battle = known.battle
        there = [unit for unit in battle.units.values() if battle.afloat(unit)]
        self.friends = [unit for unit in there if unit.side == self.side]
        self.foes = [u for u in there if self.side not in (u.side, battle.captor_side(u))]
        self.rounds_left = 99 if self.goals.rounds_left is None else self.goals.rounds_left
        self.on_points = any(way.goal == "points" for way in battle.sides[self.side].conditions)
        self.corner = complex(battle.field.depth, battle.field.width)
        pieces = battle.terrain.values()
        self.bodies = [(spot(p.place), p.radius) for p in pieces if p.solid]
        self.clouds = [(spot(p.place), p.radius) for p in pieces if p.kind == "cloud"]
        self.fields = [(spot(p.place), p.radius) for p in pieces if p.kind == "field"]

    @property
    def fear(self) -> float:
        """It takes more care of a lead as the end nears, and less of a lost cause."""
        if self.goals.rounds_left is None:
            return self.nerve.fear * min(1, PATIENCE / self.battle.round) ** 2
        if self.rounds_left > 2 or not self.on_points:
            return self.nerve.fear
        return self.nerve.fear * (1.4 if self.goals.lead > 0 else 0.6)

    def points(self, unit: Unit) -> float:
        """Where they win nothing, they only say how much use it is in a fight."""
        return (unit.points or USUAL_POINTS) * (1 if self.on_points else 0.5)

    def stake(self, unit: Unit) -> float:
        """Its share of the ways to win."""
        return self.goals.worth[unit.id] - (unit.points or USUAL_POINTS)

    def worth(self, unit: Unit) -> float:
        return self.points(unit) + self.stake(unit)

    def per_hull(self, unit: Unit, this_round: float = HULL_IN_A_ROUND) -> float:
        """Only a kill scores, so it rises as a ship is worn down. That gathers the fire."""
        if unit.destroyed or unit.id in self.goals.wanted_whole:
            return 0
        in_reach = this_round + HULL_IN_A_ROUND * min(3, self.rounds_left) + 0.1
        in_time = 1 / (1 + (unit.hull_left / in_reach) ** 3)
        effects = 1.15 if unit.hull_lost >= unit.threshold or unit.is_wing else 1
        return self.worth(unit) / (unit.hull_left + 1) * (0.05 + 0.95 * in_time) * effects

    def stake_in(self, objective: str) -> float:
        """What hangs on holding it, for any side."""
        return self.goals.objectives.get(objective.casefold(), 0)

    def ways_out(self, unit: Unit) -> list[Edge]:
        """The edges that it is running for: to escape, or to carry off what its side must hold."""
        if unit.id in self.goals.exits and unit.thrust:
            edge = self.goals.exits[unit.id].edge
            return [edge] if edge else [*EDGES]
        ways = self.battle.sides[unit.side].conditions if unit.objectives and unit.thrust else ()
        holds = any(way.goal == "hold" and unit.carries(way.objective) for way in ways)
        return [*EDGES] if holds and not self.is_last(unit) else []

    def is_last(self, unit: Unit) -> bool:
        """If it left, the enemy would have the field."""
        others = (u for u in self.battle.units.values() if u.side == unit.side and u is not unit)
        return not any(self.battle.holds_the_field(each.id) for each in others)


def nearest(units: list[Unit], at: complex) -> list[Unit]:
    return sorted((unit for unit in units if unit.place), key=lambda unit: abs(where(unit) - at))


def meets(circles: list[Circle], start: complex, end: complex) -> bool:
    return any(crosses(centre, radius, start, end) for centre, radius in circles)
