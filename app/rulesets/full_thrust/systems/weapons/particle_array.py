from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE
from app.rulesets.full_thrust.systems.defence import WEAPON_AS_A_PDS
from app.rulesets.full_thrust.systems.masses import as_a_gatling
from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="particle_array",
    name="Twin particle array",
    rule="ft.gatling",
    symbol="M-3 6V-6L-6-2M3 6V-6L6-2",
    mass=as_a_gatling,
    points_per_mass=4,
    most_arcs=6,
    attack=Attack(title="Particle arrays", band=24, dice=(2,), die=BEAM_DIE),
    defence=WEAPON_AS_A_PDS,
    stock=(Stock("Continuum", "Twin particle array", arcs=AHEAD),),
    shipbuilder=Foreign("particle"),
)
