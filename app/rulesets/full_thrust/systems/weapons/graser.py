from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, D3
from app.rulesets.full_thrust.systems.masses import as_a_graser
from app.rulesets.full_thrust.systems.records import AHEAD, CLASS, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="graser",
    name="Graser",
    rule="ft.graser",
    symbol="M-5-4-8 0-5 4M5-4 8 0 5 4",
    mass=as_a_graser,
    number=CLASS._replace(most=4),
    most_arcs=6,
    attack=Attack(
        title="Grasers",
        band=12,
        dice="by_class",
        die=BEAM_DIE,
        damage=D3,
        damage_title="Graser damage",
        armour="half_of_each",
    ),
    stock=(Stock("Continuum", "Graser", rating=1, arcs=AHEAD),),
    shipbuilder=Foreign("graser", rating="class"),
)
