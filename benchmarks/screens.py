"""From a tap to the last of 8 screens, beside the bare app."""

import subprocess
import sys
from statistics import median

from benchmarks.audience import WARM_UP, Audience, Pages, Views, in_turns, slow
from benchmarks.figures import MS, TIMES, Figure
from benchmarks.hall import Hall, at_random

SEEDS, TAPS = (1, 2, 3), 400


class Bare(Audience):
    async def tap(self, command):
        await self.send("/tap", json=command)


def play(setting, seed):
    """Each tap's time: on the bare app, on the pages, and through the API."""
    with Hall() as hall:
        paged, called = hall.game(setting, seed), hall.game(setting, seed)
        [script] = hall.rehearse([paged], at_random, WARM_UP + TAPS)
        server = hall.serve()
        command = [sys.executable, "-m", "benchmarks.bare", hall.folder / "bare.sqlite3"]
        process = hall.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        hall.callback(process.kill)
        floor = Bare(process.stdout.readline().strip(), "/view", "/events", {}, [{}] * 8)
        audiences = floor, Pages(server, paged), Views(server, called)
        return zip(*in_turns(audiences, [script] * 3), strict=True)


def measure(setting):
    bare, pages, views = zip(*(tap for seed in SEEDS for tap in play(setting, seed)), strict=True)
    yield Figure("Tap to last of 8 screens, median", median(pages), MS)
    yield Figure("The same, 95th percentile", slow(pages), MS)
    yield Figure("The bare app, 95th percentile", slow(bare), MS)
    yield Figure("Pages against the bare app", slow(pages) / slow(bare), TIMES, 2)
    yield Figure("API views against the bare app", slow(views) / slow(bare), TIMES, 2)
