"""Every route, tried by every kind of viewer."""

from collections import defaultdict

import pytest
from fastapi import Response
from fastapi.testclient import TestClient

from app.web.application import ROUTERS, SCREENS
from app.web.live import stream
from app.web.routes import api
from tests.support.api_game import ApiGame
from tests.web import (
    routes_of_campaigns,
    routes_of_captain,
    routes_of_lab,
    routes_of_review,
    routes_of_shipyard,
)
from tests.web.viewers import (
    ADMITTED,
    ANYONE,
    REFEREE_ONLY,
    VIEWERS,
    WITH_TOKEN,
    arranged,
    keyed,
    tapped,
)

ROUTES = [
    *routes_of_campaigns.ROUTES,
    *routes_of_captain.ROUTES,
    *routes_of_lab.ROUTES,
    *routes_of_review.ROUTES,
    *routes_of_shipyard.ROUTES,
    ("GET /", {}, ANYONE),
    ("GET /healthz", {}, ANYONE),
    ("GET /join", {}, ANYONE),
    ("GET /rules/{ruleset_id}", {}, ANYONE),
    ("GET /api/v1/scenarios", {}, ANYONE),
    ("POST /games", {"data": {"scenario": "terra-skirmish"}}, ANYONE),
    ("POST /api/v1/games", {"json": {"scenario": "terra-skirmish"}}, (201,) * 6),
    ("GET /join/{token}", {}, (404,) * 6),
    ("GET /browser", {}, ANYONE),
    ("POST /browser", {"data": {"replace": "true"}}, ANYONE),
    ("GET /browser/{token}", {}, (404,) * 6),
    ("POST /browser/{token}", {}, (404,) * 6),
    ("POST /join", {"data": {"code": "000000"}}, (404,) * 6),
    ("GET /games/{game_id}", {}, ADMITTED),
    ("GET /games/{game_id}", {"params": {"panel": "share", "link": "referee"}}, ADMITTED),
    ("GET /games/{game_id}", {"params": {"panel": "share", "link": "seat-league"}}, ADMITTED),
    ("GET /games/{game_id}/positions", {}, ADMITTED),
    ("GET /games/{game_id}/news", {"params": {"after": 0}}, ADMITTED),
    ("GET /games/{game_id}/display", {}, ADMITTED),
    ("GET /games/{game_id}/log", {}, ADMITTED),
    ("GET /games/{game_id}/events", {}, ADMITTED),
    ("POST /games/{game_id}/taps", tapped(type="move", unit="u1"), (200, 200, 403, 403, 404, 404)),
    ("POST /games/{game_id}/taps", tapped(type="undo"), REFEREE_ONLY),
    ("POST /games/{game_id}/taps", tapped(type="permit", sheets="closed"), REFEREE_ONLY),
    ("POST /games/{game_id}/taps", arranged(type="leave"), (403, 200, 200, 200, 404, 404)),
    (
        "POST /games/{game_id}/taps",
        arranged(type="take", seat="union"),
        (403, 200, 200, 200, 404, 404),
    ),
    ("POST /games/{game_id}/taps", arranged(type="free", seat="union"), REFEREE_ONLY),
    ("POST /games/{game_id}/taps", arranged(type="lock", locked=True), REFEREE_ONLY),
    ("POST /games/{game_id}/taps", arranged(type="timer", minutes=1), REFEREE_ONLY),
    ("POST /games/{game_id}/taps", arranged(type="rename", name="Mine"), REFEREE_ONLY),
    (
        "POST /games/{game_id}/taps",
        arranged(type="replace", link={"role": "referee"}),
        REFEREE_ONLY,
    ),
    ("GET /api/v1/games/{game_id}", {}, WITH_TOKEN),
    ("GET /api/v1/games/{game_id}", {"params": {"at": 0}}, WITH_TOKEN),
    ("GET /api/v1/games/{game_id}/log", {}, WITH_TOKEN),
    ("GET /api/v1/games/{game_id}/events", {}, WITH_TOKEN),
    (
        "POST /api/v1/games/{game_id}/commands",
        keyed(type="move", unit="u1"),
        (200, 200, 403, 403, 404, 401),
    ),
    ("POST /api/v1/games/{game_id}/commands", keyed(type="undo"), (200, 403, 403, 403, 404, 401)),
]


@pytest.fixture
def app(shared_app):
    return shared_app


def test_every_route_is_in_the_table():
    routes = (
        r for router in (*(m.router for m in (api, *SCREENS)), *ROUTERS) for r in router.routes
    )
    served = {f"{method} {route.path}" for route in routes for method in route.methods}
    assert served == {route for route, _, _ in ROUTES}


@pytest.mark.parametrize(("route", "request_", "statuses"), ROUTES, ids=[row[0] for row in ROUTES])
def test_who_may_use_a_route(app, client, monkeypatch, route, request_, statuses):
    for name in ("versions", "updates"):
        monkeypatch.setattr(stream, name, lambda *_: Response())  # A real one never ends.
    method, path = route.split()
    untouched = None
    for who, status in zip(VIEWERS, statuses, strict=True):
        if (game := untouched) is None:
            game = ApiGame(client)
            its_own = routes_of_campaigns.campaign_for(route, game)
        untouched = game if method == "GET" or status >= 400 else None
        token = ApiGame(client).tokens["referee"] if "another" in who else game.tokens.get(who)
        browser = TestClient(app)
        if token:
            browser.get(f"/join/{token}", follow_redirects=False)
            browser.headers["Authorization"] = f"Bearer {token}"
        parts = {"game_id": game.made["id"], "ruleset_id": "sword-of-terra"} | its_own
        url = path.format_map(defaultdict(lambda: "1", parts))
        answer = browser.request(method, url, **request_)
        assert (who, answer.status_code) == (who, status)
        if who != "referee":
            assert not any(
                game.tokens[other] in answer.text for other in ("referee", "union", "league")
            )
        if status >= 400:
            assert game.view()["version"] == 1
