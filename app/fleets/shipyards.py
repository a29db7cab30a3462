"""Each game's shipyard, by the id of its rule set."""

from app.engine.core.input_types import quoted
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed
from app.engine.shipyard.record import AnyShipyard
from app.rulesets import RULESETS

SHIPYARDS = {key: ruleset.shipyard for key, ruleset in RULESETS.items()}


def shipyard_for(ruleset: object) -> AnyShipyard:
    if not isinstance(ruleset, str) or ruleset not in SHIPYARDS:
        raise Malformed(f"The ruleset must be {listed(SHIPYARDS, 'or')}, not {quoted(ruleset)}.")
    return SHIPYARDS[ruleset]
