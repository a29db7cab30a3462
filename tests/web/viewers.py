"""The kinds of viewer, and the statuses that each gets from the usual kinds of route."""

from tests.support.game_page import outbox

VIEWERS = ("referee", "union", "league", "spectator", "another game's referee", "stranger")
ANYONE = (200,) * 6
ADMITTED = (200, 200, 200, 200, 404, 404)
WITH_TOKEN = (200, 200, 200, 200, 404, 401)
REFEREE_ONLY = (200, 403, 403, 403, 404, 404)


def keyed(**command):
    return {"json": {"key": "k", "command": command}}


def tapped(**command):
    return {"json": outbox(command=command)}


def arranged(**change):
    return {"json": outbox(arrange=change)}
