from app.rulesets.full_thrust.systems.attack import Attack, ToHit
from app.rulesets.full_thrust.systems.beam_dice import UNSCREENED_DIE
from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind, Version


def _mode(title: str, needs: tuple[int, ...]) -> Attack:
    """A hit rolls as many beam dice as the number that it needed."""
    return Attack(
        title=title,
        band=6,
        dice=(1,) * len(needs),
        die=ToHit(needs=needs),
        damage=UNSCREENED_DIE,
        damage_dice=needs,
        damage_title="Fusion damage",
    )


RECORD = SystemKind(
    id="fusion_array",
    name="Fusion array",
    rule="ft.fusion",
    symbol="M0-7V7M-6-3.5 6 3.5M6-3.5-6 3.5",
    mass=lambda size: 2 + size.arcs,
    most_arcs=3,
    variants={"": "set before the battle", "flare": "flare", "torpedo": "torpedo"},
    attack=_mode("Fusion flares", (1, 2, 3, 4, 5, 6)),
    versions=(Version(_mode("Fusion torpedoes", (6, 5, 4, 3, 2, 1)), "torpedo"),),
    settable="for_a_turns_fire",
    stock=(Stock("Continuum", "Fusion array", arcs=("F",)),),
    shipbuilder=Foreign("fusion", arcs=1),
)
