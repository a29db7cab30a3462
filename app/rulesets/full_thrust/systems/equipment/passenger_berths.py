from app.rulesets.full_thrust.systems.records import Foreign, Number, Stock, SystemKind

RECORD = SystemKind(
    id="passengers",
    name="Passenger berths",
    rule="ft.build",
    symbol="M-12-9H12V9H-12zM-6-2H-3M3-2H6",
    mass_for_units=(1, 4),
    points_per_mass=0,
    number=Number("rating", "Berths", in_play=False),
    sacrifice_order=None,
    stock=(Stock("Systems", "Passengers", rating=4),),
    shipbuilder=Foreign(bay="passenger"),
)
