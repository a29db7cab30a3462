from app.rulesets.full_thrust.systems.records import Foreign, Number, Stock, SystemKind

RECORD = SystemKind(
    id="magazine",
    name="Salvo magazine",
    rule="ft.salvo",
    symbol="M-11-12H11V12H-11zM-11-7H11",
    boarding_name="Boarding torpedo magazine",
    mass=lambda size: size.loads * (1 if size.boarding and size.continuum else 2 + size.extended),
    points=lambda size, mass: size.loads * (9 if size.extended else 6),
    number=Number("loads", "Loads"),
    options=("extended",),
    one_to_a_row=True,
    beyond_repair=True,
    salvos="holds",
    stock=(
        Stock("Weapons", "Magazine", loads=2),
        Stock("Boarding", "Boarding magazine", loads=2, boarding=True),
    ),
    shipbuilder=Foreign("magazine", "boardingTorpedoMagazine"),
)
