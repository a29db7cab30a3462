"""Each kind of terrain's rule, in short."""

from app.engine.panels.terrain import KindRule, TerrainRules

_SOLID = KindRule(
    "terra.asteroid",
    "Blocks fire and boarding. No move may cross it, and a salvo that does is lost.",
    met_by_salvos=True,
)
RULES: TerrainRules = {
    "asteroid": _SOLID,
    "planet": _SOLID,
    "field": KindRule(
        "terra.field",
        "A move in it of over half a unit’s Thrust takes a Power +2 hit on the fore Armor.",
        met_by_units=True,
    ),
    "cloud": KindRule("terra.cloud", "−2 Accuracy into, out of or through it."),
    "marker": KindRule("terra.terrain", "It has no effect."),
}
CLOUD = "Through a cloud", "−2 Accuracy"
