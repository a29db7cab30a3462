"""Suggestions to a player, and who may read a captain’s reasons."""

import html
import json
import re
import time

from app.engine.battle.turns import Done
from app.engine.captain.decisions import Decision
from app.engine.captain.record import Captain
from app.games.captains import reasons
from tests.games.captains.playing import terra_with_league_to_reply


def reasons_read(game, version):
    pages = {who: game.page(who, line=version) for who in game.tokens if who != "seats"}
    found = {who: re.findall(r"The computer:</b> (.*?)</p>", page) for who, page in pages.items()}
    return {who: html.unescape("".join(each)) for who, each in found.items()}


def test_the_reason_for_an_order_is_secret_until_ships_move(new):
    game, reason = new("ft-skirmish"), "It closes on the nearest enemy."
    game.do("captain", seat="dominion")
    read = reasons_read(game, 2)
    assert read.pop("dominion") == reason
    assert set(read.values()) == {reasons.UNTIL_SHIPS_MOVE}
    assert reason not in game.get("/log", "concord").text + game.get("", "concord").text
    game.do("done", side="concord")
    game.do("order_of_play", order=["concord", "dominion"])
    while game.game.state.step == "salvos":
        game.do("done", side="concord")
    assert set(reasons_read(game, 2).values()) == {reason}
    game.do("permit", sheets="closed")
    read = reasons_read(game, 2)
    assert read.pop("referee") == reason
    assert set(read.values()) == {reasons.CLOSED_SHEETS}


def test_a_reason_that_names_a_hidden_ship_is_kept_from_other_sides(new, use_captain):
    use_captain(Captain(lambda known: Decision(Done(unit=known.free[0].id), "To cover Thistle.")))
    game = terra_with_league_to_reply(new)
    version = game.view()["version"] + 2
    game.do("done", side="union")
    assert set(reasons_read(game, version).values()) == {"To cover Thistle."}
    game.do("hide", unit="u7")
    read = reasons_read(game, version)
    assert {who for who in read if read[who]} == {"referee", "league"}


def suggested(game, who, unit):
    for _ in range(500):
        if "Thinking…" not in (page := game.page(who, unit=unit, suggest=unit)):
            taps = re.findall(r"data-tap='([^']*)'>Do it", page)
            return json.loads(taps[0])["command"] if taps else None
        time.sleep(0.02)
    raise AssertionError("No suggestion came.")


def test_a_suggestion_is_for_ones_own_ship_and_does_nothing_until_it_is_accepted(new):
    game = new("ft-skirmish")
    command = suggested(game, "concord", "u2")
    assert (command["type"], command["unit"], game.game.version) == ("order", "u2", 0)
    assert suggested(game, "dominion", "u2") is None
    assert suggested(game, "spectator", "u2") is None
    assert game.send(command, "concord").status_code == 200
    game.do("permit", suggestions=False)
    assert suggested(game, "concord", "u1") is None
    assert ">Suggest<" not in game.page("concord")


def test_the_deed_above_the_panel_is_never_the_players_own(new):
    game = new("ft-skirmish")
    game.do("captain", seat="dominion")
    game.do("done", side="concord")
    game.do("order_of_play", order=["concord", "dominion"])
    game.do("done", side="concord")  # The computer then ends the step, and all ships move.
    (deed,) = re.findall(r'class="deed".*?Why\?', game.page(), re.DOTALL)
    assert "Iron Duchess" in deed
    assert "Argent" not in deed


def test_a_panel_that_lists_several_ships_has_a_suggestion_too(new, runner):
    game = new("ft-skirmish", dice="app")
    game.do("done")
    game.do("order_of_play", order=["concord", "dominion"])
    game.do("launch", unit="u2", weapon="s3", aim={"x": 58, "y": 20}, overrule=True)
    while game.game.state.step == "salvos":
        game.do("done", side=game.game.state.turn)
    assert game.game.state.step == "defence"
    assert ">Suggest<" in game.page("dominion")
    assert suggested(game, "dominion", "u5")["unit"] == "u5"
    assert suggested(game, "concord", "u5") is None


def test_the_referees_suggestion_draws_on_no_order_that_was_not_looked_at(new):
    def advice(order, look):
        game = new("ft-skirmish", dice="app")
        game.do("place", unit="u4", x=25, y=24)
        game.do("order", unit="u2", order=order)
        game.do("done")
        game.do("order_of_play", order=["concord", "dominion"])
        if look:
            game.do("look", unit="u2")
        return suggested(game, "referee", "u2")

    assert advice("FTL", look=False) == advice("P1", look=False)
    assert advice("FTL", look=True) != advice("P1", look=True)
