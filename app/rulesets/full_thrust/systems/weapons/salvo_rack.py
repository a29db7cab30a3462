from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="rack",
    name="Salvo rack",
    rule="ft.salvo",
    symbol="M-5 2 0-4 5 2M-5 6H5",
    boarding_name="Boarding torpedo rack",
    mass=lambda size: 5 if size.extended else 4,
    most_arcs=3,
    options=("extended",),
    beyond_repair=True,
    salvos="holds_and_launches",
    stock=(
        Stock("Weapons", "Salvo rack", arcs=AHEAD),
        Stock("Boarding", "Boarding rack", arcs=AHEAD, boarding=True),
    ),
    shipbuilder=Foreign("salvo", arcs=3),
)
