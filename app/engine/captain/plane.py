"""The table in plain numbers, quick enough to try thousands of moves.

A point is a complex number: up the table, and then across it. So its phase is a heading.
"""

from app.engine.space.edges import Edge
from app.engine.space.geometry import Place
from app.engine.space.markers import Marker

OUTWARD: dict[Edge, complex] = {"north": 1, "east": 1j, "south": -1, "west": -1j}


def spot(place: Place) -> complex:
    return complex(place.y, place.x)


def where(marker: Marker) -> complex:
    assert marker.place
    return spot(marker.place)


def toward(start: complex, end: complex, most: float) -> complex:
    gap = abs(end - start)
    return end if gap <= most else start + (end - start) * most / gap


def crosses(centre: complex, radius: float, start: complex, end: complex) -> bool:
    line, off = end - start, centre - start
    along = min(1.0, max(0.0, (off / line).real)) if line else 0.0
    return abs(off - along * line) < radius


def gap_to(edge: Edge, corner: complex, at: complex) -> float:
    """`corner` is the table's far right one. Less than nothing beyond that edge."""
    if edge in ("north", "south"):
        return corner.real - at.real if edge == "north" else at.real
    return corner.imag - at.imag if edge == "east" else at.imag


def room_at(corner: complex, at: complex) -> float:
    """To the nearest edge."""
    far = corner - at
    return min(at.real, at.imag, far.real, far.imag)
