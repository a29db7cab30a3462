from app.rulesets.full_thrust.systems.masses import by_arcs
from app.rulesets.full_thrust.systems.records import AHEAD, Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="pulser",
    name="Pulser",
    rule="ft.manual",
    symbol="M-7 0H-4L-2-6 2 6 4 0H7",
    mass=by_arcs,
    points_per_mass=5,
    most_arcs=6,
    variants={"": "set before the battle", "short": "close", "medium": "medium", "long": "long"},
    manual="weapon",
    stock=(Stock("Alien", "Pulser", arcs=AHEAD),),
    shipbuilder=Foreign("pulser"),
)
