"""Who may use the review's routes, in the form of test_who_may.py."""

from tests.web.viewers import ADMITTED, ANYONE, REFEREE_ONLY, WITH_TOKEN

PAGE, API = "/games/{game_id}", "/api/v1/games/{game_id}"
REFEREES_TOKEN = (200, 403, 403, 403, 404, 401)
MADE_BY_THE_REFEREE = (201, 403, 403, 403, 404, 401)
ANNOTATION = {"params": {"line": "1_0"}, "data": {"text": "Bold."}}

ROUTES = [
    ("GET /past", {}, ANYONE),
    ("POST /past/{game_id}", {"data": {"do": "bin"}}, (200, 404, 404, 404, 404, 404)),
    ("POST /archives", {"files": {"file": ("game.json", b"{}")}}, (422,) * 6),
    ("POST /api/v1/archives", {"content": b"{}"}, (422,) * 6),
    (f"POST {PAGE}/log", ANNOTATION, (200, 200, 200, 403, 404, 404)),
    (f"GET {PAGE}/replay", {}, ADMITTED),
    (f"GET {PAGE}/report", {}, ADMITTED),
    (f"GET {PAGE}/export", {}, ADMITTED),
    (f"GET {PAGE}/export", {"params": {"file": "csv"}}, ADMITTED),
    (f"GET {PAGE}/export", {"params": {"file": "archive"}}, REFEREE_ONLY),
    (f"POST {PAGE}/branch", {"data": {"at": 1}}, REFEREE_ONLY),
    (f"POST {PAGE}/rematch", {}, REFEREE_ONLY),
    (f"POST {PAGE}/opened", {"data": {"opened": "false"}}, REFEREE_ONLY),
    (f"GET {API}/archive", {}, REFEREES_TOKEN),
    (f"GET {API}/report.html", {}, WITH_TOKEN),
    (f"GET {API}/log.md", {}, WITH_TOKEN),
    (f"GET {API}/log.csv", {}, WITH_TOKEN),
    (f"POST {API}/branch", {"json": {"at": 1}}, MADE_BY_THE_REFEREE),
    (f"POST {API}/rematch", {}, MADE_BY_THE_REFEREE),
    (f"POST {API}/opened", {"json": {"opened": False}}, REFEREES_TOKEN),
]
