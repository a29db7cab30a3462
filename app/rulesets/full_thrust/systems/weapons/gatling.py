from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE
from app.rulesets.full_thrust.systems.defence import WEAPON_AS_A_PDS
from app.rulesets.full_thrust.systems.masses import as_a_gatling
from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="gatling",
    name="Gatling battery",
    rule="ft.gatling",
    symbol="M-5-4H5M-5 0H5M-5 4H5",
    mass=as_a_gatling,
    points_per_mass=4,
    most_arcs=6,
    attack=Attack(title="Gatlings", band=12, dice=(6,), die=BEAM_DIE),
    defence=WEAPON_AS_A_PDS,
    stock=(Stock("Continuum", "Gatling battery", arcs=AHEAD),),
    shipbuilder=Foreign("gatling"),
)
