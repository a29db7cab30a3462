from app.rulesets.full_thrust.systems.attack import Aimed, Attack
from app.rulesets.full_thrust.systems.beam_dice import ScoringDie
from app.rulesets.full_thrust.systems.records import (
    Edition,
    Foreign,
    Number,
    Size,
    Stock,
    SystemKind,
    Version,
)


def _mass(size: Size) -> int:
    return 2 + (size.arcs > 2) if size.rating <= 1 else (1 + size.arcs) << (size.rating - 1)


BY_CLASS = Attack(
    title="Needle beams",
    band=12,
    dice="by_class",
    die=ScoringDie(lines=((0, 0, 0, 1, 1, 1),)),
    armour="ignored",
    aimed=Aimed(),
)
"""Continuum's. The Fleet Book has only class 1."""
_CLASS_1: dict[Edition, Attack] = {
    "fleet-book": BY_CLASS.but(dice=(1,), die=ScoringDie(lines=((0, 0, 0, 0, 1, 1),))),
    "continuum": BY_CLASS.but(dice=(1,)),
}

RECORD = SystemKind(
    id="needle",
    name="Needle beam",
    rule="ft.needle",
    symbol="M0-7V7M-3 3H3",
    mass=_mass,
    # One with no class is class 1.
    number=Number("rating", "Class", most=4, in_name=True, shown_from=2),
    most_arcs=3,
    legal_arcs=lambda size: 3 if size.continuum else 1,
    attack=BY_CLASS,
    versions=tuple(
        Version(attack, rating=rating, edition=edition)
        for edition, attack in _CLASS_1.items()
        for rating in (0, 1)
    ),
    sacrifice_order=40,
    stock=(Stock("Weapons", "Needle", arcs=("F",)),),
    shipbuilder=Foreign("needle", arcs=1, rating="class"),
)
