from app.rulesets.full_thrust.craft.role import CraftRole
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE

RECORD = CraftRole(
    id="interceptor",
    name="interceptors",
    points=18,
    harms_ships=False,
    dogfight=BEAM_DIE.but(plus_one="interceptors"),
    shipbuilder=("interceptor", "lightInterceptor"),
)
