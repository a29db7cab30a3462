from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, D3
from app.rulesets.full_thrust.systems.defence import AS_AN_ADS, WEAPON_AS_A_PDS
from app.rulesets.full_thrust.systems.masses import as_a_graser
from app.rulesets.full_thrust.systems.records import AHEAD, CLASS, Foreign, Stock, SystemKind
from app.rulesets.full_thrust.systems.weapons.needle_beam import BY_CLASS

RECORD = SystemKind(
    id="phaser",
    name="Phaser",
    rule="ft.phaser",
    symbol="M-5-5Q-9 0-5 5M5-5Q9 0 5 5",
    mass=as_a_graser,
    number=CLASS._replace(most=4),
    most_arcs=6,
    points=lambda size, mass: 6 * mass if "advanced firecon" in size.aboard else 3 * mass + 2,
    attack=Attack(
        title="Phasers",
        band=12,
        dice="by_class",
        die=BEAM_DIE,
        damage=D3,
        damage_title="Phaser damage",
        armour="half_of_each",
        when_aimed=BY_CLASS.but(title="Phasers as needles"),
    ),
    defence=WEAPON_AS_A_PDS.but(
        with_advanced_fire_control=AS_AN_ADS.but(worth=WEAPON_AS_A_PDS.worth)
    ),
    stock=(Stock("Continuum", "Phaser", rating=1, arcs=AHEAD),),
    shipbuilder=Foreign("phaser", rating="class"),
)
