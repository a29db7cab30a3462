from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE
from app.rulesets.full_thrust.systems.masses import as_a_beam
from app.rulesets.full_thrust.systems.records import CLASS, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="gravitic_gun",
    name="Gravitic gun",
    rule="ft.gravitic",
    symbol="M-8-4-5 0-8 4M8-4 5 0 8 4",
    mass=as_a_beam,
    number=CLASS._replace(most=3),
    most_arcs=6,
    attack=Attack(
        title="Gravitic guns",
        band=12,
        dice="by_class",
        die=BEAM_DIE.but(again=()),
        by_speed=(6, 12, 18, 24),
    ),
    stock=(
        Stock(
            "Continuum",
            "Gravitic gun",
            rating=1,
        ),
    ),
    shipbuilder=Foreign("gravitic", rating="class"),
)
