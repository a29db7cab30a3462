from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="ftl",
    name="FTL drive",
    rule="ft.edge",
    symbol="M-13-8-5 0-13 8M-4-8 4 0-4 8M5-8 13 0 5 8",
    mass=lambda size: size.share(10),
    points=lambda size, mass: (3 if size.advanced else 2) * mass,
    options=("advanced",),
    one_to_a_row=True,
    sacrifice_order=10,
    stock=(Stock("Systems", "FTL"),),
    shipbuilder=Foreign("ftl"),
)
