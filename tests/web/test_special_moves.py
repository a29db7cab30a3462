"""Arrival by FTL, and marines for a friend, from a scenario's file and from the page."""

import json

import pytest

from app.engine.core.refusals import Malformed
from app.engine.shipyard.json_format import read_document, write_document
from app.engine.shipyard.staging import stage
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.sword_of_terra import SWORD_OF_TERRA
from tests.web.test_corrections import opened, press


def with_a_jump(ruleset, scenario):
    written = json.loads(ruleset.shipyard.scenario_files[scenario])
    written["sides"][0]["seats"][0]["ships"][0]["due"] = {"round": 2, "ftl": True}
    return read_document(ruleset.shipyard, written)


def test_a_scenario_file_brings_a_ship_by_ftl_in_full_thrust_only():
    shipyard = FULL_THRUST.shipyard
    again = read_document(
        shipyard, write_document(shipyard, with_a_jump(FULL_THRUST, "ft-skirmish"))
    )
    assert stage(shipyard, again, "own").position.units["u1"].due.ftl
    with pytest.raises(Malformed, match="No ship arrives by FTL"):
        stage(SWORD_OF_TERRA.shipyard, with_a_jump(SWORD_OF_TERRA, "terra-skirmish"), "own")


def test_the_page_asks_for_a_d12_as_a_ship_jumps_in(store, client):
    sitting, load = opened(store, client, "ft-skirmish", dice="real")
    sitting.do("hide", unit="u1").do("set_due", unit="u1", in_round=1, ftl=True)
    sitting.do("done").do("order_of_play", order=["concord"])
    while not sitting.view.questions:
        sitting.do("done")
    assert 'data-face="12"' in load().html
    sitting.answer([12], [2])
    assert "What is within 6 MU" in load().html


def test_with_just_the_sheets_a_tool_sends_marines_to_a_friend(store, client):
    sitting, load = opened(store, client, "terra-skirmish", play="sheets")
    page = load()
    for name, value in (("tool", "send"), ("unit", "u1"), ("target", "u2"), ("party", 2)):
        press(page, lambda each, n=name, v=value: each.meaning.get("set", {}).get(n) == v)
    press(page, lambda each: each.meaning.get("action") == "send")
    assert [sitting.game.state.units[key].marines for key in ("u1", "u2")] == [4, 5]


@pytest.mark.parametrize("scenario", ["ft-convoy", "terra-convoy"])
def test_by_tape_the_panel_itself_says_what_has_arrived_and_what_drifts(store, client, scenario):
    sitting, load = opened(store, client, scenario)
    (due,) = sitting.view.state.due
    sitting.do("correct_terrain", terrain="t1", drift={"x": 2})
    sitting.do("set_due", unit=due.unit, in_round=1)
    assert "from the west edge and 0 from the south" in load().html.split("<aside")[0]
    while sitting.view.state.step != "move":
        first = sitting.view.state.step == "initiative"
        sitting.do("order_of_play", order=["convoy"]) if first else sitting.do("done")
    assert "It drifts 2 in right, before any ship moves." in load().html
