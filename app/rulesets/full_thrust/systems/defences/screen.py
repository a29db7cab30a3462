from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="screen",
    name="Screen",
    rule="ft.beam",
    symbol="M0-12 11-8V1Q11 9 0 13-11 9-11 1V-8z",
    mass=lambda size: max(3 * size.rating, size.share(5 * size.rating)),
    by_level="Screens",
    repair_order=60,
    stock=(Stock("Systems", "Screen"),),
    shipbuilder=Foreign("screen"),
)
