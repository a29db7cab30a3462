from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import UNSCREENED_DIE
from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="submunition",
    name="Submunition pack",
    rule="ft.submunition",
    symbol="M-4 4 0-5 4 4M0-5V5",
    mass=1,
    most_arcs=6,
    attack=Attack(title="Submunitions", band=6, dice=(3, 2, 1), die=UNSCREENED_DIE, one_shot=True),
    sacrifice_order=50,
    stock=(Stock("Weapons", "Submunition", arcs=AHEAD),),
    shipbuilder=Foreign("submunition"),
)
