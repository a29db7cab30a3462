"""Finding a game again, and keeping the shelf tidy."""

import re

import pytest
from fastapi.testclient import TestClient

from app.web.routes.review import past
from tests.games.review.club import words_of
from tests.web.viewers import arranged


def found(client, path="/past", **params):
    page = client.get(path, params=params).text.partition("Games that you played in")[0]
    return sorted(
        words_of(name).split()[0]
        for name in re.findall(r"<li>.*?<strong>(.*?)</strong>", page, re.S)
    )


@pytest.fixture
def games(club):
    won = club.begin(name="Won").do("correct_unit", unit="u1", name="Ærø Belle")
    won.do("note", text="Spilt café on the map").do("concede", side="league")
    drawn = club.begin("ft-skirmish", "Drawn").do("end_game")
    going = club.begin("ft-boarding", "Going")
    seat = arranged(type="take", seat="patrol", name="Left Hand")
    going.browser("spectator").post(f"{going.url}/taps", **seat)
    going.play(1).post("/log?line=1_0", text="The 100% plan")
    club.begin(name="Theirs")
    for each in (won, drawn):
        each.browser()
    return won, drawn, going


def test_a_game_is_found_by_name_ship_player_or_note_and_filtered(client, games):
    for params, names in (
        ({}, ["Drawn", "Going", "Won"]),
        ({"q": "dRAWN"}, ["Drawn"]),
        ({"q": "ærø"}, ["Won"]),
        ({"q": " CAFE  belle"}, ["Won"]),
        ({"q": "cafe shrike"}, []),
        ({"q": "left hand"}, ["Going"]),
        ({"q": "%"}, ["Going"]),
        ({"q": "theirs"}, []),
        ({"ruleset": "full-thrust"}, ["Drawn", "Going"]),
        ({"ruleset": "full-thrust", "result": "finished"}, ["Drawn"]),
        ({"result": "won"}, ["Won"]),
        ({"result": "drawn"}, ["Drawn"]),
        ({"result": "unfinished"}, ["Going"]),
    ):
        assert (params, found(client, **params)) == (params, names)
    assert "Victory to Union in round 1" in words_of(client.get("/past").text)
    games[0].do("undo")
    assert found(client, result="unfinished") == ["Going", "Won"]


def test_a_long_list_comes_in_pages(client, games, monkeypatch):
    monkeypatch.setattr(past, "GAMES_PER_PAGE", 2)
    assert [found(client, page=n) for n in (1, 2, 9)] == [["Drawn", "Going"], ["Won"], ["Won"]]


def test_a_player_finds_the_games_that_they_joined_but_cannot_search_their_secrets(games):
    going = games[2]
    assert going.url in going.browser("spectator").get("/past").text
    assert going.url not in going.browser("spectator").get("/past?q=shrike").text


def test_renaming_keeps_a_refused_name(client, games):
    won = games[0]
    answer = client.post(f"/past/{won.id}", data={"do": "rename", "name": "x" * 61})
    assert (answer.status_code, "x" * 61 in answer.text) == (422, True)
    client.post(f"/past/{won.id}", data={"do": "rename", "name": " Triumph "})
    assert (won.game.name, found(client, result="won")) == ("Triumph", ["Triumph"])


def test_a_game_put_away_leaves_the_lists_but_still_opens_and_is_still_found(client, games):
    won = games[0]
    client.post(f"/past/{won.id}", data={"do": "away"})
    assert found(client) == found(client, "/") == ["Drawn", "Going"]
    assert found(client, place="away") == found(client, q="belle") == ["Won"]
    assert won.api(who="spectator").status_code == 200


def test_a_deleted_game_is_shut_to_all_until_it_is_brought_back(club, client, games):
    won = games[0]
    log, code = won.entries(), won.links["spectator"].code
    assert client.post(f"/past/{won.id}", data={"do": "erase"}).status_code == 409
    assert "Bring it back" in client.post(f"/past/{won.id}", data={"do": "bin"}).text
    stranger = TestClient(club.app)
    ways_in = [won.api(), client.get(won.url), stranger.post("/join", data={"code": code})]
    assert [answer.status_code for answer in ways_in] == [404] * 3
    assert (found(client, q="belle"), found(client, place="bin")) == ([], ["Won"])
    client.post(f"/past/{won.id}", data={"do": "shelf"})
    assert won.entries() == log


def test_deleting_for_good_leaves_no_row_of_that_game_and_every_row_of_others(club, client, games):
    before = club.rows()
    doomed = club.begin().play(5)
    doomed.post("/log?line=1_0", text="Never again.")
    for deed in ("bin", "erase"):
        client.post(f"/past/{doomed.id}", data={"do": deed})
    assert club.rows() == before


def test_an_import_that_is_sent_twice_makes_one_game(club):
    upload = {"file": ("game.json", club.begin().play(5).api("/archive").content)}
    first, again, another = (
        club.made_by(club.client.post("/archives", data={"tap": tap}, files=upload)).id
        for tap in "aab"
    )
    assert first == again != another
