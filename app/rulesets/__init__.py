"""The games that Starboard referees. A new one is a folder here and an entry in `_ALL`."""

from typing import cast

from app.engine.battle.base import BaseBattle
from app.engine.ruleset import RuleSet
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.sword_of_terra import SWORD_OF_TERRA

# A rule set takes only its own kind of position. Code outside the engine hands it none but those
# that it made, which types cannot say.
_ALL = cast(tuple[RuleSet[BaseBattle], ...], (SWORD_OF_TERRA, FULL_THRUST))
RULESETS = {ruleset.id: ruleset for ruleset in _ALL}
