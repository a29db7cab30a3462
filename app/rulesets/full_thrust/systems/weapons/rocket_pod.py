from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="rocket_pod",
    name="Rocket pod",
    rule="ft.rocket",
    symbol="M-6 5-3.5-5-1 5M1 5 3.5-5 6 5",
    mass=1,
    most_arcs=3,
    beyond_repair=True,
    salvos="holds_and_launches",
    ordnance="rockets",
    stock=(Stock("Continuum", "Rocket pod", arcs=AHEAD),),
    shipbuilder=Foreign("rocketPod", arcs=3),
)
