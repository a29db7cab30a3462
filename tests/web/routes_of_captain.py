"""Who may use the computer captain's routes, in the form of test_who_may.py."""

from tests.web.routes_of_shipyard import NOT_THEIRS
from tests.web.viewers import ANYONE, REFEREE_ONLY, tapped

ROUTES = [
    ("GET /solo", {}, ANYONE),
    ("POST /solo", {"data": {"command": "terra-skirmish/union"}}, ANYONE),
    ("GET /shipyard/papers/{paper_id}/fairness", {}, NOT_THEIRS),
    ("POST /shipyard/papers/{paper_id}/fairness", {"data": {"games": 1}}, NOT_THEIRS),
    ("GET /shipyard/papers/{paper_id}/fairness/progress", {}, ANYONE),  # Blank but for its owner.
    ("POST /games/{game_id}/taps", tapped(type="captain", seat="league"), REFEREE_ONLY),
]
