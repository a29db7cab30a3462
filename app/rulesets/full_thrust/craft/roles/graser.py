from app.rulesets.full_thrust.craft.role import AT_MINUS_TWO, FIGHTER_GUNS, Arms, CraftRole
from app.rulesets.full_thrust.systems.beam_dice import D3

_GRASERS = FIGHTER_GUNS.but(damage=D3, armour="half_of_each")

RECORD = CraftRole(
    id="graser",
    name="graser fighters",
    rule="ft.fighter-types",
    points=42,
    arms=Arms(_GRASERS, AT_MINUS_TWO),
    at_missiles=-2,
    attack_endurance=2,
    threat=1.6,
    shipbuilder=("graser",),
)
