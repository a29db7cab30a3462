"""Each kind of terrain's rule in short, and the referee's way out of a roll for it."""

from app.engine.actions.dice import Roll
from app.engine.core.commands import Command
from app.engine.panels.terrain import KindRule, TerrainRules
from app.rulesets.full_thrust.referee.terrain_rulings import OverruleTerrain

RULES: TerrainRules = {
    "asteroid": KindRule(
        "ft.asteroid",
        "Blocks fire. A ship that crosses it must roll its speed less its thrust, or be destroyed.",
        met_by_units=True,
    ),
    "planet": KindRule(
        "ft.planet", "Blocks fire. A ship that enters it is destroyed.", met_by_units=True
    ),
    "field": KindRule(
        "ft.field", "On entering, a die of hull damage for each full 6 of speed.", met_by_units=True
    ),
    "cloud": KindRule(
        "ft.cloud",
        "A beam die at a speed over 12. Fire into or out of it locks on with a 4 or more.",
        met_by_units=True,
    ),
    "marker": KindRule("ft.terrain", "It has no effect."),
}
CLOUD = "Either is in a cloud", "locks on with 4+, and beams meet one more screen"
CLOUD_FOR_CRAFT = "It or its target is in a cloud", "its guns meet one more screen"


def overruling(roll: Roll) -> tuple[str, Command] | None:
    if roll.rule in (each.rule for each in RULES.values()):
        return "Overrule: it meets no terrain", OverruleTerrain(unit=roll.unit)
    return None
