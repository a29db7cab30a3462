"""Who may use the lab's routes, in the form of test_who_may.py."""

from tests.web.viewers import ANYONE

NUMBERS = {"attackers": 4, "defenders": 3}

ROUTES = [
    ("GET /odds", {}, ANYONE),
    ("GET /odds.csv", {}, ANYONE),
    ("GET /fight", {}, ANYONE),
    ("POST /fight", {"data": NUMBERS | {"rules": "ratio"}}, ANYONE),
    ("GET /api/v1/odds/boarding", {"params": NUMBERS | {"rules": "ohlson"}}, ANYONE),
    ("GET /api/v1/odds/beams", {"params": {"dice": 3}}, ANYONE),
    ("GET /api/v1/odds/ways", {"params": NUMBERS}, ANYONE),
    ("GET /api/v1/odds/map", {"params": {"rules": "ratio", "size": 2}}, ANYONE),
]
