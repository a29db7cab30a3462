"""The computer in a live game: acting by itself, undo, failure, secrets and suggestions."""

import html
import json
import re
import threading
import time

import pytest
from fastapi.testclient import TestClient

from app.engine.battle.turns import Done
from app.engine.captain.decisions import Decision
from app.engine.captain.record import Captain
from app.games.captains import reasons, turns
from app.games.captains import runner as running
from app.games.captains.runner import Runner
from app.games.store import GameStore
from app.lab.worker import Unavailable, Worker
from app.rulesets.full_thrust.movement.orders import GiveOrder
from tests.games.review.club import Club, Evening
from tests.support.api_game import ApiGame


class Played(ApiGame):
    def __init__(self, app, scenario, table="plotted", **options):
        super().__init__(TestClient(app), scenario, table=table, seed=1, **options)
        self.app, self.id = app, self.made["id"]

    def do(self, kind, who="referee", **fields):
        """Gives the view once the computer has finished its reply."""
        super().do(kind, who, **fields)
        assert self.app.state.captains.wait_until_idle(60)
        return self.view()

    @property
    def game(self):
        return self.app.state.store.open(self.id)

    def waiting(self):
        return {u["side"] for u in self.view()["state"]["units"] if u["activity"] == "waiting"}

    def page(self, who="referee", **choices):
        browser = TestClient(self.app)
        browser.get(f"/join/{self.tokens[who]}")
        at = f"{self.game.state.round}.{self.game.state.step}"
        return browser.get(f"/games/{self.id}", params={"at": at, **choices}).text


@pytest.fixture
def new(app, runner):
    return lambda scenario, **options: Played(app, scenario, **options)


def terra_with_league_to_reply(new, **options):
    game = new("terra-skirmish", **options)
    game.do("captain", seat="league")
    game.do("order_of_play", order=["union", "league"])
    return game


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


def crash(known):
    raise ZeroDivisionError


def illegal(known):
    return Decision(GiveOrder(unit=known.free[0].id, order="+99"), "")


def not_its_own(known):
    return Decision(Done(side="concord"), "")


def in_circles(known):
    own = (u for u in known.battle.units.values() if u.seat == known.seat)
    return Decision(GiveOrder(unit=next(own).id, change=True), "")


@pytest.mark.parametrize("act", [crash, illegal, not_its_own, in_circles])
def test_a_failing_captain_neither_loops_nor_strands_the_game(new, use_captain, monkeypatch, act):
    monkeypatch.setattr(running, "MOST_COMMANDS", 2)
    use_captain(Captain(act))
    game = new("ft-skirmish")
    assert game.do("captain", seat="dominion")["version"] <= 10
    assert game.waiting() == {"concord"}


def test_a_tap_does_not_wait_for_its_thinking_and_a_stale_thought_is_dropped(new, use_captain):
    thinking, go_on = threading.Event(), threading.Event()

    def slowly(known):
        thinking.set()
        go_on.wait(30)
        return Decision(Done(unit=known.free[0].id), "")

    use_captain(Captain(slowly))
    game = new("ft-skirmish")
    game.send({"type": "captain", "seat": "dominion"})
    assert thinking.wait(30)
    assert game.send({"type": "captain", "seat": "dominion", "on": False}).status_code == 200
    go_on.set()
    assert game.do("note", text="Over")["version"] == 3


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


def test_a_process_that_never_answers_is_ended():
    worker = Worker()
    with pytest.raises(Unavailable, match="too long"):
        worker.ask(time.sleep, 600, 0.01)


def test_a_hidden_ship_of_its_own_acts_before_the_step_can_end(new):
    game = new("ft-skirmish")
    game.do("hide", unit="u6")
    game.do("done", side="concord")
    assert game.do("captain", seat="dominion")["phase"] == "initiative"
    assert game.game.state.units["u6"].order is not None
    assert "Wolfhound" not in game.page("concord") + game.page("concord", line=4)
