"""The games that Starboard referees. A new one is a folder here and a line in `RULESETS`."""

from typing import Any

from app.engine.ruleset import RuleSet
from app.rulesets.sword_of_terra import SWORD_OF_TERRA

RULESETS: dict[str, RuleSet[Any]] = {ruleset.id: ruleset for ruleset in [SWORD_OF_TERRA]}
