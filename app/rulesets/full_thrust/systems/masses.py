"""The lines of the mass tables that several weapons share (ft.build)."""

from app.rulesets.full_thrust.systems.records import Size


def as_a_beam(size: Size) -> int:
    if size.rating <= 2:
        return 1 if size.rating <= 1 else 2 + (size.arcs > 3)
    # Class 3 is 3 + arcs and class 4 is 6 + 2 × arcs. Larger ones go on doubling.
    return (3 + size.arcs) << (size.rating - 3)


def as_a_graser(size: Size) -> int:
    return 1 + (size.arcs > 3) if size.rating <= 1 else 2 * as_a_beam(size)


def by_arcs(size: Size) -> int:
    """2, 3 or 4, for one, three or six arcs."""
    return 2 + (size.arcs > 1) + (size.arcs > 3)


def as_a_gatling(size: Size) -> float:
    return 2.5 if size.broadside else by_arcs(size)
