"""What a design weighs and costs (ft.build), and how its hull and crew are laid out."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from app.rulesets.full_thrust.state.designs import Craft, Design, Part
from app.rulesets.full_thrust.systems.records import Size
from app.rulesets.full_thrust.systems.registry import SYSTEMS

TELEPORTER_POINTS = SYSTEMS["teleporter"].points_per_mass
MARINE_POINTS = 3


class Item(NamedTuple):
    name: str
    mass: int
    points: int


def group_points(craft: Craft) -> int:
    return craft.record.points + 6 * craft.fast + 6 * craft.long_range + 12 * craft.heavy


def _ship_size(design: Design) -> Size:
    parts = design.parts.values()
    aboard = {p.kind for p in parts} | {f"advanced {p.kind}" for p in parts if p.advanced}
    return Size(design.mass, 0, continuum=design.edition == "continuum", aboard=frozenset(aboard))


def _size(ship: Size, part: Part, carried: int = 0) -> Size:
    return ship._replace(
        rating=part.rating,
        arcs=len(part.arcs),
        loads=part.loads,
        extended=part.extended,
        given=part.mass,
        variant=part.variant,
        advanced=part.advanced,
        carried=carried,
    )


def bill(design: Design) -> Iterator[Item]:
    yield Item("Total mass", 0, design.mass)
    yield Item("Hull", design.hull, 2 * design.hull)
    if design.armour:
        yield Item("Armour", design.armour, 2 * design.armour)
    ship = _ship_size(design)
    parts = design.parts.values()
    levels = Counter((part.record, part.advanced) for part in parts if part.record.by_level)
    for (record, advanced), level in levels.items():
        size = ship._replace(rating=level, advanced=advanced)
        name = f"{record.by_level}, {'advanced, ' if advanced else ''}level {level}"
        yield Item(name, record.weigh(size), record.price(size))
    if design.marines:
        yield Item("Marines", design.marines, MARINE_POINTS * design.marines)
    carried = Counter[str]()
    for part in parts:
        if part.turret:
            carried[part.turret] += part.record.weigh(_size(ship, part))
    for key, part in design.parts.items():
        record = part.record
        if not record.by_level:
            size = _size(ship, part, carried[key])
            yield Item(
                part.name, record.weigh(size), record.price(size) if record.priced else part.points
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
    if design.hull < (least := Size(design.mass, 0).share(10)):
        yield f"A ship of mass {design.mass} needs {least} hull boxes, and it has {design.hull}."
    if design.rows not in (3, 4, 5, 6):
        yield f"A hull has three to six rows, not {design.rows}."
    parts = design.parts.values()
    if sum(part.kind == "screen" for part in parts) > 2:
        yield "Screens go up to level 2, so any further generator is only a spare."
    ship = _ship_size(design)
    for part in {(each.name, each.arcs, each.magazine): each for each in parts}.values():
        legal = part.record.legal_arcs
        most = legal(_size(ship, part)) if legal else part.record.most_arcs
        if 0 < most < len(part.arcs):
            yield f"{part.name} has {len(part.arcs)} arcs, and may have {most}."
        fed = (feeds(key, each, part) for key, each in design.parts.items())
        if part.record.salvos == "launches" and not any(fed):
            yield f"{part.name} has no magazine."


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
