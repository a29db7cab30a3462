"""The short form of `python -m tests.faults.malformed`."""

import json
from contextlib import closing

import pytest
from fastapi.routing import APIRoute, iter_route_contexts

from tests.faults.malformed import spoil_at_random, spoil_everything_once
from tests.faults.pest import GAMES, Pest
from tests.faults.routes import operations
from tests.support.api_game import ApiGame
from tests.support.thorough import further


def test_no_route_escapes(app):
    routes = [each.original_route for each in iter_route_contexts(app.routes)]
    others = {route.path for route in routes if not isinstance(route, APIRoute)}
    assert others == {"/openapi.json", "/static"}
    served = {f"{m} {r.path}" for r in routes if isinstance(r, APIRoute) for m in r.methods}
    assert served < operations().keys()


@pytest.mark.parametrize(
    "seed", [0, further(1), further(2), 3], ids=["-".join(each) for each in GAMES]
)
def test_nothing_malformed_fails_changes_a_game_or_reaches_the_console(server, seed):
    with closing(Pest(server, seed)) as pest:
        spoil_everything_once(pest)
        spoil_at_random(pest, 15)
    console = server.console.read_text()
    assert pest.faults == [], console
    assert "Traceback" not in console
    assert not [secret for secret in pest.secrets if secret in console]
    assert pest.statuses.keys() == operations().keys()
    assert pest.commands.keys() == pest.ruleset.commands.keys()


def test_a_seat_whose_id_is_too_long_is_no_seat(client):
    page = client.get(ApiGame(client).made["links"]["referee"]).url.path
    assert client.get(f"{page}/bring", params={"seat": "x" * 201}).status_code == 409


@pytest.mark.parametrize(
    "text", ["Fire\ud800", "\ufb2c" * 200], ids=["half a character", "growing"]
)
def test_an_option_in_odd_characters_makes_a_game(client, text):
    body = json.dumps({"scenario": "terra-skirmish", "options": {"effect_10": text}})
    headers = {"Content-Type": "application/json"}
    assert client.post("/api/v1/games", content=body, headers=headers).status_code == 201
