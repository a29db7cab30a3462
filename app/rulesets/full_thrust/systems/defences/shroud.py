from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="shroud",
    name="Vapour shroud",
    rule="ft.shroud",
    symbol="M-12-7Q-6-13 0-7T12-7M-12 0Q-6-6 0 0T12 0M-12 7Q-6 1 0 7T12 7",
    mass=lambda size: size.share(5),
    stock=(Stock("Alien", "Vapour shroud"),),
    shipbuilder=Foreign("shroud"),
)
