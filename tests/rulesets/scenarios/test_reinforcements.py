"""Ships that are due, and how they arrive, in both games."""

import pytest

from app.engine.space.geometry import Place
from tests.rulesets.scenarios.convoy import (
    BLUE,
    LAST,
    PLAYS,
    RED,
)

pytestmark = [pytest.mark.rule("ft.ways"), pytest.mark.rule("terra.ways")]


@pytest.mark.rule("ft.reinforcements")
@pytest.mark.rule("terra.reinforcements")
@PLAYS
@pytest.mark.parametrize("table", ["tape", "plotted"])
def test_a_side_waits_for_a_ship_that_is_due_and_it_comes_by_itself(begin, table, play):
    due = {"due": {"round": 3, "edge": "north"}, "place": None}
    game = begin([LAST], table=table, play=play, ships={"Owl": due}).sink("Kite").end()
    assert "Owl" not in game.seen(BLUE).model_dump_json()
    assert game.seen(RED).due[0].text.endswith(" 3, by the north edge")
    assert not list(game.ruleset.actions(game.state, frozenset(), game["Owl"].id))
    assert (game.end().winners, game["Owl"].tag, game["Owl"].hidden) == (None, "R2", False)
    assert game["Owl"].place == (Place(x=36, y=48, heading=180) if table == "plotted" else None)
    assert "Owl (R2) arrives by the north edge to reinforce red." in game.log


@pytest.mark.parametrize("due", [{"round": 5}, {"after": "Oat"}])
def test_a_ship_that_is_not_on_its_way_keeps_nobody_in_the_game(begin, due):
    assert begin([LAST], ships={"Owl": {"due": due}}).sink("Kite").end().winners == ("blue",)


def test_a_ship_comes_at_its_place_so_many_rounds_after_a_loss(begin):
    game = begin([LAST], ships={"Owl": {"due": {"after": "Kite", "delay": 2}}}).end().sink("Kite")
    assert game.end()["Owl"].due
    assert (game.end().state.round, game["Owl"].due) == (4, None)
    assert "Put it 60 in from the west edge and 20 from the south" in game.log


def test_a_loss_that_was_a_slip_calls_nobody(begin):
    game = begin(ships={"Owl": {"due": {"after": "Kite"}}})
    game.do("correct_unit", unit="Kite", fate="surrendered")
    assert game.do("correct_unit", unit="Kite", fate="in_play").end(2)["Owl"].due


def test_a_game_begins_and_goes_on_with_nothing_yet_on_the_table(begin):
    late = {name: {"due": {"round": 2, "edge": "east"}} for name in ("Kite", "Owl")}
    late |= {name: {"due": {"round": 2}} for name in ("Oat", "Rye", "Yam")}
    game = begin([LAST], [LAST], ships=late)
    while game.state.round == 1:
        game.do("initiative")
    assert (game.winners, game.state.contenders()) == (None, ["blue", "red"])


def test_the_referee_holds_a_hidden_ship_back_and_brings_it_on(begin):
    game = begin(table="plotted")
    game.refused("Hide it first", "set_due", unit="Owl", in_round=3)
    game.do("hide", unit="Owl").do("set_due", unit="Owl", in_round=3, edge="south")
    game.refused("its own loss", "set_due", unit="Owl", after="Owl")
    assert all(fact.audience == ("red",) for fact in game.facts[-2:])
    assert game.do("hide", unit="Owl", hidden=False)["Owl"].place == Place(x=60, y=0)


def test_a_ship_can_arrive_still_hidden(begin):
    game = begin(ships={"Owl": {"hidden": True, "due": {"round": 2}}}).end()
    assert (game["Owl"].due, game["Owl"].hidden) == (None, True)
    assert {fact.audience for fact in game.facts if "Owl" in fact.text} == {("red",)}


def test_by_tape_the_log_says_where_on_its_edge_a_reinforcement_was_to_come(begin):
    due = {"due": {"round": 2, "edge": "south"}}
    for place, told in (({"x": 30, "y": 0}, True), ({"x": 30, "y": 20}, False)):
        game = begin(ships={"Owl": due | {"place": place}}).end()
        (arrival,) = (fact for fact in game.facts if fact.kind == "reveal")
        assert ("30 in from the west edge" in arrival.detail) == told
