from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="antimatter_missile",
    name="Antimatter missile",
    rule="ft.antimatter",
    symbol="M-4 7 0-3 4 7M-2.5 4H2.5M-4-6H4",
    mass=2,
    points_per_mass=5,
    most_arcs=3,
    beyond_repair=True,
    salvos="holds_and_launches",
    ordnance="antimatter_missile",
    stock=(Stock("Continuum", "Antimatter missile", arcs=AHEAD),),
    shipbuilder=Foreign("amt", arcs=3),
)
