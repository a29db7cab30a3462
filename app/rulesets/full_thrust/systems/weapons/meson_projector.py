from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE
from app.rulesets.full_thrust.systems.defence import WEAPON_AS_A_PDS
from app.rulesets.full_thrust.systems.masses import by_arcs
from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="meson_projector",
    name="Meson projector",
    rule="ft.gatling",
    symbol="M-6 5V-5L0 2 6-5V5",
    mass=by_arcs,
    points_per_mass=4,
    most_arcs=6,
    attack=Attack(title="Meson projectors", band=48, die=BEAM_DIE),
    defence=WEAPON_AS_A_PDS,
    stock=(Stock("Continuum", "Meson projector", arcs=AHEAD),),
    shipbuilder=Foreign("meson"),
)
