from app.rulesets.full_thrust.systems.records import Foreign, Number, Stock, SystemKind

RECORD = SystemKind(
    id="hold",
    name="Cargo hold",
    rule="ft.build",
    symbol="M-12-9H12V9H-12zM-12-9 12 9M12-9-12 9",
    mass_for_units=(1, 1),
    points_per_mass=0,
    number=Number("rating", "Units", in_play=False),
    sacrifice_order=None,
    stock=(Stock("Systems", "Hold", rating=4),),
    shipbuilder=Foreign(bay="cargo"),
)
