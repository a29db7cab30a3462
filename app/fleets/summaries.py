"""The figures of a ship that `starboard fleet check` and an import's preview give."""

from typing import Any

from app.engine.papers import AnyEntry
from app.engine.words import counted
from app.fleets.reading import Reading
from app.rulesets.full_thrust import build, designs
from app.rulesets.sword_of_terra import units


def _full_thrust(design: designs.Design) -> dict[str, Any]:
    crew = build.crew_factors(design)
    return {
        "mass": design.mass,
        "mass_used": build.mass_used(design),
        "hull_rows": build.hull_rows(design.hull, design.rows),
        "armour": design.armour,
        "thrust": sum(part.rating for part in design.parts.values() if part.kind == "drive"),
        "marines": design.marines,
        "crew_factors": crew,
        "crew_boxes": build.crew_boxes(design.hull, crew),
        "manual": [part.name for part in design.parts.values() if part.is_manual],
        "parts": [
            part.model_dump(exclude_defaults=True) | {"name": part.name}
            for part in design.parts.values()
        ],
    }


def _sword_of_terra(design: units.Design) -> dict[str, Any]:
    return design.model_dump(exclude={"design", "points"}) | {
        "weapons": [weapon.model_dump(exclude={"lost"}) for weapon in design.weapons.values()],
        "systems": [system.name for system in design.systems.values()],
    }


def summary(reading: Reading) -> dict[str, Any]:
    """It says nothing of the file itself, so that the same ships always give the same."""
    ships = []
    for ship, warnings in reading.ships:
        design = ship.design
        own = (
            _full_thrust(design) if isinstance(design, designs.Design) else _sword_of_terra(design)
        )
        ships.append(
            {"name": ship.name, "points": reading.yard.points(design), "warnings": warnings} | own
        )
    return {"ruleset": reading.yard.ruleset, "ships": ships}


def outline(ship: AnyEntry) -> str:
    """A few words on a ship, for a list."""
    design = ship.design
    if isinstance(design, designs.Design):
        thrust = sum(part.rating for part in design.parts.values() if part.kind == "drive")
        return f"mass {design.mass}, hull {design.hull}, thrust {thrust}"
    weapons = counted(sum(weapon.count for weapon in design.weapons.values()), "weapon")
    hull = "craft" if design.kind == "wing" else "HP"
    return f"{design.hull_points} {hull}, Thrust {design.thrust}, {weapons}"
