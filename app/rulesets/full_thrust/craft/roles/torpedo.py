from app.rulesets.full_thrust.craft.role import (
    AT_MINUS_TWO,
    FIGHTER_GUNS,
    POOR_DOGFIGHTER,
    WEAK_GUNS,
    Arms,
    CraftRole,
)
from app.rulesets.full_thrust.systems.beam_dice import ONLY_SIXES, less_screens

_TORPEDOES = FIGHTER_GUNS.but(
    die=less_screens((0, 0, 0, 4, 5, 6)).but(note="torpedoes"),
    armour="half_of_all",
    one_shot=True,
)
_SPENT = FIGHTER_GUNS.but(die=ONLY_SIXES.but(note="no torpedoes"))

RECORD = CraftRole(
    id="torpedo",
    name="torpedo fighters",
    points=36,
    arms=Arms(_TORPEDOES, POOR_DOGFIGHTER, _SPENT),
    continuum_arms=Arms(_TORPEDOES.but(armour="half_of_each"), AT_MINUS_TWO, WEAK_GUNS),
    at_missiles=None,
    payload="torpedoes",
    threat=2.5,
    shipbuilder=("torpedo",),
)
