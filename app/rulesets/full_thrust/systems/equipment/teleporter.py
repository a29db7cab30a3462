from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="teleporter",
    name="Teleporter",
    rule="board.teleporter",
    symbol="M-12 10H12M-12-10H12M-6-6V6M0-6V6M6-6V6",
    mass=1,
    points_per_mass=12,
    repair_order=100,
    stock=(Stock("Boarding", "Teleporter", place=-2),),
    shipbuilder=Foreign("transporter", note="Its transporters become teleporters."),
)
