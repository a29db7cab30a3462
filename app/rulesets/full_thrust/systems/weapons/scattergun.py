from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import D3, D6, UNSCREENED_DIE
from app.rulesets.full_thrust.systems.defence import Defence, Kills
from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind, Version

_AT_A_SHIP = Attack(
    title="Scatterguns", band=6, die=UNSCREENED_DIE, fire_control=False, one_shot=True
)

_KILLS = Kills(
    craft=D6,
    heavy=D3,
    light=(2, 3, 4, 5, 6, 7),
    missile=(1, 1, 1, 1, 1, 1),
    bolt=(0, 0, 0, 1, 1, 2),
)

RECORD = SystemKind(
    id="scattergun",
    name="Scattergun",
    rule="ft.scattergun",
    symbol="M-5 12H5L0 4zM0-2V-13M-4 0-11-9M4 0 11-9",
    mass=1,
    points_per_mass=5,
    attack=_AT_A_SHIP.but(die=UNSCREENED_DIE.but(again=())),
    versions=(Version(_AT_A_SHIP, edition="continuum"),),
    defence=Defence(kills=_KILLS, covers="unaided", stray=1, one_shot=True, worth=2),
    stock=(Stock("Alien", "Scattergun"),),
    shipbuilder=Foreign("scatterGun"),
)
