"""Who may use the campaigns' routes, in the form of test_who_may.py.

The game of each `IN_A_CAMPAIGN` row is over, and is the first battle of a campaign.
"""

from tests.web.viewers import ADMITTED, ANYONE, REFEREE_ONLY, WITH_TOKEN, keyed

PAGE, GAME, API = "/campaigns/{campaign_id}", "/games/{game_id}", "/api/v1/games/{game_id}"
REFEREES_TOKEN = (200, 403, 403, 403, 404, 401)
UNIONS = (200, 200, 403, 403, 404, 404)
SPEND = {"key": "k", "command": {"type": "spend", "side": "union"}}

IN_A_CAMPAIGN = [
    (f"GET {GAME}/campaign", {}, ADMITTED),
    (f"POST {GAME}/campaign", {}, REFEREE_ONLY),
    (f"GET {PAGE}", {}, ADMITTED),
    (f"POST {PAGE}", {"data": {"command": '{"type": "settings"}', "f.name": "Ours"}}, REFEREE_ONLY),
    (f"GET {PAGE}/settings", {}, REFEREE_ONLY),
    (f"POST {PAGE}/delete", {}, REFEREE_ONLY),
    (f"GET {PAGE}/archive", {}, REFEREE_ONLY),
    (f"GET {PAGE}/share", {}, ADMITTED),
    (f"GET {PAGE}/share", {"params": {"link": "side:union"}}, REFEREE_ONLY),
    (f"POST {PAGE}/share", {"data": {"link": "spectator"}}, REFEREE_ONLY),
    (f"GET {PAGE}/next", {}, REFEREE_ONLY),
    (f"POST {PAGE}/next", {"data": {"side": ["union", "league"]}}, REFEREE_ONLY),
    (f"GET {PAGE}/battles/{{number}}", {}, ADMITTED),
    (f"GET {PAGE}/refit/{{side_id}}", {}, UNIONS),
    (f"POST {PAGE}/refit/{{side_id}}", {"json": {"taps": [SPEND]}}, UNIONS),
    (f"POST {API}/next-battle", {"json": {}}, (201, 403, 403, 403, 404, 401)),
    (f"GET {API}/campaign", {}, WITH_TOKEN),
    (f"POST {API}/campaign", {"json": SPEND}, (200, 200, 403, 403, 404, 401)),
    (f"POST {API}/campaign", keyed(type="overrule", side="union", granted=5), REFEREES_TOKEN),
    (f"GET {API}/campaign/archive", {}, REFEREES_TOKEN),
]
ROUTES = [
    *IN_A_CAMPAIGN,
    ("GET /campaigns", {}, ANYONE),
    ("GET /campaigns/link/{token}", {}, (404,) * 6),
    ("POST /campaigns/archives", {"files": {"file": ("ours", b"{}")}}, (422,) * 6),
    ("POST /api/v1/campaigns/archives", {"content": b"{}"}, (422,) * 6),
]


def campaign_for(route, game):
    """The parts of the route's path. The game is left at version 1, like any other."""
    if route not in (row[0] for row in IN_A_CAMPAIGN):
        game.do("order_of_play", order=["league"])
        return {}
    game.do("end_game", winners=["union"])
    begun = game.client.post(
        f"{game.url}/campaign", headers=game.headers(), **keyed(type="settings")
    )
    return {"campaign_id": begun.json()["id"], "side_id": "union"}
