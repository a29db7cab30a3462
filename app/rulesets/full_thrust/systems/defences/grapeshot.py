from app.rulesets.full_thrust.systems.defence import AS_A_PDS
from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="grapeshot",
    name="Grapeshot",
    rule="ft.grapeshot",
    symbol="M-9-9H-3V-3H-9zM3-9H9V-3H3zM-9 3H-3V9H-9zM3 3H9V9H3z",
    mass=1,
    points_per_mass=4,
    defence=AS_A_PDS.but(dice=4, one_shot=True, worth=2),
    stock=(Stock("Continuum", "Grapeshot"),),
    shipbuilder=Foreign("grapeshot"),
)
