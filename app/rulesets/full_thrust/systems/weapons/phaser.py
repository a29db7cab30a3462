from app.rulesets.full_thrust.systems.masses import as_a_graser
from app.rulesets.full_thrust.systems.records import AHEAD, CLASS, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="phaser",
    name="Phaser",
    rule="ft.manual",
    symbol="M-5-5Q-9 0-5 5M5-5Q9 0 5 5",
    mass=as_a_graser,
    number=CLASS._replace(most=4),
    most_arcs=6,
    points=lambda size, mass: 6 * mass if "advanced firecon" in size.aboard else 3 * mass + 2,
    manual="weapon",
    stock=(Stock("Continuum", "Phaser", rating=1, arcs=AHEAD),),
    shipbuilder=Foreign("phaser", rating="class"),
)
