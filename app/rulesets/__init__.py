"""The games that Starboard referees. A new one is a folder here and a line in `RULESETS`."""

from typing import Any

from app.engine.ruleset import RuleSet
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.sword_of_terra import SWORD_OF_TERRA

_ALL: tuple[RuleSet[Any], ...] = (SWORD_OF_TERRA, FULL_THRUST)
RULESETS = {ruleset.id: ruleset for ruleset in _ALL}
