from app.rulesets.full_thrust.craft.role import WEAK_GUNS, Arms, CraftRole
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE

_DOGFIGHT = BEAM_DIE.modified(1, "interceptors")

RECORD = CraftRole(
    id="interceptor",
    name="interceptors",
    points=18,
    arms=Arms(None, _DOGFIGHT),
    continuum_arms=Arms(WEAK_GUNS, _DOGFIGHT),
    at_missiles=1,
    barred=(),
    shipbuilder=("interceptor",),
)
