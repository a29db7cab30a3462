from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE
from app.rulesets.full_thrust.systems.defence import WEAPON_AS_A_PDS
from app.rulesets.full_thrust.systems.masses import by_arcs
from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind, Version

_LONG = Attack(title="Pulsers", band=36, die=BEAM_DIE)

RECORD = SystemKind(
    id="pulser",
    name="Pulser",
    rule="ft.pulser",
    symbol="M-7 0H-4L-2-6 2 6 4 0H7",
    mass=by_arcs,
    points_per_mass=5,
    most_arcs=6,
    variants={"": "set before the battle", "short": "close", "medium": "medium", "long": "long"},
    attack=_LONG,
    versions=(
        Version(_LONG.but(band=12, dice=(6,)), "short"),
        Version(_LONG.but(band=24, dice=(2,)), "medium"),
        Version(_LONG.but(band=48), edition="continuum"),
    ),
    settable="once",
    defence=WEAPON_AS_A_PDS,
    stock=(Stock("Alien", "Pulser", arcs=AHEAD),),
    shipbuilder=Foreign("pulser"),
)
