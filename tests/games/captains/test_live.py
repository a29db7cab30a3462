"""The computer in a live game: acting by itself, waiting, and undo."""

import pytest
from fastapi.testclient import TestClient

from app.games.captains import turns
from app.games.captains.runner import Runner
from app.games.store import GameStore
from tests.games.captains.playing import terra_with_league_to_reply
from tests.games.review.club import Club, Evening


@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        ("ft-skirmish", {"dice": "real", "players": "watch"}),
        ("terra-skirmish", {"players": "propose", "sheets": "closed", "player_dice": False}),
    ],
)
def test_with_every_seat_it_finishes_a_game(new, app, scenario, options):
    game = new(scenario, **options)
    for seat in game.game.state.seats:
        view = game.do("captain", seat=seat, temper="bold")
    assert view["finished"]
    assert view["requests"] == []
    assert {seat["captain"] for seat in view["state"]["seats"]} == {"bold"}
    assert game.do("undo")["version"] == view["version"] + 1


def test_it_moves_only_its_own_ships_and_stops_when_taken_back(new):
    game = new("ft-skirmish")
    game.do("captain", seat="dominion")
    assert game.waiting() == {"concord"}
    assert game.do("done", side="concord")["phase"] == "initiative"  # That roll is the player's.
    game.do("captain", seat="dominion", on=False)
    game.do("order_of_play", order=["dominion", "concord"])
    assert game.game.state.turn == "dominion"


def test_undo_takes_back_the_reply_with_the_move_and_redo_brings_both_back(new, app):
    game = terra_with_league_to_reply(new)
    before = game.game.state
    game.do("done", side="union")
    after = game.game.state
    assert after.units["u5"].place != before.units["u5"].place
    assert "and the reply" in game.page()
    game.do("undo")
    assert game.game.state == before
    game.do("redo")
    assert game.game.state == after
    club = Club(app, game.client, app.state.store)
    copy = club.made_by(club.offer(Evening(club, game.id).api("/archive").content))
    assert copy.game.state == after


def test_a_players_request_to_undo_takes_back_the_reply_too(new):
    game = terra_with_league_to_reply(new)
    before = game.game.state
    game.do("done", "union", side="union")
    (request,) = game.do("ask_undo", "union")["requests"]
    game.do("accept", request=request["id"])
    assert game.game.state == before


def test_after_an_undo_it_waits_until_it_is_told_to_carry_on(new):
    game = new("ft-skirmish")
    game.do("captain", seat="dominion")
    game.do("done", side="concord")
    game.do("order_of_play", order=["concord", "dominion"])
    game.do("captain", seat="concord")
    version = game.do("undo")["version"]
    assert turns.seats_due(game.game)
    assert "Carry on" in game.page()
    assert game.do("captain", seat="concord")["version"] > version + 1


def test_after_an_undo_it_waits_through_the_corrections_too(new):
    game = terra_with_league_to_reply(new)
    game.do("captain", seat="union")
    version = game.do("undo")["version"]
    assert game.do("correct_unit", unit="u1", hull_left=5)["version"] == version + 1
    assert turns.is_paused(game.game)


def test_a_reopened_game_waits_while_the_referee_corrects_it(new):
    game = new("ft-skirmish")
    game.do("end_game", winners=["concord"])
    version = game.do("captain", seat="dominion")["version"]
    assert game.do("reopen")["version"] == version + 1
    assert game.do("correct_unit", unit="u1", hull_left=20)["version"] == version + 2
    assert "Carry on" in game.page()
    assert game.do("captain", seat="dominion")["version"] > version + 3


def test_it_waits_while_play_is_held(new):
    game = terra_with_league_to_reply(new)
    for unit in ("u1", "u2", "u3", "u4"):
        game.do("done", unit=unit)
    game.do("undo")
    game.do("settings", settings={"table": "tape"})
    game.do("done", unit="u4")
    version = game.do("settings", settings={"table": "plotted"})["version"]
    assert game.game.state.to_place
    assert game.game.current.row.by_captain is None
    assert game.do("play_on")["version"] > version + 1


def test_ending_a_step_for_everyone_leaves_its_ships_to_it(new, runner):
    game = new("ft-skirmish")
    runner.stop()
    game.do("captain", seat="dominion")
    game.do("done")
    assert game.waiting() == {"dominion"}


def test_it_resumes_after_a_restart(new, runner, database):
    game = new("ft-skirmish")
    runner.stop()
    version = game.do("captain", seat="dominion")["version"]
    again = Runner(store := GameStore(database))
    try:  # In a real process of its own.
        again.resume()
        assert again.wait_until_idle(60)
    finally:
        again.stop()
    assert store.open(game.id).version >= version + 3


def test_it_plays_on_when_its_game_is_brought_back_from_the_bin(new, app, runner):
    game, browser = new("ft-skirmish"), TestClient(app)
    browser.get(f"/join/{game.tokens['referee']}")
    runner.stop()
    game.do("captain", seat="dominion")
    browser.post(f"/past/{game.id}", data={"do": "bin"})
    runner.resume()
    assert runner.wait_until_idle(60)
    assert game.game.version == 1
    browser.post(f"/past/{game.id}", data={"do": "shelf"})
    assert runner.wait_until_idle(60)
    assert game.waiting() == {"concord"}


def test_by_tape_it_leaves_moves_to_the_table_and_rolls_its_own_dice(new):
    game = new("terra-skirmish", table="tape", dice="real")
    game.do("captain", seat="league")
    assert [q["seat"] for q in game.do("initiative")["questions"]] == ["union"]
    game.do("order_of_play", order=["league", "union"])
    assert game.game.state.turn == "league"
    assert "left to the table" in game.page()
    assert 'id="panel-waiting"' not in game.page()


def test_with_just_the_sheets_it_ends_no_turn(new):
    game = new("ft-skirmish", play="sheets")
    game.do("captain", seat="concord")
    assert game.do("captain", seat="dominion")["version"] == 2


@pytest.mark.parametrize(
    ("command", "hinted"), [("ft-skirmish/dominion", True), ("ft-boarding/patrol", False)]
)
def test_playing_the_computer_begins_at_the_first_order(app, runner, command, hinted):
    browser = TestClient(app)
    url = browser.post("/solo", data={"command": command, "temper": "cautious"}).url
    assert runner.wait_until_idle(60)
    state = app.state.store.open(url.path.rpartition("/")[2]).state
    own = command.partition("/")[2]
    assert {u.side for u in state.units.values() if u.activity == "waiting"} == {own}
    assert {s.captain for s in state.seats.values() if s.side != own} == {"cautious"}
    assert ('class="hint"' in browser.get(url).text) == hinted


def test_a_hidden_ship_of_its_own_acts_before_the_step_can_end(new):
    game = new("ft-skirmish")
    game.do("hide", unit="u6")
    game.do("done", side="concord")
    assert game.do("captain", seat="dominion")["phase"] == "initiative"
    assert game.game.state.units["u6"].order is not None
    assert "Wolfhound" not in game.page("concord") + game.page("concord", line=4)


def test_by_tape_it_leaves_the_table_to_say_what_its_bolt_catches(new):
    game = new("ft-first-contact", table="tape", dice="real")
    game.do("done")
    game.do("order_of_play", order=["concord", "strangers"])
    game.do("launch", unit="u7", weapon=_key_of(game, "u7", "bolt_launcher"))
    game.do("done")
    seat = game.game.state.units["u7"].seat
    game.do("captain", seat=seat)
    (question,) = game.do("done")["questions"]
    assert (question["seat"], question["kind"]) == (seat, "measure")
    assert "What is within 6 MU" in game.page()
    game.do("captain", seat=seat, on=False)
    assert ">Suggest<" not in game.page()
    game.do("answer", question=question["id"], picked=["u1", "u7"])
    assert "from its own side · strength 2" in game.page()


def test_by_tape_it_leaves_the_table_to_say_what_is_near_its_jump(new):
    game = new("ft-skirmish", table="tape")
    game.do("order", unit="u4", order="FTL")
    game.do("captain", seat="dominion")
    for _ in range(20):
        if (view := game.view())["questions"]:
            break
        game.do("initiative" if view["phase"] == "initiative" else "done")
    assert "What is within 6 MU" in view["questions"][0]["text"]


def _key_of(game, unit, kind):
    return next(
        key for key, each in game.game.state.units[unit].systems.items() if each.kind == kind
    )


def test_a_phone_keeps_a_persons_own_dice_in_sight_after_the_reply(new):
    game = new("terra-skirmish")
    game.do("captain", seat="union")
    game.do("initiative")
    assert game.game.state.turn == "league"  # The computer has moved since the dice fell.
    assert "nitiative" in game.page().partition('class="outcome"')[2].partition("</div>")[0]


def test_the_report_counts_an_undo_once_with_the_reply_that_it_took_along(new):
    game = terra_with_league_to_reply(new)
    game.do("done", side="union")
    game.do("undo")
    game.do("end_game", winners=[])
    game.client.get(game.link())
    assert "The referee made 1 undo." in game.client.get(f"/games/{game.id}/report").text


def test_nobody_is_told_to_pass_the_tablet_to_the_computer(new):
    game = new("ft-skirmish")
    assert "pass the tablet round" in game.page()
    game.do("captain", seat="dominion")
    assert "pass the tablet round" not in game.page()
