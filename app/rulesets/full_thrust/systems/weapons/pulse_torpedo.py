from app.rulesets.full_thrust.systems.attack import Attack, ToHit
from app.rulesets.full_thrust.systems.beam_dice import D6
from app.rulesets.full_thrust.systems.records import Foreign, Size, Stock, SystemKind


def _mass(size: Size) -> int:
    usual = 3 + size.arcs
    return {"short": 2 + (size.arcs > 1), "long": 2 * usual}.get(size.variant, usual)


RECORD = SystemKind(
    id="torpedo",
    name="Pulse torpedo",
    rule="ft.torpedo",
    symbol="M0-6 5 0 0 6-5 0z",
    mass=_mass,
    most_arcs=3,
    variants={"": "standard", "short": "short", "long": "long"},
    attack=Attack(
        title="Pulse torpedoes",
        band=6,
        dice=(1, 1, 1, 1, 1),
        die=ToHit(needs=(2, 3, 4, 5, 6)),
        damage=D6,
        damage_title="Torpedo damage",
        armour="half_of_each",
    ),
    repair_order=80,
    stock=(Stock("Weapons", "Pulse torpedo", arcs=("F",)),),
    shipbuilder=Foreign("torpedoPulse"),
)
