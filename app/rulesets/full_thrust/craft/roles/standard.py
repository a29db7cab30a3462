from app.rulesets.full_thrust.systems.records import CraftRole

RECORD = CraftRole(id="standard", name="fighters", points=18, shipbuilder=("standard",))
