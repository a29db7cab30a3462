from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="heavy_missile",
    name="Heavy missile",
    rule="ft.heavy-missile",
    symbol="M0-7 2.5-3V3L5 6H-5L-2.5 3V-3z",
    mass=lambda size: 2 + size.extended,
    most_arcs=3,
    options=("extended",),
    beyond_repair=True,
    salvos="holds_and_launches",
    ordnance="heavy_missile",
    stock=(Stock("Continuum", "Heavy missile", arcs=AHEAD),),
    shipbuilder=Foreign("missile", arcs=3),
)
