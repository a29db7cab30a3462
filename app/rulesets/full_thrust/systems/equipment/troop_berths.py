from app.rulesets.full_thrust.systems.records import Foreign, Number, Stock, SystemKind

RECORD = SystemKind(
    id="troops",
    name="Troop berths",
    rule="ft.build",
    symbol="M-12-9H12V9H-12zM-6 3 0-3 6 3",
    mass_for_units=(1, 3),
    points_per_mass=0,
    number=Number("rating", "Berths", in_play=False),
    sacrifice_order=None,
    stock=(Stock("Systems", "Troops", rating=3),),
    shipbuilder=Foreign(bay="troop"),
)
