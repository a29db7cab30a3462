"""Seats that have secrets, and the lines that tell the table of seats and of copies."""

import json
import re

import pytest

from tests.support.api_game import ApiGame
from tests.web.test_sharing import Person

SECRETS = {
    "an order": {"type": "order", "unit": "u5", "order": "+1"},
    "straight on": {"type": "done", "unit": "u5"},
    "a hidden ship": {"type": "hide", "unit": "u5"},
    "closed sheets": {"type": "permit", "sheets": "closed"},
}
NOTE = {"type": "note", "text": "A trap", "private": True}


@pytest.fixture
def game(client):
    return ApiGame(client, "ft-boarding")


@pytest.fixture
def person(app, game):
    return lambda who: Person(app, game, who)


def give(game, command):
    fields = dict(command)
    assert game.do(fields.pop("type"), **fields)


def call(client, made, path="", who="referee", method="GET", **more):
    headers = {"Authorization": f"Bearer {made['tokens'][who]}"}
    return client.request(method, f"/api/v1/games/{made['id']}{path}", headers=headers, **more)


def notices(client, made):
    entries = call(client, made, "/log", "spectator").json()["entries"]
    return [e["text"] for e in entries if e["kind"] in ("seat", "copy") and not e["undone"]]


def asking(referee):
    return re.findall(r'id="seat-request-(\w+)"', referee.page().text)


@pytest.mark.parametrize("secret", SECRETS.values(), ids=SECRETS)
def test_a_seat_with_a_secret_takes_one_tap_from_the_referee(client, game, person, secret):
    referee, ann, bo = person("referee"), person("spectator"), person("spectator")
    give(game, secret)
    ann.arrange("take", seat="reavers", name="Ann")
    assert "Waiting for the referee" in ann.page().text
    assert "Waiting for the referee" not in bo.page().text
    bo.arrange("take", seat="reavers", name="Bo")
    hers, his = asking(referee)
    assert ann.arrange("let_in", request=hers).status_code == 403
    referee.arrange("turn_away", request=his)
    assert (asking(referee), notices(client, game.made)) == ([hers], [])
    referee.arrange("let_in", request=hers)
    assert ["Your seat" in each.page().text for each in (ann, bo)] == [True, False]
    assert notices(client, game.made) == ["Ann takes the seat of Reavers, let in by the referee."]


def test_changing_sides_leaves_a_trace_that_undo_passes_by(client, game, person):
    ann = person("spectator")
    ann.arrange("take", seat="patrol", name="Ann")
    game.do("note", text="First")
    asked = {"key": "k", "command": {"type": "ask_undo"}}
    seat = {"id": game.made["id"], "tokens": game.made["tokens"]["seats"]}
    view = call(client, seat, "/commands", "patrol", "POST", json=asked).json()
    ann.arrange("leave")
    ann.arrange("take", seat="reavers")
    person("referee").arrange("free", seat="reavers")
    assert call(client, game.made).json()["version"] == view["version"]
    game.do("accept", request=view["requests"][0]["id"])
    told = [
        "Ann takes the seat of Patrol.",
        "Ann leaves the seat of Patrol.",
        "Ann takes the seat of Reavers.",
        "Ann leaves the seat of Reavers, which the referee has freed.",
    ]
    assert notices(client, game.made) == told
    assert "which the referee has freed" in ann.page().text
    game.do("redo")
    ann.arrange("take", seat="patrol", name="Ann")
    game.do("note", text="Second")
    ann.arrange("leave")
    game.do("undo")
    told += told[:2]
    imported = client.post("/api/v1/archives", content=call(client, game.made, "/archive").content)
    branch = call(client, game.made, "/branch", method="POST", json={"at": view["version"] + 4})
    for made in (game.made, imported.json(), branch.json()):
        assert notices(client, made) == told


def test_a_seats_own_link_needs_no_leave_and_is_logged(client, game, person):
    give(game, SECRETS["an order"])
    assert "Your seat" in person("reavers").page().text
    assert notices(client, game.made) == ["Somebody opens the link to the seat of Reavers."]


@pytest.mark.parametrize("secret", [*SECRETS.values(), NOTE], ids=[*SECRETS, "a note"])
def test_a_copy_of_a_game_with_a_secret_is_logged_until_it_ends(client, game, person, secret):
    def copy():
        assert call(client, game.made, "/archive", "spectator").status_code == 403
        call(client, game.made, "/archive")
        call(client, game.made, "/branch", method="POST", json={"at": 0})
        referee.client.get(f"{referee.url}/export?file=archive")
        referee.client.post(
            f"{referee.url}/branch",
            data={"at": call(client, game.made).json()["version"]},
            follow_redirects=False,
        )
        return [text.split()[2] for text in notices(client, game.made)]

    referee = person("referee")
    if secret is NOTE:
        assert copy() == []
    give(game, secret)
    assert copy() == ["downloads", "makes"] * 2
    if secret is NOTE:
        game.do("concede", side="patrol")
        assert len(copy()) == 4


@pytest.mark.parametrize("options", [{}, {"seed": 7}])
def test_a_copy_rolls_its_own_dice_unless_the_game_was_given_a_seed(client, store, options):
    def rolled(made):
        roll = {"key": "k", "command": {"type": "roll", "count": 30}}
        call(client, made, "/commands", method="POST", json=roll)
        return str(call(client, made, "/log").json()["entries"][-1]["rolls"])

    made = client.post("/api/v1/games", json={"scenario": "ft-boarding", "options": options}).json()
    archive, seed = call(client, made, "/archive").json(), store.open(made["id"]).seed
    assert archive["seed"] == (seed if options else "")
    released = json.dumps(archive | {"seed": seed})
    imported = client.post("/api/v1/archives", content=released).json()
    branch = call(client, made, "/branch", method="POST", json={"at": 0}).json()
    assert len({rolled(each) for each in (made, imported, branch)}) == (1 if options else 3)


def seat_then_undo(store, game, ann):
    game.do("add_seat", side="patrol", name="Second")
    *_, seat = store.open(game.made["id"]).state.seats
    ann.arrange("take", seat=seat)
    game.do("undo")


def test_replacing_the_link_shuts_out_one_whose_seat_is_gone(store, game, person):
    ann = person("spectator")
    seat_then_undo(store, game, ann)
    person("referee").arrange("replace", link={"role": "spectator"})
    assert ann.page().status_code == 404


def test_a_seat_that_is_gone_comes_back_by_redo_but_is_not_the_next_new_one(store, game, person):
    ann = person("spectator")
    seat_then_undo(store, game, ann)
    game.do("redo")
    assert "Your seat" in ann.page().text
    game.do("undo")
    game.do("add_seat", side="reavers", name="Second")
    assert (ann.page().status_code, "Your seat" in ann.page().text) == (200, False)
