from app.rulesets.full_thrust.craft.role import CraftRole

RECORD = CraftRole(
    id="multi_role",
    name="multi-role fighters",
    rule="ft.fighter-types",
    points=30,
    armed_as=("standard", "interceptor", "attack"),
    shipbuilder=("multiRole",),
)
