from app.rulesets.full_thrust.systems.records import Foreign, Number, Stock, SystemKind

RECORD = SystemKind(
    id="hold",
    name="Cargo hold",
    rule="ft.build",
    symbol="M-12-9H12V9H-12zM-8 9V2H8V9M0 2V9M-4 2V-5H4V2",
    mass_for_units=(1, 1),
    points_per_mass=0,
    number=Number("rating", "Units", in_play=False),
    sacrifice_order=None,
    stock=(Stock("Systems", "Hold", rating=4),),
    shipbuilder=Foreign(bay="cargo"),
)
