"""Terrain: named circles, and which lines and paths go through them. Touching one is clear."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from app.engine.core.model import Frozen
from app.engine.space.geometry import DISTANCE_DIGITS, KEPT_DIGITS, Place, distance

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

    def crosses(self, start: Place, end: Place) -> bool:
        """Whether any point of that line, ends included, is inside it."""
        across, up = end.x - start.x, end.y - start.y
        x, y = self.x - start.x, self.y - start.y
        squared = across * across + up * up
        along = min(1, max(0, (x * across + y * up) / squared)) if squared else 0
        gap = math.hypot(x - along * across, y - along * up)
        return round(gap, DISTANCE_DIGITS) < round(self.radius, DISTANCE_DIGITS)

    def lies_on(self, path: Sequence[Place]) -> bool:
        legs = pairwise(path) if path[1:] else zip(path, path, strict=True)
        return any(self.crosses(start, end) for start, end in legs)


def between(pieces: Iterable[Terrain], start: Place | None, end: Place | None) -> list[Terrain]:
    """Those that a line goes through, nearest first. Off the map, only the table can say."""
    if start is None or end is None:
        return []
    met = (piece for piece in pieces if piece.crosses(start, end))
    return sorted(met, key=lambda piece: distance(start, piece.place) - piece.radius)
