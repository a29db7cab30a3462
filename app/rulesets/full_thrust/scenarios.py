"""The built-in scenarios, read from `data/`."""

from app.engine.filing import built_in
from app.rulesets.full_thrust.catalogue import data_file
from app.rulesets.full_thrust.yard import YARD

FILES = {n: data_file(f"{n}.json") for n in ("ft-skirmish", "ft-boarding", "ft-fleet-action")}
SCENARIOS = built_in(YARD, FILES)
