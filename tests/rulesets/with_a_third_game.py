"""Run by `test_adding_a_rule_set`, on a copy of the source that has the manual's Void War."""

from random import Random

from tests.support.api_game import ApiGame
from tests.web.routes.shipyard.visiting import Visitor


def test_it_is_played_reviewed_and_archived(client):
    assert "Void War" in client.get("/").text
    game, random = ApiGame(client, "void-skirmish", table="plotted", seed=1), Random(1)
    for _ in range(10):
        assert game.send(random.choice(game.view()["offers"])["command"]).status_code == 200
    client.get(f"/join/{game.tokens['referee']}")
    for page in ("", "/log", "/replay", "/report"):
        assert client.get(f"/games/{game.made['id']}{page}").status_code == 200
    assert 'class="ship-sheet"' in client.get(f"/games/{game.made['id']}/print").text
    assert client.post("/api/v1/archives", content=game.get("/archive").content).status_code == 201


def test_it_has_a_shipyard(app):
    visitor = Visitor(app)
    assert 'class="ship-sheet"' in visitor.get("/shipyard/new?ruleset=void-war&kind=design").text
    exported = visitor.get("/shipyard/papers/void-skirmish/file").json()
    assert "Turning Cost" in visitor.offer(exported, ruleset="void-war").text
