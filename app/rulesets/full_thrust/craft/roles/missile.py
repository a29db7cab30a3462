from app.rulesets.full_thrust.craft.role import AT_MINUS_TWO, WEAK_GUNS, Arms, CraftRole

RECORD = CraftRole(
    id="missile",
    name="missile fighters",
    rule="ft.fighter-types",
    points=24,
    arms=Arms(WEAK_GUNS, AT_MINUS_TWO),
    at_missiles=-2,
    payload="missiles",
    launches_salvo=True,
    threat=0.3,
    shipbuilder=("missile",),
)
