"""Courses as points of the clock, and arcs as a ship's build or a roll turns them."""

from app.rulesets.full_thrust.state.designs import Orientation
from app.rulesets.full_thrust.systems.records import ARCS, Arc

DEGREES_PER_POINT = 30
ARCS_TURNED_BY = {"alpha": 0, "beta": 30}
"""Degrees clockwise, for each orientation (ft.arc)."""


def clock(heading: float) -> str:
    """A direction as a course, to the nearest half point."""
    points, half = divmod(round(heading / (DEGREES_PER_POINT / 2)), 2)
    return f"{points % 12 or 12}{'½' if half else ''}"


def with_arcs(name: str, arcs: tuple[Arc, ...]) -> str:
    """A system's name, with the arcs that tell it from others unless it bears all round."""
    return name if arcs == ARCS else f"{name} ({' '.join(arcs)})"


def mirrored(arc: Arc) -> Arc:
    return ARCS[-ARCS.index(arc)]


def arcs_turned(orientation: Orientation, rolled: bool) -> int:
    return -ARCS_TURNED_BY[orientation] if rolled else ARCS_TURNED_BY[orientation]
