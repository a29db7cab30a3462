from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="launcher",
    name="Salvo launcher",
    rule="ft.salvo",
    symbol="M-5 1 0-5 5 1M-5 6 0 0 5 6",
    boarding_name="Boarding torpedo launcher",
    mass=lambda size: 2 if size.boarding and size.continuum else 3,
    points=lambda size, mass: 9,
    most_arcs=3,
    options=("magazine",),
    salvos="launches",
    repair_order=110,
    stock=(
        Stock("Weapons", "Salvo launcher", arcs=AHEAD),
        Stock("Boarding", "Boarding launcher", arcs=AHEAD, boarding=True),
    ),
    shipbuilder=Foreign("salvoLauncher", "boardingTorpedoLauncher", arcs=3),
)
