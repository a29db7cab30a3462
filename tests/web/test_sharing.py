import re

import pytest
from fastapi.testclient import TestClient

from app import network
from app.games import seats
from app.settings import Settings
from app.web.application import create_app
from tests.support.api_game import ApiGame
from tests.support.game_page import GamePage


class Person:
    def __init__(self, app, game, who, **client):
        self.client, self.url = TestClient(app, **client), f"/games/{game.made['id']}"
        self.client.get(f"/join/{game.tokens[who]}", follow_redirects=False)

    def arrange(self, kind, **fields):
        return GamePage(self.client, self.url).arrange(kind, **fields)

    def page(self, **picks):
        return self.client.get(self.url, params=picks)

    def moves(self, unit):
        return GamePage(self.client, self.url).do("move", unit=unit).status_code


@pytest.fixture
def game(client):
    game = ApiGame(client)
    game.do("order_of_play", order=["league"])
    return game


@pytest.fixture
def person(app, game):
    return lambda who: Person(app, game, who)


def test_a_free_seat_goes_to_the_first_who_taps_and_the_referee_can_free_it(person):
    referee, ann, bo = person("referee"), person("spectator"), person("spectator")
    assert ann.arrange("take", seat="union", name="Ann <b>").status_code == 200
    assert "just taken that seat" in bo.arrange("take", seat="union").text
    assert (ann.moves("u1"), bo.moves("u2")) == (200, 403)
    assert "Ann &lt;b&gt;" in referee.page(panel="share").text
    referee.arrange("free", seat="union")
    assert (ann.moves("u2"), ann.page().status_code) == (403, 200)
    bo.arrange("take", seat="union")
    assert bo.moves("u2") == 200


def test_locked_seats_can_be_watched_but_taken_only_by_their_own_link(person):
    person("referee").arrange("lock", locked=True)
    late = person("spectator")
    assert (late.page().status_code, late.arrange("take", seat="union").status_code) == (200, 403)
    assert person("union").moves("u1") == 200


@pytest.mark.parametrize(
    ("who", "link"),
    [
        ("union", {"role": "seat", "seat": "union"}),
        ("spectator", {"role": "spectator"}),
        ("referee", {"role": "referee"}),
    ],
)
def test_a_replaced_link_stops_working_at_once(game, person, who, link):
    referee, holder, bystander = person("referee"), person(who), person("spectator")
    bystander.arrange("take", seat="league")
    referee.arrange("replace", link=link)
    assert (holder.page().status_code, game.get(who=who).status_code) == (404, 404)
    assert holder.client.get(f"/join/{game.tokens[who]}").status_code == 404
    assert (referee.page().status_code, bystander.page().status_code) == (200, 200)


def test_a_team_shares_a_side(game, person, app):
    game.do("add_seat", side="union")
    game.do("correct_unit", unit="u2", seat="union-2")
    page = person("referee").page(panel="share", link="seat-union-2").text
    game.tokens["second"] = re.search(r"/join/([\w-]+)", page)[1]
    first, second = person("union"), person("second")
    assert [first.moves("u2"), second.moves("u1"), second.moves("u2"), first.moves("u1")] == [
        403,
        403,
        200,
        200,
    ]


def test_the_short_code_as_people_type_it_and_too_many_guesses(app, person):
    code = re.search(r'class="code">(\w{3} \w{3})<', person("referee").page(panel="share").text)[1]

    def enter(typed):
        return TestClient(app).post("/join", data={"code": typed})

    for typed in (code, f" {code.lower()} ", code.replace(" ", "-"), code.replace(" ", "")):
        assert "Take a seat" in enter(typed).text
    assert [enter("OOO 111").status_code for _ in range(11)] == [404] * 10 + [429]
    assert (enter(code).status_code, f'value="{code}"' in enter(code).text) == (429, True)


def test_links_work_from_another_device_when_the_referee_opened_localhost(store, monkeypatch):
    monkeypatch.setattr(network, "local_addresses", lambda: [network.Address("192.168.1.20", "")])
    for settings, used, base in (
        (Settings(), "http://localhost:8740", "http://192.168.1.20:8740"),
        (Settings(), "http://table.test:8740", "http://table.test:8740"),
        (Settings(host="127.0.0.1"), "http://127.0.0.1:8740", "http://127.0.0.1:8740"),
        (Settings(public_url="https://games.test/"), "http://localhost:8740", "https://games.test"),
    ):
        app = create_app(store, settings)
        game = ApiGame(TestClient(app, base_url=used))
        assert game.made["links"]["spectator"].startswith(f"{base}/join/")
        page = Person(app, game, "referee", base_url=used).page(panel="share").text
        assert game.made["links"]["spectator"] in page
        assert ("No other device" in page) == ("127" in base)


def test_a_passcode_guards_new_games_but_not_joining(store):
    app = create_app(store, Settings(passcode="sesame", public_url="https://games.test"))
    client = TestClient(app, headers={"Origin": "https://games.test"})
    new = {"scenario": "terra-skirmish"}
    assert client.post("/api/v1/games", json=new).status_code == 403
    assert client.post("/games", data=new | {"passcode": "sésame"}).status_code == 403
    assert client.post("/games", data=new | {"passcode": "sesame "}).status_code == 200
    client.headers["X-Passcode"] = "sesame"
    assert Person(app, ApiGame(client), "union").page().status_code == 200


def test_players_who_only_watch_are_offered_nothing(game):
    game.do("permit", players="watch")
    assert (
        game.view("union")["offers"],
        game.send({"type": "move", "unit": "u1"}, "union").status_code,
    ) == ([], 403)


def test_players_may_be_kept_from_typing_dice(client):
    game = ApiGame(client, dice="real", player_dice=False)
    question = game.do("initiative")["questions"][0]["id"]
    assert (
        game.send({"type": "answer", "question": question, "dice": [10]}, "union").status_code
        == 403
    )
    (offer,) = game.view("union")["offers"]
    assert game.send(offer["command"], "union").status_code == 200


def test_a_proposal_changes_nothing_until_the_referee_accepts_it(game):
    before = game.do("permit", players="propose")["state"]
    assert "costs 99" in game.send({"type": "move", "unit": "u1", "legs": "99"}, "union").text
    game.do("move", "union", unit="u1", legs="1")
    game.do("move", "union", unit="u1", legs="2")
    view = game.do("move", "union", unit="u2")
    assert (view["state"], game.view("league")["requests"]) == (before, [])
    first, second = view["requests"]
    assert first["text"] == "Steadfast (U1) moves: 2″"
    assert game.send({"type": "accept", "request": first["id"]}, "union").status_code == 403
    assert game.send({"type": "decline", "request": first["id"]}, "league").status_code == 403
    assert game.do("accept", request=first["id"])["state"]["units"][0]["activity"] == "done"
    assert game.send({"type": "accept", "request": first["id"]}).status_code == 409
    assert game.do("undo")["state"] == before
    game.do("decline", request=second["id"])
    assert (
        game.get("/log", "union").json()["entries"][-1]["text"]
        == "Declined: Halberd (U2) stays put"
    )


def test_a_proposed_attack_rolls_no_dice_and_lapses_with_its_step(game):
    game.do("done")
    game.do("permit", players="propose")
    aim = {"unit": "u1", "target": "u5", "range": 5, "arc": "fore", "facing": "aft"}
    (request,) = game.do("fire", "union", **aim)["requests"]
    assert (
        request["text"]
        == "Steadfast (U1) fires at Long Winter (L1) (within 5″, fore arc, aft Armor)"
    )
    assert not any(entry["rolls"] for entry in game.get("/log").json()["entries"])
    assert game.do("done")["requests"] == []


def test_a_player_asks_for_an_undo_and_the_referee_gives_it(game):
    before = game.view()["state"]
    after = game.do("move", "union", unit="u1")["state"]
    view = game.do("ask_undo", "union")
    assert view["state"] == after
    view = game.do("accept", request=view["requests"][0]["id"])
    assert (view["state"], view["requests"]) == (before, [])
    assert game.do("redo")["state"] == after


def test_a_game_takes_only_so_many_browsers_but_always_its_referee(person, monkeypatch):
    monkeypatch.setattr(seats, "MOST_BROWSERS", 2)
    arrivals = [person(who) for who in ("spectator", "union", "spectator", "referee")]
    assert [each.page().status_code for each in arrivals] == [200, 200, 404, 200]


def test_each_ship_can_be_proposed_as_moved(game):
    game.do("permit", players="propose")
    for unit in ("u1", "u2"):
        view = game.do("done", "union", unit=unit)
    assert [request["subject"] for request in view["requests"]] == ["u1", "u2"]


def test_a_request_for_an_undo_never_takes_back_something_later(game):
    game.do("move", "union", unit="u1")
    (request,) = game.do("ask_undo", "union")["requests"]
    assert request["text"] == "Undo: Steadfast (U1) stays put."
    game.do("move", "union", unit="u2")
    assert "More has happened" in game.send({"type": "accept", "request": request["id"]}).text
    assert game.do("undo")["requests"] == [request]
    assert game.do("undo")["requests"] == []


def test_a_hidden_ship_is_in_view_from_the_moment_that_it_declares_an_attack(game):
    def seen():
        return "u3" in [unit["id"] for unit in game.view("league")["state"]["units"]]

    game.do("hide", unit="u3")
    game.do("done", "union", unit="u3")
    assert game.get("/log", "union").json()["entries"][-1]["text"] == "Lapwing (U3) has moved."
    game.do("done")
    assert not seen()
    assert game.do("fire", "union", unit="u3", target="u7")["questions"]
    assert seen()


def test_a_seat_that_the_computer_plays_is_not_listed_as_free(game, person):
    def league():
        page = person("referee").page(panel="share").text
        return re.search(r'id="place-league".*?</small>', page, re.DOTALL)[0]

    assert "free" in league()
    game.do("captain", seat="league", on=True)
    assert "played by the computer" in league()
    assert "free" not in league()
