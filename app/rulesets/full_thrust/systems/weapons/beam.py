from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE
from app.rulesets.full_thrust.systems.defence import AS_A_BEAM_1
from app.rulesets.full_thrust.systems.masses import as_a_beam
from app.rulesets.full_thrust.systems.records import AHEAD, CLASS, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="beam",
    name="Beam",
    rule="ft.beam",
    symbol="",
    mass=lambda size: (
        1 if size.continuum and size.broadside and size.rating == 2 else as_a_beam(size)
    ),
    number=CLASS,
    most_arcs=6,
    attack=Attack(title="Beams", band=12, dice="by_class", die=BEAM_DIE),
    defence=AS_A_BEAM_1.but(pool="beams", only_class=1),
    repair_order=70,
    stock=(
        Stock("Weapons", "Beam 1", rating=1),
        Stock("Weapons", "Beam 2", rating=2, arcs=AHEAD),
        Stock("Weapons", "Beam 3", rating=3, arcs=("F",)),
    ),
    shipbuilder=Foreign("beam", rating="class"),
)
