from app.rulesets.full_thrust.systems.records import AHEAD, CLASS, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="bolt_launcher",
    name="Plasma bolt launcher",
    rule="ft.bolt",
    symbol="M-7-3A7.6 7.6 0 1 0 7-3",
    mass=lambda size: size.rating * (2 + size.arcs if size.continuum else 5),
    number=CLASS._replace(most=6),
    most_arcs=3,
    mass_for_each=50,
    salvos="recharges_and_launches",
    ordnance="plasma_bolt",
    stock=(Stock("Alien", "Plasma bolt launcher", rating=1, arcs=AHEAD),),
    shipbuilder=Foreign("pbl", rating="class", arcs=3),
)
