from app.rulesets.full_thrust.systems.attack import Aimed, Attack
from app.rulesets.full_thrust.systems.beam_dice import ScoringDie
from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="needle",
    name="Needle beam",
    rule="ft.needle",
    symbol="M0-7V7M-3 3H3",
    mass=2,
    most_arcs=1,
    attack=Attack(
        title="Needle beams",
        band=12,
        die=ScoringDie(lines=((0, 0, 0, 0, 1, 1),)),
        armour="ignored",
        aimed=Aimed(destroys_on=6, meanings=("", "", "", "", "1 hull", "and the system")),
    ),
    sacrifice_order=40,
    stock=(Stock("Weapons", "Needle", arcs=("F",)),),
    shipbuilder=Foreign("needle", arcs=1, variants_by_hand=True),
)
