"""Where things are on the table.

The origin is the near left corner, with x to the right and y away. Headings are degrees clockwise
from straight away, like a compass. Every measurement is rounded far finer than anyone could
measure and far coarser than floating point errs, so that exactly 6 is exactly 6.
"""

import math

from app.engine.core.model import Frozen

DISTANCE_DIGITS = 6
ANGLE_DIGITS = 4
KEPT_DIGITS = 9
DEGREES_PER_HOUR = 30


class Place(Frozen):
    x: float
    y: float
    heading: float = 0


class Field(Frozen):
    """The playing surface."""

    width: float = 72
    depth: float = 48

    def room_around(self, place: Place) -> float:
        """How far it is to the nearest edge; less than nothing once off the table."""
        gaps = (place.x, place.y, self.width - place.x, self.depth - place.y)
        return round(min(gaps), DISTANCE_DIGITS)

    def holds(self, place: Place) -> bool:
        return self.room_around(place) >= 0

    def nearest_to(self, place: Place) -> Place:
        x, y = min(max(place.x, 0), self.width), min(max(place.y, 0), self.depth)
        return place.but(x=x, y=y)


def course_of(heading: float) -> int:
    """The nearest hour of a clock face."""
    return round(heading / DEGREES_PER_HOUR) % 12 or 12


def heading_words(heading: float, by_clock: bool) -> str:
    return f"course {course_of(heading)}" if by_clock else f"heading {heading:.0f}°"


def distance(one: Place, other: Place) -> float:
    return round(math.hypot(other.x - one.x, other.y - one.y), DISTANCE_DIGITS)


def shown(length: float) -> str:
    """To a tenth, rounded up, so that what reads as 12 is within 12."""
    return f"{math.ceil(round(length * 10, DISTANCE_DIGITS)) / 10:g}"


def within(one: Place | None, other: Place | None, reach: float) -> bool:
    """Where either is not on the map, only the table can say, so nothing is ruled out."""
    return one is None or other is None or distance(one, other) <= reach


def direction(start: Place, end: Place) -> float:
    return math.degrees(math.atan2(end.x - start.x, end.y - start.y)) % 360


def off_the_bow(start: Place, end: Place) -> float:
    """From −180, astern by port, to 180. Something on the very same spot is dead ahead."""
    if not distance(start, end):
        return 0
    return round((direction(start, end) - start.heading + 180) % 360 - 180, ANGLE_DIGITS)


def sectors(start: Place, end: Place, count: int) -> tuple[int, ...]:
    """Which of that many equal arcs it lies in, clockwise from the one centred on the bow.

    On the line between two it is in both, and on the very same spot it is in all.
    """
    if not distance(start, end):
        return tuple(range(count))
    widths = off_the_bow(start, end) * count / 360
    return tuple(sorted({math.floor(widths + 0.5) % count, math.ceil(widths - 0.5) % count}))


def moved(start: Place, length: float, heading: float | None = None) -> Place:
    """Straight ahead, or on another heading without turning."""
    angle = math.radians(start.heading if heading is None else heading)
    x, y = start.x + length * math.sin(angle), start.y + length * math.cos(angle)
    return Place(x=round(x, KEPT_DIGITS), y=round(y, KEPT_DIGITS), heading=start.heading)


def turned(start: Place, degrees: float) -> Place:
    return Place(x=start.x, y=start.y, heading=(start.heading + degrees) % 360)


def toward(start: Place, end: Place, most: float) -> Place:
    """As near to `end` as that distance allows, facing the way that it went."""
    if not (gap := distance(start, end)):
        return start
    facing = Place(x=start.x, y=start.y, heading=round(direction(start, end), ANGLE_DIGITS) % 360)
    return (
        facing.but(x=end.x, y=end.y) if gap <= most else moved(facing, most, direction(start, end))
    )


def short_of(start: Place, end: Place, gap: float) -> Place:
    """On the way to `end`, that far from it; or `start`, if it is already nearer."""
    return toward(start, end, max(0, distance(start, end) - gap))
