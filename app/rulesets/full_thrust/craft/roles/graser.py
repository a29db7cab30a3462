from app.rulesets.full_thrust.craft.role import AT_MINUS_TWO, FIGHTER_GUNS, Arms, CraftRole

_GRASERS = FIGHTER_GUNS.but(damage=(1, 1, 2, 2, 3, 3), armour="half_of_each")

RECORD = CraftRole(
    id="graser",
    name="graser fighters",
    rule="ft.fighter-types",
    points=42,
    arms=Arms(_GRASERS, AT_MINUS_TWO),
    attack_endurance=2,
    threat=1.6,
    shipbuilder=("graser",),
)
