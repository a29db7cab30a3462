from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="scattergun",
    name="Scattergun",
    rule="ft.manual",
    symbol="M-5 12H5L0 4zM0-2V-13M-4 0-11-9M4 0 11-9",
    mass=1,
    points_per_mass=5,
    manual="weapon",
    stock=(Stock("Alien", "Scattergun"),),
    shipbuilder=Foreign("scatterGun"),
)
