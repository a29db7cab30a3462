from app.rulesets.full_thrust.craft.role import AT_MINUS_TWO, FIGHTER_GUNS, Arms, CraftRole
from app.rulesets.full_thrust.systems.beam_dice import PLASMA_DIE

RECORD = CraftRole(
    id="plasma",
    name="plasma fighters",
    rule="ft.fighter-types",
    points=42,
    arms=Arms(FIGHTER_GUNS.but(die=PLASMA_DIE), AT_MINUS_TWO),
    at_missiles=-2,
    attack_endurance=2,
    threat=2,
    shipbuilder=("plasma",),
)
