from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, ScoringDie
from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="mkp",
    name="MKP pack",
    rule="ft.mkp",
    symbol="M-4-3V5M0-6V5M4-3V5",
    mass=1,
    points_per_mass=4,
    most_arcs=1,
    attack=Attack(
        title="MKP packs",
        band=12,
        die=ScoringDie(lines=BEAM_DIE.lines[:1]),
        damage=(4,),
        armour="piercing",
        one_shot=True,
    ),
    stock=(Stock("Alien", "MKP pack", arcs=("F",)),),
    shipbuilder=Foreign("mkp", arcs=1),
)
