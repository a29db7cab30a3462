from app.rulesets.full_thrust.systems.masses import by_arcs
from app.rulesets.full_thrust.systems.records import AHEAD, CLASS, Foreign, Size, Stock, SystemKind


def _mass(size: Size) -> int:
    return {2: 6 + 3 * size.arcs, 3: 18 + 6 * size.arcs}.get(size.rating, by_arcs(size))


RECORD = SystemKind(
    id="heavy_graser",
    name="Heavy graser",
    rule="ft.manual",
    symbol="M0-9.5 9 0 0 9.5-9 0z",
    mass=_mass,
    number=CLASS._replace(most=3),
    most_arcs=6,
    points=lambda size, mass: (4 if size.variant else 3) * mass,
    variants={"": "standard", "high-intensity": "high-intensity"},
    manual="weapon",
    stock=(Stock("Continuum", "Heavy graser", rating=1, arcs=AHEAD),),
    shipbuilder=Foreign("graser", flags=("heavy", "high-intensity"), rating="class"),
)
