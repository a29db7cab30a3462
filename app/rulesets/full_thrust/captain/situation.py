"""What every decision starts from: who is there, what each is worth, and where it may go."""

from typing import NamedTuple

from app.engine.captain.goals import goals_of
from app.engine.captain.knowledge import Knowledge
from app.engine.captain.plane import crosses, spot, where
from app.engine.core.position import Temper
from app.rulesets.full_thrust.captain import courses
from app.rulesets.full_thrust.captain.courses import AHEAD, Handling, Pose
from app.rulesets.full_thrust.captain.perils import Perils, centre_of
from app.rulesets.full_thrust.movement import manoeuvres
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.orders import Order
from app.rulesets.full_thrust.state.ships import Ship


class Nerve(NamedTuple):
    fear: float
    """What harm to itself counts for, beside harm to the enemy."""
    least_chance: float
    """Of a hit, at which it spends ordnance that can run out."""
    price_of_a_marine: float
    """The chance of a capture that each has to add, to be sent."""
    crippled_at: float
    """The share of its hull at which a ship may leave the table."""
    usual_range: int
    """In MU, where it expects to fight."""


NERVES: dict[Temper, Nerve] = {
    "cautious": Nerve(1.2, 0.65, 0.04, 0.5, 26),
    "steady": Nerve(0.7, 0.5, 0.02, 0.25, 18),
    "bold": Nerve(0.25, 0.35, 0.01, 0, 9),
}
PATIENCE = 8
"""The turns after which, in a game with no last turn, it begins to lose its fear."""
DAMAGE_IN_A_TURN = 6
"""Roughly what a few ships together can do to one."""
LIKELIEST = 3
"""How many of an enemy's moves are followed into the next turn."""

Chances = list[tuple[Pose, float]]


class Situation:
    """It lasts for one decision."""

    def __init__(self, known: Knowledge[Battle]) -> None:
        self.known, self.battle, self.side = known, known.battle, known.side
        self.goals, self.nerve = goals_of(known.battle, known.side), NERVES[known.temper]
        battle = known.battle
        there = [s for s in battle.units.values() if battle.on_table(s) and not s.hulk]
        self.friends = [s for s in there if s.side == self.side and not battle.adrift(s)]
        self.friends_in_sight = [s for s in self.friends if not s.hidden]
        """A reason is read by other sides, so it speaks only of these."""
        self.foes = [s for s in there if s.side != self.side]
        self.last_turn = self.goals.rounds_left == 0
        turns = 3 if self.goals.rounds_left is None else min(3, self.goals.rounds_left)
        self._in_reach = DAMAGE_IN_A_TURN * (turns + 1)
        self._bodies = [piece for piece in battle.terrain.values() if piece.solid]
        self._moves: dict[tuple[str, int], Chances] = {}

    @property
    def fear(self) -> float:
        """It takes more care of a lead as the end nears, and less of a lost cause."""
        left, lead = self.goals.rounds_left, self.goals.lead
        if left is None:
            return self.nerve.fear * min(1, PATIENCE / self.battle.round) ** 2
        late = left < 2 and lead
        return self.nerve.fear * ((1.4 if lead > 0 else 0.5) if late else 1)

    def worth(self, ship: Ship) -> float:
        return self.goals.worth[ship.id]

    def per_box(self, ship: Ship) -> float:
        """Only a kill scores, so it rises as a ship is worn down. That gathers the fire."""
        boxes = max(1, ship.hull_left + ship.armour_left - ship.pending.total)
        in_time = 1 / (1 + (boxes / self._in_reach) ** 2)
        return self.worth(ship) / (boxes + 2) * (0.4 + 0.6 * in_time)

    def is_lost_prize(self, ship: Ship) -> bool:
        """It was this side's, and now drifts in an enemy's hands."""
        return ship.first_side == self.side != ship.side and self.battle.adrift(ship)

    def handling(self, ship: Ship) -> Handling:
        return courses.handling_of(ship, self.battle.in_command(ship) and not ship.jumping)

    def near(self, at: complex, reach: float) -> list[Ship]:
        """Enemies, the nearest first."""
        found = (foe for foe in self.foes if foe.place and abs(where(foe) - at) <= reach)
        return sorted(found, key=lambda foe: abs(where(foe) - at))

    def bodies(self, turns: int) -> list[tuple[complex, float]]:
        return [(centre_of(body, turns), body.radius) for body in self._bodies]

    def in_sight(self, start: complex, end: complex, turns: int = 0) -> bool:
        return not any(crosses(at, radius, start, end) for at, radius in self.bodies(turns))

    def bound_for(self, friend: Ship) -> complex:
        """Where its order, or else going straight on, will take it."""
        assert friend.place
        move = manoeuvres.plot(friend, friend.order or Order())
        return spot(manoeuvres.track(friend.place, move)[-1])

    def run_of(self, friend: Ship) -> complex:
        return self.bound_for(friend) - where(friend)

    def moves(self, foe: Ship, turns: int = 1) -> Chances:
        """Where an enemy may be after one move or two. What is missing has left the table."""
        if (foe.id, turns) not in self._moves:
            if turns == 1:
                found = self._next(foe, courses.pose_of(foe), 1)
            else:
                first = sorted(self.moves(foe), key=lambda each: -each[1])
                scale = sum(p for _, p in first) / (sum(p for _, p in first[:LIKELIEST]) or 1)
                found = [
                    (max(then, key=lambda each: each[1])[0], chance * scale)
                    for pose, chance in first[:LIKELIEST]
                    if (then := self._next(foe, pose, 2))
                ]
            self._moves[foe.id, turns] = found
        return self._moves[foe.id, turns]

    def expected(self, foe: Ship, turns: int = 1) -> complex:
        moves = self.moves(foe, turns)
        total = sum(chance for _, chance in moves)
        return sum(pose.at * chance for pose, chance in moves) / total if moves else where(foe)

    def _next(self, foe: Ship, start: Pose, turn: int) -> Chances:
        """It is likelier to face our nearest ship than not, or to run on if it has to escape."""
        handling, runs = self.handling(foe), foe.id in self.goals.exits
        perils = Perils(self.battle, foe, handling)
        ours = [courses.pose_of(s) for s in self.friends if s.place and not s.hidden]
        ahead = (each.at + each.going * each.speed * turn for each in ours)
        mark = min(ahead, key=lambda at: abs(at - start.at), default=None)
        found = []
        for helm in handling.extremes(start):
            end = handling.after(start, helm)
            weight = 1.0 if helm.turn or helm.change else 1.5
            if runs:
                weight *= 1 if helm.turn or helm.change < 0 else 4
            elif mark is not None and (line := mark - end.at):
                weight *= (1.3 + (line / AHEAD[end.course]).real / abs(line)) ** 2
            doom = perils.of_terrain(start, end, turn) if runs else perils.of_move(start, end, turn)
            found.append((end, weight * max(0.01, 1 - doom)))
        total = sum(weight for _, weight in found)
        return [(end, weight / total) for end, weight in found if not perils.is_off(end)]
