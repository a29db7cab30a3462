"""What the map says of two units (terra.map). Each answer is None unless both are on it."""

from collections.abc import Sequence

from app.engine.battle.terrain import of_kind
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import FACING_OF, Arc, Facing, Salvo, Unit

CLOCKWISE: tuple[Arc, ...] = ("fore", "starboard", "aft", "port")


def _arcs(unit: Place, other: Place) -> list[Arc]:
    return [CLOCKWISE[sector] for sector in geometry.sectors(unit, other, len(CLOCKWISE))]


def range_to(unit: Unit, target: Unit | Salvo) -> float | None:
    return geometry.distance(unit.place, target.place) if unit.place and target.place else None


def arc_to(unit: Unit, target: Unit | Salvo, weapons: Sequence[str]) -> Arc | None:
    """On the line between two arcs, the one in which more of these weapons bear."""
    if not (unit.place and target.place):
        return None
    bearing = [arc for weapon in weapons for arc in unit.weapons[weapon].arcs]
    return max(_arcs(unit.place, target.place), key=bearing.count)


def arc_struck(target: Unit, origin: Place | None) -> Arc | None:
    """terra.facing: from exactly on a boundary, an attack strikes the stronger Armor."""
    if not (target.place and origin):
        return None
    return max(_arcs(target.place, origin), key=lambda arc: target.armor(FACING_OF[arc]))


def facing_struck(unit: Unit, target: Unit | Salvo) -> Facing | None:
    arc = (
        arc_struck(target, unit.place) if isinstance(target, Unit) and not target.is_wing else None
    )
    return FACING_OF[arc] if arc else None


def clouded(battle: Battle, unit: Unit, target: Unit | Salvo) -> bool | None:
    """terra.cloud: whether the line goes into, out of or through one."""
    if not (unit.place and target.place):
        return None
    return any(cloud.crosses(unit.place, target.place) for cloud in of_kind(battle, "cloud"))
