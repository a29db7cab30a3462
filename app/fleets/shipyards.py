"""Each game's shipyard, by the id of its rule set."""

from typing import Any

from app.engine.core.input_types import quoted
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed
from app.engine.shipyard.staging import Yard
from app.rulesets import RULESETS

YARDS = {key: ruleset.yard for key, ruleset in RULESETS.items()}


def yard_for(ruleset: object) -> Yard[Any]:
    if not isinstance(ruleset, str) or ruleset not in YARDS:
        raise Malformed(f"The ruleset must be {listed(YARDS, 'or')}, not {quoted(ruleset)}.")
    return YARDS[ruleset]
