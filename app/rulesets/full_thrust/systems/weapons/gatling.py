from app.rulesets.full_thrust.systems.masses import as_a_gatling
from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="gatling",
    name="Gatling battery",
    rule="ft.manual",
    symbol="M-5-4H5M-5 0H5M-5 4H5",
    mass=as_a_gatling,
    points_per_mass=4,
    most_arcs=6,
    manual="weapon",
    stock=(Stock("Continuum", "Gatling battery", arcs=AHEAD),),
    shipbuilder=Foreign("gatling"),
)
