from app.rulesets.full_thrust.craft.role import FIGHTER_GUNS, POOR_DOGFIGHTER, CraftRole
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE

RECORD = CraftRole(
    id="attack",
    name="attack fighters",
    points=24,
    attack=FIGHTER_GUNS.but(die=BEAM_DIE.but(plus_one="attack fighters")),
    dogfight=POOR_DOGFIGHTER,
    shipbuilder=("attack", "lightAttack"),
)
