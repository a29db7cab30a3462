from app.rulesets.full_thrust.craft.role import (
    AT_MINUS_TWO,
    FIGHTER_GUNS,
    POOR_DOGFIGHTER,
    Arms,
    CraftRole,
)
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE

_GUNS = FIGHTER_GUNS.but(die=BEAM_DIE.modified(1, "attack fighters"))

RECORD = CraftRole(
    id="attack",
    name="attack fighters",
    points=24,
    arms=Arms(_GUNS, POOR_DOGFIGHTER),
    continuum_arms=Arms(_GUNS, AT_MINUS_TWO),
    at_missiles=None,
    barred=(),
    shipbuilder=("attack",),
)
