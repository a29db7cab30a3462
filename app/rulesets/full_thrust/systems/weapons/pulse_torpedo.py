from app.rulesets.full_thrust.systems.attack import PROJECTILE, PROJECTILE_BANDS, Attack
from app.rulesets.full_thrust.systems.beam_dice import D6, less_screens
from app.rulesets.full_thrust.systems.records import Foreign, Size, Stock, SystemKind, Version


def _mass(size: Size) -> int:
    usual = 3 + size.arcs
    return {"short": 2 + (size.arcs > 1), "long": 2 * usual}.get(size.variant, usual)


def _torpedo(variant: str) -> Attack:
    return Attack(
        title=f"{variant} pulse torpedoes".strip().capitalize(),
        band=PROJECTILE_BANDS[variant],
        dice=(1, 1, 1, 1, 1),
        die=PROJECTILE,
        damage=less_screens(D6),
        damage_title="Torpedo damage",
        armour="half_of_each",
    )


RECORD = SystemKind(
    id="torpedo",
    name="Pulse torpedo",
    rule="ft.torpedo",
    symbol="M0-6 5 0 0 6-5 0z",
    mass=_mass,
    most_arcs=3,
    variants={"": "standard", "short": "short", "long": "long"},
    attack=_torpedo(""),
    versions=(Version(_torpedo("short"), "short"), Version(_torpedo("long"), "long")),
    repair_order=80,
    stock=(Stock("Weapons", "Pulse torpedo", arcs=("F",)),),
    shipbuilder=Foreign("torpedoPulse"),
)
