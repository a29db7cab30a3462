from app.rulesets.full_thrust.systems.defence import AS_AN_ADS
from app.rulesets.full_thrust.systems.defences.point_defence import AT_A_BARE_SHIP
from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="ads",
    name="ADS",
    rule="ft.ads",
    symbol="M0-7V-3M0 7V3M-7 0H-3M7 0H3",
    mass=lambda size: 2 + (size.arcs > 3),
    most_arcs=6,
    attack=AT_A_BARE_SHIP.but(title="ADS", dice=(2, 1)),
    defence=AS_AN_ADS,
    repair_order=120,
    sacrifice_order=70,
    stock=(Stock("Continuum", "ADS"),),
    shipbuilder=Foreign("ads", arcs=3),
)
