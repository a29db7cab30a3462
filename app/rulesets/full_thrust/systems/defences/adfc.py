from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="adfc",
    name="ADFC",
    rule="ft.pds",
    symbol="M-11-5V-11H-5M5-11H11V-5M11 5V11H5M-5 11H-11V5M-6 3A6 6 0 0 1 6 3M0 3V4",
    mass=2,
    points=lambda size, mass: (5 if size.advanced else 4) * mass,
    options=("advanced",),
    sacrifice_order=30,
    stock=(Stock("Systems", "ADFC"),),
    shipbuilder=Foreign("adfc"),
)
