from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="stealth_field",
    name="Stealth field",
    rule="ft.stealth",
    symbol="M-13 0Q0-14 13 0 0 14-13 0zM-10 11 10-11",
    mass=lambda size: size.share(5),
    points_per_mass=6,
    stock=(Stock("Continuum", "Stealth field"),),
    shipbuilder=Foreign("stealthField"),
)
