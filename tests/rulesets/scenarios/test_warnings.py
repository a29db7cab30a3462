"""What set-up warns of, in both games."""

import pytest

from app.engine.battle.setup_warnings import warnings_of
from app.games.scenarios import SCENARIOS
from tests.rulesets.scenarios.convoy import CONVOY, OTHERWISE, RELAY, staged, written

pytestmark = [pytest.mark.rule("ft.ways"), pytest.mark.rule("terra.ways")]


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ({"blue": [CONVOY | {"count": 4}]}, "only 3 ships can get away like that."),
        ({"blue": [RELAY | {"round": 5}]}, "the game ends with"),
        ({"blue": [{"goal": "hold", "objective": "Gold"}]}, "no ship has Gold aboard."),
        ({"blue": [OTHERWISE], "last_round": None}, "the game has no last"),
        ({"ships": {"Oat": {"place": {"x": 73, "y": 1}}}}, "Oat is off the table."),
        ({"ships": {"Oat": {"due": {"round": 5}}}}, "Oat will not arrive"),
        (
            {"ships": {"Oat": {"due": {"after": "Rye"}}, "Rye": {"due": {"after": "Oat"}}}},
            "Oat will",
        ),
    ],
)
def test_set_up_warns(ruleset, more, warning):
    assert warning in warnings_of(staged(ruleset, written(**more)))[0].text


def test_set_up_warns_of_a_way_that_play_has_closed(begin):
    game = begin([CONVOY]).sink("Oat")
    assert game.warnings == []
    task = "get 2 of Oat, Rye and Yam off the east edge"
    why = "only 1 ship can get away like that"
    assert game.gone("Rye", by="south").warnings == [f"blue cannot {task}: {why}."]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_no_built_in_scenario_has_a_warning_and_its_briefing_names_its_rounds(scenario):
    battle = SCENARIOS[scenario][1].position
    assert warnings_of(battle) == []
    rounds = {way.round for side in battle.sides.values() for way in side.conditions} - {1}
    assert all(f"{battle.terms.round} {number}" in battle.briefing for number in rounds)


def test_a_ship_or_a_whole_zone_inside_a_planet_is_warned_of(begin):
    game = begin([RELAY], table="plotted").do("place", unit="Oat", x=41, y=24)
    game.do("add_terrain", kind="planet", x=36, y=24, radius=4.9)
    assert game.warnings == []
    game.do("correct_terrain", terrain=list(game.state.terrain)[-1], radius=5.1)
    ship, zone = game.warnings
    assert (ship, zone.endswith("Relay is all inside Planet.")) == ("Oat is inside Planet.", True)
