from app.rulesets.full_thrust.craft.role import CraftRole

RECORD = CraftRole(id="standard", name="fighters", points=18, barred=(), shipbuilder=("standard",))
