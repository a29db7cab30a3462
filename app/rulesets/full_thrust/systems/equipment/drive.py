from app.rulesets.full_thrust.systems.records import Foreign, Number, Stock, SystemKind

RECORD = SystemKind(
    id="drive",
    name="Drive",
    rule="ft.order",
    symbol="M-8-12H8L13 12H-13z",
    mass=lambda size: size.share(5 * size.rating) if size.rating else 0,
    points=lambda size, mass: (3 if size.advanced else 2) * mass,
    options=("advanced",),
    number=Number("rating", "Thrust", most=99),
    one_to_a_row=True,
    most_hits=2,
    repair_order=50,
    stock=(Stock("Systems", "Drive", rating=4),),
    shipbuilder=Foreign("drive", rating="thrust"),
)
