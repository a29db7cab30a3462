"""What a design weighs and costs (ft.build), and how its hull and crew are laid out."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, floor
from typing import NamedTuple

from app.rulesets.full_thrust.state.designs import Design, Part
from app.rulesets.full_thrust.systems.by_hand import BY_HAND, FLAWED
from app.rulesets.full_thrust.systems.records import Size, SystemKind
from app.rulesets.full_thrust.systems.registry import SYSTEMS

TELEPORTER_POINTS = SYSTEMS["teleporter"].points_per_mass
MARINE = {"fleet-book": (1, 3), "continuum": (0, 5)}
"""The mass and the points of one."""
CONTINUUM_HULL_POINTS = {3: 3, 4: 2, 5: 1.5, 6: 1}
"""For a box, by the number of rows."""
LEAST_FLAWED_MASS = 60
BROADSIDES = (("FS", "AS"), ("AP", "FP"))


class Item(NamedTuple):
    name: str
    mass: float
    points: int


def ship_size(design: Design) -> Size:
    parts = design.parts.values()
    aboard = {p.entry or p.kind for p in parts} | {
        f"advanced {p.kind}" for p in parts if p.advanced
    }
    return Size(design.mass, 0, continuum=design.edition == "continuum", aboard=frozenset(aboard))


def part_size(ship: Size, part: Part) -> Size:
    return ship._replace(
        rating=part.rating,
        arcs=len(part.arcs),
        loads=part.loads,
        extended=part.extended,
        given=part.mass,
        variant=part.variant,
        advanced=part.advanced,
        broadside=part.arcs in BROADSIDES,
        boarding=part.boarding,
    )


def _item(part: Part, size: Size) -> Item:
    table = BY_HAND[part.entry] if part.entry else part.record
    priced = part.entry or part.record.priced
    return Item(part.name, table.weigh(size), table.price(size) if priced else part.points)


def _hull(design: Design) -> Iterator[Item]:
    yield Item("Total mass", 0, design.mass)
    each = CONTINUUM_HULL_POINTS.get(design.rows, 2) if design.edition == "continuum" else 2
    yield Item("Hull", design.hull, floor(each * design.hull + 0.5))
    for number, layer in enumerate(design.armour_layers, 1):
        name = f"Armour, layer {number}" if design.layers[1:] else "Armour"
        yield Item(name, layer.boxes, 2 * (number * layer.boxes + layer.regrowing))
    if design.stealth:
        yield Item("Stealth hull", 0, 2 * design.stealth * (design.hull + design.armour))
    if design.marines:
        mass, cost = MARINE[design.edition]
        yield Item("Marines", mass * design.marines, cost * design.marines)


def levels(design: Design) -> Counter[tuple[SystemKind, bool]]:
    """Of the kinds that are bought together: by kind, and whether they are advanced."""
    parts = design.parts.values()
    return Counter((p.record, p.advanced) for p in parts if p.record.by_level and not p.entry)


def _fittings(design: Design) -> Iterator[Item]:
    ship, parts = ship_size(design), design.parts.values()
    for (record, advanced), level in levels(design).items():
        size = ship._replace(rating=level, advanced=advanced)
        name = f"{record.by_level}, {'advanced, ' if advanced else ''}level {level}"
        yield Item(name, record.weigh(size), record.price(size))
    carried: dict[str, float] = {}
    for part in parts:
        if part.turret:
            mass = _item(part, part_size(ship, part)).mass
            carried[part.turret] = carried.get(part.turret, 0) + mass
    for key, part in design.parts.items():
        if part.entry != FLAWED and (part.entry or not part.record.by_level):
            yield _item(part, part_size(ship, part)._replace(carried=carried.get(key, 0)))
        if part.craft:
            yield Item(part.craft.name.capitalize(), 0, part.craft.points(design.edition))


def bill(design: Design) -> list[Item]:
    items = [*_hull(design), *_fittings(design)]
    if design.mass >= LEAST_FLAWED_MASS and any(p.entry == FLAWED for p in design.parts.values()):
        items.append(Item(BY_HAND[FLAWED].name, 0, -(sum(item.points for item in items) // 5)))
    return items


def mass_used(design: Design) -> int:
    return ceil(sum(item.mass for item in bill(design)))


def own_points(design: Design) -> int:
    return max(0, sum(item.points for item in bill(design)))


def points(design: Design) -> int:
    return design.file_points or own_points(design)


def feeds(key: str, magazine: Part, launcher: Part) -> bool:
    if magazine.record.salvos != "holds":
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
