"""Ways to win and reinforcements in a scenario’s file."""

import json

import pytest

from app.engine.core.refusals import Malformed
from app.engine.shipyard.json_format import checked, write_document
from app.engine.shipyard.saving import scenario_of
from tests.rulesets.scenarios.convoy import (
    CONVOY,
    LAST,
    OTHERWISE,
    RELAY,
    SINK_TWO,
    staged,
    written,
)

pytestmark = [pytest.mark.rule("ft.ways"), pytest.mark.rule("terra.ways")]


def test_all_of_it_is_saved_as_a_scenario(ruleset):
    ways = [CONVOY | {"ftl": True}, RELAY | {"points": 5}, {"goal": "break", "share": 30}]
    due = {"hidden": True, "due": {"round": 3, "after": "Kite", "delay": 2, "edge": "west"}}
    before = staged(ruleset, written(ways, [SINK_TWO, OTHERWISE], {"Owl": due}, plays_on=True))
    saved = checked(ruleset.shipyard, "scenario", scenario_of(ruleset.shipyard, before, "Test"))
    file = json.loads(json.dumps(write_document(ruleset.shipyard, saved)))
    assert staged(ruleset, file) == before


def test_a_game_saved_half_way_needs_only_what_is_left(begin):
    game = begin([CONVOY], ships={"Owl": {"due": {"after": "Kite"}}}).gone("Oat").sink("Kite")
    shipyard = game.ruleset.shipyard
    saved = checked(shipyard, "scenario", scenario_of(shipyard, game.state, "Test"))
    way = saved.sides[0].wins[0]
    assert (len(way.ships), way.count, saved.ships[-1].due.round) == (2, 1, 2)


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ({"blue": [CONVOY | {"ships": ["Oat", "Fig"]}]}, "names no ship"),
        ({"blue": [CONVOY | {"edge": "up"}]}, "Edge must be"),
        ({"blue": [RELAY | {"zone": "moon"}]}, "names no piece"),
        ({"blue": [LAST | {"points": 5}]}, "has points"),
        ({"ships": {"Owl": {"due": {"after": "Owl"}}}}, "no other ship’s id"),
    ],
)
def test_a_bad_file_is_told_why(ruleset, more, fault):
    with pytest.raises(Malformed, match=fault):
        staged(ruleset, written(**more))
