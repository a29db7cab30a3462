"""Starting the server, and a browser's first visit to a game."""

import os
import time
from statistics import median

from benchmarks.figures import Figure
from benchmarks.hall import Hall
from tests.support.first_load import MOST_BYTES, first_load
from tests.support.server import Server

STARTS = 5


def start(hall, game):
    """From starting the process to having the referee's whole page."""
    began = time.perf_counter()
    with Server(hall.folder) as server:
        server.client.get(f"/join/{game.link.token}", follow_redirects=True).raise_for_status()
        return time.perf_counter() - began


def measure(setting):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every start compiles the source.
    with Hall() as hall:
        game = hall.game(setting)
        seconds = median([start(hall, game) for _ in range(STARTS)])
        load = sum(first_load(hall.serve().client, setting.scenario, setting.table).values())
    yield Figure("First load of the game page", load / 1000, "{:.0f} kB", MOST_BYTES / 1000)
    yield Figure("Start to the first game page", seconds, "{:.2f} s", 2)
