from math import ceil

from app.rulesets.full_thrust.systems.attack import PROJECTILE, PROJECTILE_BANDS, Attack
from app.rulesets.full_thrust.systems.beam_dice import D6, ScoringDie
from app.rulesets.full_thrust.systems.defence import AS_A_BEAM_1, FIVE_OR_SIX
from app.rulesets.full_thrust.systems.records import (
    CLASS,
    Foreign,
    Size,
    Stock,
    SystemKind,
    Version,
)


def _mass(size: Size) -> float:
    if size.rating <= 1 and size.variant == "short":
        return 1.5
    mass = (
        2 if size.rating <= 1 else 3 + (size.arcs > 1) if size.rating == 2 else 3 * size.rating - 4
    )
    return {"short": ceil(mass / 2), "long": 2 * mass}.get(size.variant, mass)


def _gun(rating: int, variant: str) -> Attack:
    """Advanced screens take their level off the class, for the roll to double. A 6 never does."""
    doubles_on = [min(5, rating - level) for level in range(3)]
    lines = tuple(
        tuple(2 * rating if face <= most else rating for face in D6) for most in doubles_on
    )
    return Attack(
        title=f"K-gun {rating}, {variant}" if variant else f"K-gun {rating}",
        band=PROJECTILE_BANDS[variant],
        dice=(1, 1, 1, 1, 1),
        die=PROJECTILE,
        damage=ScoringDie(lines=lines, screens="advanced"),
        damage_title=f"K-gun {rating} damage",
        armour="piercing",
    )


_AS_POINT_DEFENCE = AS_A_BEAM_1.but(
    kills=AS_A_BEAM_1.kills.but(missile=FIVE_OR_SIX, again=()),
    continuum=AS_A_BEAM_1.kills,
    only_class=1,
    blind_aft_in_continuum=True,
    worth=0.8,
)

RECORD = SystemKind(
    id="kgun",
    name="K-gun",
    rule="ft.kgun",
    symbol="M-6.5-6.5V6.5M6.5-6.5V6.5",
    mass=_mass,
    points_per_mass=4,
    number=CLASS._replace(most=6),
    most_arcs=6,
    legal_arcs=lambda size: {1: 6, 2: 2}.get(size.rating, 1),
    variants={"": "standard", "short": "short", "long": "long"},
    attack=_gun(1, ""),
    versions=tuple(
        Version(_gun(rating, variant), variant, rating)
        for variant in PROJECTILE_BANDS
        for rating in range(1, 7)
    ),
    defence=_AS_POINT_DEFENCE,
    stock=(Stock("Alien", "K-gun 1", rating=1), Stock("Alien", "K-gun 3", rating=3, arcs=("F",))),
    shipbuilder=Foreign("kgun", rating="class"),
)
