"""A side's starting speed and course, and ships of one's own design."""

import pytest

from app.engine.core.refusals import Refusal
from app.engine.history.command_run import CommandRun
from app.rulesets import RULESETS
from app.rulesets.full_thrust import FULL_THRUST
from tests.support.api_game import ApiGame

SET_UP = FULL_THRUST.scenarios["ft-fleet-action"].position


def after(battle, **fields):
    run = CommandRun(FULL_THRUST, battle, (), 1, lambda sides: 1)
    run.command(FULL_THRUST.read({"type": "set_course", "side": "concord"} | fields), "referee")
    return run.state


def test_it_sets_only_what_is_given_and_only_for_those_named():
    on_map = SET_UP.but(settings=SET_UP.settings.but(table="plotted"))
    battle = after(after(on_map, speed=9), squadron="Concord Van", course=3)
    starts = {
        (s.side, s.squadron == "Concord Van", s.speed, s.course, s.place.heading)
        for s in battle.units.values()
    }
    assert starts == {
        ("concord", True, 9, 3, 90),
        ("concord", False, 9, 12, 0),
        ("dominion", False, 6, 6, 180),
    }


@pytest.mark.parametrize(
    ("fields", "why"),
    [({}, "Give a speed"), ({"course": 13}, "12"), ({"speed": 1, "squadron": "X"}, "no ships in")],
)
def test_a_start_that_makes_no_sense_is_refused(fields, why):
    with pytest.raises(Refusal, match=why):
        after(SET_UP, **fields)


@pytest.mark.parametrize("scenario", ["ft-skirmish", "terra-skirmish"])
def test_a_ship_of_ones_own_design_can_arrive_hidden(client, scenario):
    game = ApiGame(client, scenario)
    seat, enemy = game.made["tokens"]["seats"]
    ruleset = next(each for each in RULESETS.values() if scenario in each.scenarios)
    design = ruleset.shipyard.catalogue["frigate"].but(design="Zephyr").model_dump(mode="json")
    view = game.do("add_unit", seat=seat, own_design=design, hidden=True)
    assert view["state"]["units"][-1]["name"] == "Zephyr"
    assert "Zephyr" not in game.get("", enemy).text + game.get("/log", enemy).text
    for neither_or_both in ({}, {"design": "frigate", "own_design": design}):
        assert game.send({"type": "add_unit", "seat": seat, **neither_or_both}).status_code == 422
