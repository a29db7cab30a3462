from math import ceil

from app.rulesets.full_thrust.systems.records import CLASS, Foreign, Size, Stock, SystemKind


def _mass(size: Size) -> float:
    if size.rating <= 1 and size.variant == "short":
        return 1.5
    mass = (
        2 if size.rating <= 1 else 3 + (size.arcs > 1) if size.rating == 2 else 3 * size.rating - 4
    )
    return {"short": ceil(mass / 2), "long": 2 * mass}.get(size.variant, mass)


RECORD = SystemKind(
    id="kgun",
    name="K-gun",
    rule="ft.manual",
    symbol="M-6.5-6.5V6.5M6.5-6.5V6.5",
    mass=_mass,
    points_per_mass=4,
    number=CLASS._replace(most=6),
    most_arcs=6,
    legal_arcs=lambda size: {1: 6, 2: 2}.get(size.rating, 1),
    variants={"": "standard", "short": "short", "long": "long"},
    manual="weapon",
    stock=(Stock("Alien", "K-gun 1", rating=1), Stock("Alien", "K-gun 3", rating=3, arcs=("F",))),
    shipbuilder=Foreign("kgun", rating="class"),
)
