"""The built-in scenarios, read from `data/`."""

from app.engine.filing import built_in
from app.rulesets.sword_of_terra.catalogue import data_file
from app.rulesets.sword_of_terra.yard import YARD

FILES = {
    name: data_file(f"{name}.json")
    for name in ("terra-skirmish", "terra-boarding", "terra-fleet-action")
}
SCENARIOS = built_in(YARD, FILES)
