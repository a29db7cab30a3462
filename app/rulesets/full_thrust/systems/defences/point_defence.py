from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import ONLY_SIXES
from app.rulesets.full_thrust.systems.defence import AS_A_PDS
from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind, Version

AT_A_BARE_SHIP = Attack(
    title="Point defence", band=6, die=ONLY_SIXES, only_bare=True, fire_control=False
)

RECORD = SystemKind(
    id="pds",
    name="Point defence",
    rule="ft.pds",
    symbol=(
        "M0-12V-5M0 12V5M-12 0H-5M12 0H5"
        "M-8.5-8.5-3.5-3.5M8.5 8.5 3.5 3.5M8.5-8.5 3.5-3.5M-8.5 8.5-3.5 3.5"
    ),
    mass=1,
    versions=(Version(AT_A_BARE_SHIP, edition="continuum"),),
    defence=AS_A_PDS.but(pool="pds"),
    repair_order=120,
    sacrifice_order=70,
    stock=(Stock("Systems", "Point defence"),),
    shipbuilder=Foreign("pds"),
)
