from math import ceil

from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="turret",
    name="Turret",
    rule="ft.turret",
    symbol="M-6 5A6 6 0 0 1 6 5zM0-1V-7",
    mass=lambda size: ceil(size.carried / (8 - size.arcs)),
    most_arcs=6,
    mass_for_each=50,
    one_to_a_row=True,
    stock=(Stock("Continuum", "Turret"),),
    shipbuilder=Foreign("turret"),
)
