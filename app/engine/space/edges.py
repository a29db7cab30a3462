"""The table's four edges. North is the far one, at the top of the map."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from app.engine.space.geometry import DISTANCE_DIGITS, Field, Place

Edge = Literal["north", "east", "south", "west"]
EDGES: dict[Edge, str] = {"north": "far", "east": "right", "south": "near", "west": "left"}
INWARD: dict[Edge, float] = {"north": 180, "east": 270, "south": 0, "west": 90}


def gap(field: Field, place: Place, edge: Edge) -> float:
    """Less than nothing beyond that edge."""
    gaps = {
        "north": field.depth - place.y,
        "east": field.width - place.x,
        "south": place.y,
        "west": place.x,
    }
    return round(gaps[edge], DISTANCE_DIGITS)


def crossed(field: Field, path: Sequence[Place]) -> tuple[Edge, ...]:
    """Where a path last went off the table, if it ends off it. Through a corner, that is two."""
    if not path or field.holds(path[-1]):
        return ()
    legs = [(start, end) for start, end in pairwise(path) if field.holds(start)]
    start, end = legs[-1] if legs else (field.nearest_to(path[-1]), path[-1])
    gaps = {edge: (gap(field, start, edge), gap(field, end, edge)) for edge in EDGES}
    shares = {
        edge: round(before / (before - after), DISTANCE_DIGITS)
        for edge, (before, after) in gaps.items()
        if after < 0
    }
    return tuple(edge for edge, share in shares.items() if share == min(shares.values()))


def entry(field: Field, edge: Edge, near: Place | None, offset: float = 0) -> Place:
    """The point of that edge nearest a place, or else so far from its middle, facing inward."""
    middle = Place(x=field.width / 2 + offset, y=field.depth / 2 + offset)
    place = field.nearest_to(near or middle).but(heading=INWARD[edge])
    if edge in ("north", "south"):
        return place.but(y=field.depth if edge == "north" else 0.0)
    return place.but(x=field.width if edge == "east" else 0.0)
