from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, D6
from app.rulesets.full_thrust.systems.masses import by_arcs
from app.rulesets.full_thrust.systems.records import (
    AHEAD,
    CLASS,
    Foreign,
    Size,
    Stock,
    SystemKind,
    Version,
)


def _mass(size: Size) -> int:
    return {2: 6 + 3 * size.arcs, 3: 18 + 6 * size.arcs}.get(size.rating, by_arcs(size))


_INTENSE = Attack(
    title="High-intensity grasers",
    band=18,
    dice="by_class",
    die=BEAM_DIE,
    damage=D6,
    damage_title="Heavy graser damage",
    armour="half_of_each",
)

RECORD = SystemKind(
    id="heavy_graser",
    name="Heavy graser",
    rule="ft.graser",
    symbol="M0-9.5 9 0 0 9.5-9 0z",
    mass=_mass,
    number=CLASS._replace(most=3),
    most_arcs=6,
    points=lambda size, mass: (4 if size.variant else 3) * mass,
    variants={"": "standard", "high-intensity": "high-intensity"},
    attack=_INTENSE.but(title="Heavy grasers", die=BEAM_DIE.but(again=())),
    versions=(Version(_INTENSE, "high-intensity"),),
    stock=(Stock("Continuum", "Heavy graser", rating=1, arcs=AHEAD),),
    shipbuilder=Foreign("graser", flags=("heavy", "high-intensity"), rating="class"),
)
