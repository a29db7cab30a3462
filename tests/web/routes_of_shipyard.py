"""Who may use the shipyard's routes, in the form of test_who_may.py."""

from tests.web.viewers import ADMITTED, ANYONE, REFEREE_ONLY

NOT_THEIRS = (404,) * 6
SHIP = "Ship,TN,Armor,HP\nMoth,7,5,3"
DRAFT = {"data": {"ruleset": "full-thrust", "kind": "fleet", "paper": "0" * 16}}

ROUTES = [
    ("GET /shipyard", {}, ANYONE),
    ("GET /shipyard/new", {"params": {"ruleset": "full-thrust", "kind": "fleet"}}, ANYONE),
    ("POST /shipyard/preview", DRAFT, ANYONE),
    ("POST /shipyard/draft", DRAFT, ANYONE),
    ("POST /shipyard/fleet-file", {"data": {"pasted": SHIP}}, ANYONE),
    ("GET /shipyard/everything/{ruleset_id}", {}, NOT_THEIRS),
    ("GET /shipyard/papers/{paper_id}", {}, NOT_THEIRS),
    ("GET /shipyard/papers/{paper_id}/file", {}, NOT_THEIRS),
    ("GET /shipyard/papers/{paper_id}/print", {}, NOT_THEIRS),
    ("POST /shipyard/papers/{paper_id}/play", {}, NOT_THEIRS),
    ("POST /shipyard/papers/{paper_id}/delete", {}, ANYONE),
    ("GET /games/{game_id}/bring", {}, REFEREE_ONLY),  # These games have begun.
    ("POST /games/{game_id}/fleet-file", {"data": {"pasted": SHIP}}, REFEREE_ONLY),
    (
        "POST /api/v1/games/{game_id}/fleet",
        {"params": {"seat": "union"}, "content": SHIP},
        (200, 403, 403, 403, 404, 401),
    ),
    ("POST /games/{game_id}/scenario", {}, REFEREE_ONLY),
    (
        "POST /games/{game_id}/survivors",
        {"data": {"side": "union"}},
        (200, 200, 403, 403, 404, 404),
    ),
    ("GET /games/{game_id}/print", {}, ADMITTED),
]
