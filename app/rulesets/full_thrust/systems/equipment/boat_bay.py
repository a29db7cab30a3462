from app.rulesets.full_thrust.systems.records import Foreign, Number, Stock, SystemKind

RECORD = SystemKind(
    id="boats",
    name="Boat bay",
    rule="ft.build",
    symbol="M-12-9H12V9H-12zM-7-1H7L4 4H-4z",
    mass_for_units=(3, 2),
    points_per_mass=0,
    number=Number("rating", "Units", in_play=False),
    sacrifice_order=20,
    stock=(Stock("Systems", "Boat bay", rating=2),),
    shipbuilder=Foreign(bay="boat"),
)
