"""Giving a place to each ship that a scenario leaves to the players."""

from statistics import fmean

from app.engine.battle.base import E
from app.engine.space.geometry import Field, Place, distance

TOWARD = {"east": 90, "west": 270, "north": 0, "south": 180}
EDGES = tuple(TOWARD.values())
"""West, east, south and north, each as the heading that leads in from it."""
INSET = 6
SPACING = 4
CLEAR = 1
"""How far a ship is kept from another, and from terrain."""


def _on_edge(field: Field, heading: int, along: float, inward: float) -> Place:
    """`along` is from the middle of that edge."""
    x, y = {
        90: (inward, field.depth / 2 + along),
        270: (field.width - inward, field.depth / 2 - along),
        0: (field.width / 2 - along, inward),
        180: (field.width / 2 + along, field.depth - inward),
    }[heading]
    return Place(x=x, y=y, heading=heading)


def _nearest_edge(field: Field, places: list[Place]) -> int:
    x, y = fmean(each.x for each in places), fmean(each.y for each in places)
    gaps = (x / field.width, 1 - x / field.width, y / field.depth, 1 - y / field.depth)
    return min(zip(gaps, EDGES, strict=True))[1]


def _edges(battle: E) -> dict[str, int]:
    """The nearest to a side's placed ships; or else across from its way out, or from an enemy."""
    edges = {}
    for side in battle.sides:
        if placed := [u.place for u in battle.units.values() if u.side == side and u.place]:
            edges[side] = _nearest_edge(battle.field, placed)
        elif exits := [way.edge for way in battle.sides[side].conditions if way.edge]:
            edges[side] = TOWARD[exits[0]]
    for side in (each for each in battle.sides if each not in edges):
        taken = list(edges.values())
        edges[side] = min([*((edge + 180) % 360 for edge in taken), *EDGES], key=taken.count)
    return edges


def _berths(field: Field, heading: int, count: int) -> list[Place]:
    """From the middle outward, a rank at a time, and more than enough."""
    length, across = (field.depth, field.width) if heading % 180 else (field.width, field.depth)
    gap = min(SPACING, length / 2)
    abreast = max(1, int(length / gap) - 1)
    ranks = 3 + count // abreast
    inset, between = min(INSET, across / 8), min(gap, across / 4 / ranks)
    return [
        _on_edge(field, heading, gap * ((n + 1) // 2) * (-1) ** n, inset + rank * between)
        for rank in range(ranks)
        for n in range(abreast)
    ]


def lined_up(battle: E) -> E:
    """Each stands along its side's edge, facing in."""
    edges, markers = _edges(battle), battle.markers()
    for unit in battle.units.values():
        if unit.place or unit.id not in markers:
            continue
        taken = [(u.place, 0.0) for u in battle.units.values() if u.place]
        taken += [(each.place, each.radius) for each in battle.terrain.values() if each.place]
        berths = _berths(battle.field, edges[unit.side], len(battle.units))
        clear = (b for b in berths if all(distance(b, at) > size + CLEAR for at, size in taken))
        battle = battle.with_place(unit.id, next(clear, berths[0]))
    return battle
