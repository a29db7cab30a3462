"""What a design weighs and costs (ft.build), and how its hull and crew are laid out."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from app.rulesets.full_thrust.state.designs import Craft, Design, Kind, Part, Role

TELEPORTER_POINTS = 12

FIXED_MASS: dict[Kind, int] = {
    "firecon": 1,
    "adfc": 2,
    "needle": 2,
    "pds": 1,
    "submunition": 1,
    "launcher": 3,
    "hangar": 9,
    "teleporter": 1,
}
POINTS_PER_MASS: dict[Kind, int] = {
    "drive": 2,
    "ftl": 2,
    "firecon": 4,
    "adfc": 4,
    "teleporter": TELEPORTER_POINTS,
    "hold": 0,
    "passengers": 0,
    "troops": 0,
    "boats": 0,
}
USUAL_POINTS_PER_MASS = 3
MASS_PER_UNIT: dict[Kind, tuple[int, int]] = {
    "hold": (1, 1),
    "passengers": (1, 4),
    "troops": (1, 3),
    "boats": (3, 2),
}
MOST_ARCS: dict[Kind, int] = {"torpedo": 3, "needle": 1, "launcher": 3, "rack": 3}
GROUP_POINTS: dict[Role, int] = {
    "standard": 18,
    "interceptor": 18,
    "attack": 24,
    "torpedo": 36,
    "shuttle": 18,
}


class Item(NamedTuple):
    name: str
    mass: int
    points: int


def share(mass: int, percent: int) -> int:
    """To the nearest whole number, halves up, and at least 1."""
    return max(1, (mass * percent + 50) // 100)


def _beam_mass(beam: Part) -> int:
    arcs = len(beam.arcs)
    if beam.rating <= 2:
        return 1 if beam.rating <= 1 else 2 + (arcs > 3)
    # Class 3 is 3 + arcs and class 4 is 6 + 2 × arcs. Larger ones go on doubling.
    return (3 + arcs) << (beam.rating - 3)


def part_mass(part: Part, ship_mass: int) -> int:
    """Screens are weighed together, by `bill`."""
    match part.kind:
        case "beam":
            return _beam_mass(part)
        case "torpedo":
            return 3 + len(part.arcs)
        case "magazine":
            return part.loads * (2 + part.extended)
        case "rack":
            return 4 + part.extended
        case "drive":
            return share(ship_mass, 5 * part.rating) if part.rating else 0
        case "ftl":
            return share(ship_mass, 10)
        case kind if kind in MASS_PER_UNIT:
            mass, units = MASS_PER_UNIT[kind]
            return part.mass or ceil(part.rating * mass / units)
    return FIXED_MASS.get(part.kind, part.mass)


def group_points(craft: Craft) -> int:
    return GROUP_POINTS[craft.role] + 6 * craft.fast + 6 * craft.long_range + 12 * craft.heavy


def bill(design: Design) -> Iterator[Item]:
    yield Item("Total mass", 0, design.mass)
    yield Item("Hull", design.hull, 2 * design.hull)
    if design.armour:
        yield Item("Armour", design.armour, 2 * design.armour)
    if level := sum(part.kind == "screen" for part in design.parts.values()):
        mass = max(3 * level, share(design.mass, 5 * level))
        yield Item(f"Screens, level {level}", mass, USUAL_POINTS_PER_MASS * mass)
    if design.marines:
        yield Item("Marines", design.marines, USUAL_POINTS_PER_MASS * design.marines)
    for part in design.parts.values():
        if part.kind in ("manual", "manual_weapon"):
            yield Item(part.name, part.mass, part.points)
        elif part.kind != "screen":
            mass = part_mass(part, design.mass)
            yield Item(
                part.name, mass, mass * POINTS_PER_MASS.get(part.kind, USUAL_POINTS_PER_MASS)
            )
        if part.craft:
            yield Item(part.craft.name.capitalize(), 0, group_points(part.craft))


def mass_used(design: Design) -> int:
    return sum(item.mass for item in bill(design))


def points(design: Design) -> int:
    return sum(item.points for item in bill(design))


def faults(design: Design) -> Iterator[str]:
    """Why a design is illegal. It can be played all the same."""
    if (used := mass_used(design)) > design.mass:
        yield f"It is overweight: its parts come to {used} mass, of {design.mass}."
    if design.hull < (least := share(design.mass, 10)):
        yield f"A ship of mass {design.mass} needs {least} hull boxes, and it has {design.hull}."
    if design.rows not in (3, 4, 5, 6):
        yield f"A hull has three to six rows, not {design.rows}."
    parts = design.parts.values()
    if sum(part.kind == "screen" for part in parts) > 2:
        yield "Screens go up to level 2, so any further generator is only a spare."
    for part in {(each.name, each.arcs, each.magazine): each for each in parts}.values():
        if len(part.arcs) > (most := MOST_ARCS.get(part.kind, len(part.arcs))):
            yield f"{part.name} has {len(part.arcs)} arcs, and may have {most}."
        if part.kind == "launcher" and not any(feeds(*each, part) for each in design.parts.items()):
            yield f"{part.name} has no magazine."


def feeds(key: str, magazine: Part, launcher: Part) -> bool:
    if magazine.kind != "magazine":
        return False
    return key == launcher.magazine if launcher.magazine else magazine.boarding == launcher.boarding


def hull_rows(hull: int, rows: int) -> tuple[int, ...]:
    """ft.hull: spare boxes go in the upper rows."""
    rows = min(rows, hull)
    return tuple(hull // rows + (row < hull % rows) for row in range(rows))


def crew_factors(design: Design) -> int:
    return ceil(design.mass / (50 if design.merchant else 20))


def crew_boxes(hull: int, factors: int) -> tuple[int, ...]:
    """ft.crew: the box that each marker stands on, counted from 1."""
    return tuple(min(hull, ceil(hull / factors) * n) for n in range(1, factors + 1))
