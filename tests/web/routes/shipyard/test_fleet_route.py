"""Bringing a fleet through the API."""

import json

import pytest

from tests.fleets.ship_files import SQUADRON, as_bytes, built
from tests.fleets.shipbuilder.test_links import LINK
from tests.support.api_game import ApiGame


def bring(game, written, who="referee", **params):
    headers = game.headers(who) | {"Content-Type": "application/x-www-form-urlencoded"}  # As curl.
    url, content = f"{game.url}/fleet", as_bytes(written)
    return game.client.post(url, params=params, content=content, headers=headers)


def new_ships(answer):
    assert answer.status_code == 200, answer.text
    return [unit for unit in answer.json()["state"]["units"] if unit["id"].startswith("n")]


@pytest.fixture
def game(client):
    game = ApiGame(client, "ft-skirmish")
    game.seat = list(game.made["tokens"]["seats"])[1]
    return game


def test_a_files_ships_join_the_seat_with_their_files_points_and_one_undo_takes_them_back(game):
    before = game.view()["state"]
    ships = new_ships(bring(game, [built(points=140), built(name="Wren")], seat=game.seat))
    assert [(s["name"], s["seat"], s["points"]) for s in ships] == [
        ("Sparrow", game.seat, 140),
        ("Wren", game.seat, 104),
    ]
    assert game.do("undo")["state"] == before


def test_any_ship_file_will_do(game, client):
    assert new_ships(bring(game, LINK, seat=game.seat))[0]["name"] == "Žuraw 🚀"
    padded = json.dumps(built()) + " " * 300_000
    assert len(new_ships(bring(game, padded.encode("utf-16"), seat=game.seat))) == 2
    assert new_ships(bring(ApiGame(client), SQUADRON, seat="union"))


def test_sent_again_with_its_key_it_adds_nothing(game):
    counts = [len(new_ships(bring(game, built(), seat=game.seat, key=key))) for key in "aab"]
    assert counts == [1, 1, 2]


def test_a_refusal_names_its_cause_and_changes_nothing(game):
    empty = {"format": "starboard-fleet", "version": 1, "ruleset": "full-thrust", "name": "None"}
    for answer, status, words in [
        (bring(game, built()), 422, "Say whose ships they are"),
        (bring(game, built(), seat="nobody"), 409, "seat"),
        (bring(game, built(), seat=game.seat, replace="true"), 409, "The game has begun"),
        (bring(game, built(), game.seat), 403, "the referee"),
        (bring(game, SQUADRON, seat=game.seat), 422, "Those are Sword of Terra ships"),
        (bring(game, built(mass="heavy"), seat=game.seat), 422, "Mass must be a whole number"),
        (bring(game, empty, seat=game.seat), 422, "no ships"),
        (bring(game, "", seat=game.seat), 422, "empty"),
        (bring(game, " " * 5_000_001, seat=game.seat), 413, "A file can be 5 MB"),
    ]:
        assert (answer.status_code, words in answer.json()["detail"]) == (status, True), answer.text
    assert game.view()["version"] == 0


def test_in_set_up_a_player_replaces_their_own_ships(client, store):
    game_id = store.set_up("ft-skirmish", "browser", "tap")
    link = next(link for link in store.access.room(game_id).links if link.viewer.seat)
    answer = client.post(
        f"/api/v1/games/{game_id}/fleet?replace=true",
        json=built(),
        headers={"Authorization": f"Bearer {link.token}"},
    )
    units = answer.json()["state"]["units"]
    assert [unit["name"] for unit in units if unit["seat"] == link.viewer.seat] == ["Sparrow"]
