from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="fusion_array",
    name="Fusion array",
    rule="ft.manual",
    symbol="M0-7V7M-6-3.5 6 3.5M6-3.5-6 3.5",
    mass=lambda size: 2 + size.arcs,
    most_arcs=3,
    variants={"": "set before the battle", "flare": "flare", "torpedo": "torpedo"},
    manual="weapon",
    stock=(Stock("Continuum", "Fusion array", arcs=("F",)),),
    shipbuilder=Foreign("fusion", arcs=1),
)
