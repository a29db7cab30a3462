from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import PLASMA_DIE
from app.rulesets.full_thrust.systems.masses import as_a_graser
from app.rulesets.full_thrust.systems.records import AHEAD, CLASS, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="plasma_cannon",
    name="Plasma cannon",
    rule="ft.plasma-cannon",
    symbol="M-6.5-6.5H6.5V6.5H-6.5z",
    mass=as_a_graser,
    number=CLASS._replace(most=4),
    most_arcs=6,
    attack=Attack(title="Plasma cannon", band=12, dice="by_class", die=PLASMA_DIE),
    stock=(Stock("Continuum", "Plasma cannon", rating=1, arcs=AHEAD),),
    shipbuilder=Foreign("plasmaCannon", rating="class"),
)
