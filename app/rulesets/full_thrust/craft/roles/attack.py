from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE
from app.rulesets.full_thrust.systems.records import FIGHTER_GUNS, POOR_DOGFIGHTER, CraftRole

RECORD = CraftRole(
    id="attack",
    name="attack fighters",
    points=24,
    attack=FIGHTER_GUNS.but(die=BEAM_DIE.but(plus_one="attack fighters")),
    dogfight=POOR_DOGFIGHTER,
    shipbuilder=("attack", "lightAttack"),
)
