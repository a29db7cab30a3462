"""The kinds of viewer, and the statuses that each gets from the usual kinds of route."""

import json

VIEWERS = ("referee", "union", "league", "spectator", "another game's referee", "stranger")
ANYONE = (200,) * 6
ADMITTED = (200, 200, 200, 200, 404, 404)
WITH_TOKEN = (200, 200, 200, 200, 404, 401)
REFEREE_ONLY = (200, 403, 403, 403, 404, 404)


def form(**command):
    return {"data": {"command": json.dumps(command)}}


def keyed(**command):
    return {"json": {"key": "k", "command": command}}
