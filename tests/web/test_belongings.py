"""A player's seat and games, and the link that brings a browser's belongings to another."""

import re

import pytest
from typer.testing import CliRunner

from app import cli
from app.fleets import library
from tests.fleets.ship_files import SQUADRON, built
from tests.support.api_game import ApiGame
from tests.support.game_page import GamePage
from tests.support.open_stream import OpenStream
from tests.web.routes.shipyard.visiting import Visitor
from tests.web.test_sharing import Person


@pytest.fixture
def game(client):
    game = ApiGame(client)
    game.do("order_of_play", order=["league"])
    return game


@pytest.fixture
def person(app, game):
    return lambda who: Person(app, game, who)


@pytest.fixture
def taken(store, game):
    return lambda: store.access.room(game.made["id"]).names


def test_a_seats_link_takes_the_seat_only_once_it_is_used(game, person, taken):
    preview, ann, bo = person("union"), person("union"), person("league")
    assert (preview.page().status_code, taken()) == (200, {})
    with OpenStream(ann.client, f"{ann.url}/events", choices="{}"):
        assert taken() == {"union": ""}
    assert (bo.moves("u1"), taken()) == (403, {"union": ""})
    assert GamePage(bo.client, bo.url).do("ask_undo").status_code == 200
    assert taken() == {"union": "", "league": ""}


def test_a_previewed_seat_is_still_free_to_take(person):
    person("union")
    assert person("spectator").arrange("take", seat="union").status_code == 200


def test_the_referee_trying_a_seats_link_never_takes_it(game, person, taken):
    referee = person("referee")
    referee.client.get(f"/join/{game.tokens['union']}")
    with OpenStream(referee.client, f"{referee.url}/events", choices="{}"):
        assert (referee.moves("u1"), taken()) == (200, {})


def test_a_player_who_leaves_a_locked_seat_can_go_back_to_it_and_to_no_other(person, taken):
    referee, ann, bo = person("referee"), person("spectator"), person("spectator")
    ann.arrange("take", seat="union", name="Ann")
    referee.arrange("lock", locked=True)
    page = ann.arrange("leave").text
    assert ("take-union" in page, "take-league" in page) == (True, False)
    assert (ann.moves("u1"), taken()) == (403, {})
    assert ann.arrange("take", seat="league").status_code == 403
    assert bo.arrange("take", seat="union").status_code == 403
    assert ann.arrange("take", seat="union").status_code == 200
    assert (ann.moves("u1"), taken()) == (200, {"union": "Ann"})


@pytest.mark.parametrize("since", ["locked", "freed", "another sat", "link replaced"])
def test_the_way_back_to_a_seat_ends(person, since):
    referee, ann = person("referee"), person("spectator")
    ann.arrange("take", seat="union")
    referee.arrange("lock", locked=since != "locked")
    ann.arrange("leave")
    if since == "freed":
        referee.arrange("free", seat="union")
    elif since == "another sat":
        person("union").moves("u1")
    elif since == "link replaced":
        referee.arrange("replace", link={"role": "seat", "seat": "union"})
    referee.arrange("lock", locked=True)
    assert ann.arrange("take", seat="union").status_code == 403


def test_a_player_finds_their_game_at_home_and_can_print_it(person):
    ann = person("union")
    assert f'href="{ann.url}"' in ann.client.get("/").text
    assert f'href="{ann.url}/print"' in ann.page(panel="seat").text
    assert "Steadfast" in ann.client.get(f"{ann.url}/print").text


def test_a_copy_of_a_game_is_found_by_its_players_names(app, game, person):
    referee, ann, other = person("referee"), person("spectator"), Visitor(app)
    ann.arrange("take", seat="union", name="Agnieszka")
    ann.arrange("leave")
    other.post("/archives", files={"file": ("a.json", game.get("/archive").content)})
    assert "Player: Agnieszka" in other.get("/past?q=agnieszka").text
    referee.client.post(f"{referee.url}/rematch")
    assert referee.client.get("/past?q=agnieszka").text.count("Player: Agnieszka") == 2


def link_of(browser, **asked):
    return re.search(r"/browser/[\w-]+", browser.post("/browser", data=asked).text)[0]


def names(browser):
    return sorted(document.name for document in browser.holdings() if document.kind == "fleet")


def fleet(browser, name):
    page = browser.keep({"name": name, "ships": [built()]})
    return f"/shipyard/papers/{page.fields['paper'][0]}"


def rename(browser, url, name):
    browser.tap(browser.open(url), "save", f__name=name)


def test_a_browsers_link_brings_everything_one_way_and_once(app, game):
    old, new, seat = Visitor(app), Visitor(app), f"/games/{game.made['id']}"
    own = old.post("/games", data={"scenario": "ft-skirmish"}).url.path
    there = new.post("/games", data={"scenario": "ft-boarding"}).url.path
    old.get(f"/join/{game.tokens['union']}")
    old.keep(SQUADRON)
    fleet(old, "Flock")
    fleet(new, "Pack")
    link = link_of(old)
    assert all(link not in old.get(page).text for page in ("/", "/browser", "/shipyard"))
    assert "Flock" not in new.get(link).text
    assert (new.get(own).status_code, names(new)) == (404, ["Pack"])
    for _ in range(2):
        home = new.post(link).text
        assert [home.count(f'href="{url}"') for url in (own, there, seat)] == [1, 1, 1]
        assert names(new) == ["Flock", "Pack"]
        assert new.holdings("sword-of-terra") == old.holdings("sword-of-terra") != []
    assert 'id="undo"' in new.get(own).text
    assert "You are Union" in new.get(seat, params={"panel": "seat"}).text
    assert (old.get(there).status_code, names(old)) == (404, ["Flock"])


@pytest.mark.parametrize(
    ("here", "there", "kept"),
    [("Here", "", ["Here"]), ("", "There", ["There"]), ("Here", "There", ["Here", "There"])],
)
def test_what_was_changed_since_is_neither_lost_nor_doubled(app, here, there, kept):
    old, new = Visitor(app), Visitor(app)
    url = fleet(old, "Flock")
    new.post(link_of(old))
    for browser, name in ((new, here), (old, there)):
        if name:
            rename(browser, url, name)
    for _ in range(2):
        new.post(link_of(old))
        assert names(new) == kept
    old.post(link_of(new))
    assert names(old) == kept


def test_a_browser_keeps_its_own_seat(person):
    ann, bo = person("union"), person("league")
    ann.client.post(link_of(bo.client))
    assert ann.moves("u1") == 200


def test_a_replaced_link_is_dead_and_a_link_can_be_pasted(app):
    old, new = Visitor(app), Visitor(app)
    first, second = link_of(old), link_of(old, replace="true")
    assert (new.get(first).status_code, new.post(first).status_code) == (404, 404)
    pasted = new.post("/join", data={"code": f"http://old-venue.test:8740{second}"})
    assert (pasted.url.path, "Bring them here" in pasted.text) == (second, True)


def test_shipyards_that_would_overfill_one_lose_nothing(app, monkeypatch):
    old, new = Visitor(app), Visitor(app)
    fleet(old, "Flock")
    fleet(new, "Pack")
    monkeypatch.setattr(library, "MOST_DOCUMENTS", 2)
    assert "would overfill it" in new.post(link_of(old)).text
    assert (names(old), names(new)) == (["Flock"], ["Pack"])


def test_recover_reaches_a_shipyard_that_never_showed_its_link(app, database):
    fleet(Visitor(app), "Flock")
    arguments = ["--host", "127.0.0.1", "recover", "--data", str(database.path.parent)]
    printed = CliRunner().invoke(cli.cli, arguments).output
    assert "2 items in the shipyard" in printed
    (new := Visitor(app)).post(re.search(r"/browser/\S+", printed)[0])
    assert names(new) == ["Flock"]
