"""Terrain: named circles, and which lines and paths go through them. Touching one is clear."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from app.engine.core.model import Frozen
from app.engine.space.geometry import (
    DISTANCE_DIGITS,
    KEPT_DIGITS,
    Place,
    direction,
    distance,
    moved,
    off_the_bow,
)

Kind = Literal["asteroid", "planet", "field", "cloud", "marker"]
KINDS: dict[Kind, str] = {
    "asteroid": "Asteroid",
    "planet": "Planet",
    "field": "Asteroid field",
    "cloud": "Dust cloud",
    "marker": "Marker",
}
SOLID: tuple[Kind, ...] = ("asteroid", "planet")


class Drift(Frozen):
    """How far a piece goes in each round."""

    x: float = 0
    y: float = 0


class Terrain(Frozen):
    id: str
    kind: Kind
    name: str
    x: float
    y: float
    radius: float
    drift: Drift = Drift()

    def __str__(self) -> str:
        return self.name

    @property
    def place(self) -> Place:
        return Place(x=self.x, y=self.y)

    @property
    def solid(self) -> bool:
        return self.kind in SOLID

    @property
    def drifts(self) -> bool:
        return bool(self.drift.x or self.drift.y)

    def drifted(self) -> "Terrain":
        x, y = self.x + self.drift.x, self.y + self.drift.y
        return self.but(x=round(x, KEPT_DIGITS), y=round(y, KEPT_DIGITS))

    def holds(self, place: Place) -> bool:
        """Whether that is inside it. Its rim is outside."""
        return distance(self.place, place) < round(self.radius, DISTANCE_DIGITS)

    def _from_line(self, start: Place, end: Place) -> tuple[float, float]:
        """From its centre to the nearest point of that line."""
        across, up = end.x - start.x, end.y - start.y
        x, y = self.x - start.x, self.y - start.y
        squared = across * across + up * up
        along = min(1, max(0, (x * across + y * up) / squared)) if squared else 0
        return along * across - x, along * up - y

    def crosses(self, start: Place, end: Place) -> bool:
        """Whether any point of that line, ends included, is inside it."""
        gap = math.hypot(*self._from_line(start, end))
        return round(gap, DISTANCE_DIGITS) < round(self.radius, DISTANCE_DIGITS)

    def lies_on(self, path: Sequence[Place]) -> bool:
        legs = pairwise(path) if path[1:] else zip(path, path, strict=True)
        return any(self.crosses(start, end) for start, end in legs)

    def sweeps(self, place: Place) -> bool:
        """Whether its next drift passes over that."""
        return self.but(x=place.x, y=place.y).crosses(self.place, self.drifted().place)

    def rim(self, place: Place) -> Place:
        """The nearest point of its rim. From its very centre, that is astern."""
        way = direction(self.place, place) if distance(self.place, place) else place.heading + 180
        return moved(self.place, self.radius, way).but(heading=place.heading)

    def abeam(self, start: Place, end: Place) -> Place:
        """Where the shorter way round it is farthest from a line that goes through it."""
        x, y = self._from_line(start, end)
        return self.rim(Place(x=self.x + x, y=self.y + y, heading=direction(start, end) + 90))

    def detour(self, start: Place, end: Place) -> float:
        """How much longer it is to go round it. Nothing, if either end is inside."""
        if not self.crosses(start, end) or self.holds(start) or self.holds(end):
            return 0
        apart = abs(off_the_bow(self.place.but(heading=direction(self.place, start)), end))
        arc, tangents = math.radians(apart), 0.0
        for away in (max(self.radius, distance(self.place, each)) for each in (start, end)):
            arc -= math.acos(self.radius / away)
            tangents += math.sqrt(away**2 - self.radius**2)
        return max(0, tangents + arc * self.radius - distance(start, end))


def between(pieces: Iterable[Terrain], start: Place | None, end: Place | None) -> list[Terrain]:
    """Those that a line goes through, nearest first. Off the map, only the table can say."""
    if start is None or end is None:
        return []
    return nearest_first((piece for piece in pieces if piece.crosses(start, end)), start)


def nearest_first(pieces: Iterable[Terrain], start: Place) -> list[Terrain]:
    return sorted(pieces, key=lambda piece: distance(start, piece.place) - piece.radius)


def way_round(bodies: Iterable[Terrain], start: Place, end: Place) -> float:
    """The straight distance, and what each body on that line adds to it."""
    detours = sum(body.detour(start, end) for body in bodies)
    return round(distance(start, end) + detours, DISTANCE_DIGITS)
