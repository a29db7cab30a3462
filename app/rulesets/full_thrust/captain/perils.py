"""What the table's edges and its terrain would cost a ship, as a share of the whole ship."""

from app.engine.captain.plane import crosses, gap_to, room_at, spot
from app.engine.space.edges import Edge
from app.engine.space.terrain import Terrain
from app.rulesets.full_thrust.captain.courses import Handling, Pose
from app.rulesets.full_thrust.movement import hazards
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship

BERTH = 0.3
"""In MU, how wide of terrain and of the edge it means to pass."""
MEAN_OF_A_DIE = 3.5
TURNS_AHEAD = 4
FADE = 0.9
"""A peril counts for this much less for each turn that it is off."""


def centre_of(piece: Terrain, turns: int) -> complex:
    """Once ships have moved so many times."""
    return spot(piece.place) + turns * complex(piece.drift.y, piece.drift.x)


class Perils:
    def __init__(self, battle: Battle, ship: Ship, handling: Handling) -> None:
        self._ship, self._handling = ship, handling
        self._size = complex(battle.field.depth, battle.field.width)
        self._has_edges = not battle.settings.scrolling
        harmful = (each for each in battle.terrain.values() if each.kind != "marker")
        self._pieces = [(p, centre_of(p, 0), centre_of(p, 1) - centre_of(p, 0)) for p in harmful]

    def gap(self, at: complex, edge: Edge) -> float:
        return gap_to(edge, self._size, at)

    def room(self, at: complex) -> float:
        return room_at(self._size, at)

    def is_off(self, pose: Pose) -> bool:
        return self._has_edges and self.room(pose.at) < (BERTH if pose.speed else 0)

    def met(self, start: Pose, end: Pose, turn: int) -> list[tuple[float, Terrain]]:
        """With the cost of each. This turn's move is `turn` 1."""
        found = []
        for piece, first, drift in self._pieces:
            centre, radius = first + turn * drift, piece.radius + BERTH
            if abs(centre - start.at) > radius + end.speed + abs(drift) + 1:
                continue
            if piece.kind != "cloud" and abs(centre - drift - start.at) < piece.radius:
                continue
            radius = min(radius, max(piece.radius, abs(centre - start.at) - 1e-6))
            if (
                crosses(centre, radius, start.at, end.via)
                or crosses(centre, radius, end.via, end.at)
                or crosses(start.at, radius, centre - drift, centre)
            ) and (cost := self._harm(piece, end.speed)):
                found.append((cost, piece))
        return found

    def _harm(self, piece: Terrain, speed: int) -> float:
        ship = self._ship
        if piece.kind == "field":
            return min(1, hazards.field_dice(speed) * MEAN_OF_A_DIE / max(1, ship.hull_left))
        if piece.kind == "cloud":
            return (speed > hazards.SAFE_IN_DUST) / max(1, ship.hull_left + ship.armour_left)
        fails = (hazards.escape_number(ship, speed) - 1) / 6
        return 1 if piece.kind == "planet" else min(1, max(0.02, fails))

    def of_terrain(self, start: Pose, end: Pose, turn: int) -> float:
        return sum(cost for cost, _ in self.met(start, end, turn)) if self._pieces else 0

    def of_move(self, start: Pose, end: Pose, turn: int) -> float:
        return self.is_off(end) + self.of_terrain(start, end, turn)

    def ahead(self, pose: Pose, turns: int = TURNS_AHEAD, turn: int = 2) -> float:
        """The least that it can get away with in the turns to come, from where this move ends."""
        if not turns:
            return 0
        least = 1.0
        ends = [self._handling.after(pose, helm) for helm in self._handling.extremes(pose)]
        ends.sort(key=lambda end: -self.room(end.at + end.going * end.speed))
        for end in ends[: None if turn == 2 else 3]:
            if (cost := self.of_move(pose, end, turn)) < least:
                least = min(least, cost + self.ahead(end, turns - 1, turn + 1))
            if not least:
                break
        return FADE * least
