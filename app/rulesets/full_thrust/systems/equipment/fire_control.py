from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="firecon",
    name="Fire control",
    rule="ft.firecon",
    symbol="M-11-5V-11H-5M5-11H11V-5M11 5V11H5M-5 11H-11V5M0-4V4M-4 0H4",
    mass=1,
    points=lambda size, mass: (5 if size.advanced else 4) * mass,
    options=("advanced",),
    repair_order=40,
    stock=(Stock("Systems", "Fire control"),),
    shipbuilder=Foreign("fireControl"),
)
