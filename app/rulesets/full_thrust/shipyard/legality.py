"""Why a design is illegal (ft.build). It can be played all the same."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from app.rulesets.full_thrust.shipyard import costs
from app.rulesets.full_thrust.state.designs import Design
from app.rulesets.full_thrust.systems.by_hand import FLAWED, SPINAL_MOUNTS
from app.rulesets.full_thrust.systems.records import Size

SPINAL_MASS_FOR_EACH_50 = 16
NOT_WITH_A_HOLOFIELD = {"screen", "area-screen", "stealth_field", "reflex-field", "cloaking-field"}


def _leeway(design: Design, ship: Size) -> float:
    """ftShipBuilder rounds each screen generator by itself, which can leave it a mass to spare."""
    levels = costs.levels(design).items() if ship.continuum else ()
    sizes = ((record, ship._replace(advanced=advanced), n) for (record, advanced), n in levels)
    return sum(
        max(0, record.weigh(size._replace(rating=n)) - n * record.weigh(size._replace(rating=1)))
        for record, size, n in sizes
    )


def _of_the_hull(design: Design, ship: Size) -> Iterator[str]:
    if (used := costs.mass_used(design)) > design.mass + _leeway(design, ship):
        yield f"It is overweight: its parts come to {used} mass, of {design.mass}."
    if design.hull < (least := ship.share(10)):
        yield f"A ship of mass {design.mass} needs {least} hull boxes, and it has {design.hull}."
    if design.rows not in costs.CONTINUUM_HULL_POINTS:
        yield f"A hull has three to six rows, not {design.rows}."
    if FLAWED in ship.aboard and design.mass < costs.LEAST_FLAWED_MASS:
        yield f"A flawed design needs a mass of {costs.LEAST_FLAWED_MASS}, so it is no cheaper."


def _of_defences(design: Design, ship: Size) -> Iterator[str]:
    screens = [p.advanced for p in design.parts.values() if p.kind == "screen" and not p.entry]
    if len(screens) > 2:
        yield "Screens go up to level 2, so any further generator is only a spare."
    if len(set(screens)) > 1:
        yield "A ship has standard screens or advanced ones, not both."
    if "holofield" in ship.aboard and ship.aboard & NOT_WITH_A_HOLOFIELD:
        yield "A holofield cannot be fitted with screens or another field."


def _of_room(design: Design, ship: Size) -> Iterator[str]:
    """Continuum's limits, by the size of the ship."""
    parts = design.parts.values()
    for record, fitted in Counter(p.record for p in parts if p.record.mass_for_each).items():
        if fitted > (most := ceil(design.mass / record.mass_for_each)):
            yield f"{record.name}: it has {fitted}, and at this mass may have {most}."
    spinal = sum(SPINAL_MOUNTS[p.entry].weigh(ship) for p in parts if p.entry in SPINAL_MOUNTS)
    if spinal > (most := SPINAL_MASS_FOR_EACH_50 * ceil(design.mass / 50)):
        yield f"Its spinal mounts come to {spinal} mass, and it may have {most}."
    extra = {"troops": design.marines, "passengers": sum(p.entry == "repair-party" for p in parts)}
    berths = {kind: sum(p.rating for p in parts if p.kind == kind) for kind in extra}
    unberthed = sum(max(0, people - berths[kind]) for kind, people in extra.items())
    if unberthed > (crew := costs.crew_factors(design)):
        yield f"Without berths it has room for {crew} marines or repair parties, not {unberthed}."


def _of_parts(design: Design, ship: Size) -> Iterator[str]:
    for part in {(p.name, p.arcs, p.magazine): p for p in design.parts.values()}.values():
        legal = part.record.legal_arcs
        most = legal(costs.part_size(ship, part)) if legal else part.record.most_arcs
        if 0 < most < len(part.arcs):
            yield f"{part.name} has {len(part.arcs)} arcs, and may have {most}."
        fed = (costs.feeds(key, each, part) for key, each in design.parts.items())
        if part.record.salvos == "launches" and not any(fed):
            yield f"{part.name} has no magazine."
    yield from dict.fromkeys(f for p in design.parts.values() if p.craft for f in p.craft.faults)


def faults(design: Design) -> Iterator[str]:
    ship = costs.ship_size(design)
    yield from _of_the_hull(design, ship)
    yield from _of_defences(design, ship)
    if ship.continuum:
        yield from _of_room(design, ship)
    yield from _of_parts(design, ship)
