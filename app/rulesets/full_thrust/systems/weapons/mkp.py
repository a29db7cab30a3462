from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="mkp",
    name="MKP pack",
    rule="ft.manual",
    symbol="M-4-3V5M0-6V5M4-3V5",
    mass=1,
    points_per_mass=4,
    most_arcs=1,
    manual="weapon",
    stock=(Stock("Alien", "MKP pack", arcs=("F",)),),
    shipbuilder=Foreign("mkp", arcs=1),
)
