from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import UNSCREENED_DIE
from app.rulesets.full_thrust.systems.defence import AS_A_BEAM_1
from app.rulesets.full_thrust.systems.masses import as_a_beam
from app.rulesets.full_thrust.systems.records import CLASS, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="emp",
    name="EMP projector",
    rule="ft.emp",
    symbol="M-5-5-8 0H-5L-7 5M7-5 5 0H8L5 5",
    mass=as_a_beam,
    number=CLASS._replace(most=4),
    most_arcs=6,
    attack=Attack(
        title="EMP projectors", band=12, dice="by_class", die=UNSCREENED_DIE, disrupts=True
    ),
    defence=AS_A_BEAM_1.but(only_class=1),
    stock=(
        Stock(
            "Continuum",
            "EMP projector",
            rating=1,
        ),
    ),
    shipbuilder=Foreign("emp", rating="class"),
)
