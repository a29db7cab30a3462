"""50 games at once, each with its referee, 8 other screens, and a tap every 2 seconds.

Each game has its own dice, and has been played for its own time before the clock starts.
"""

import asyncio
import itertools
import re
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.audience import Audience, run, slow
from benchmarks.figures import MS, Figure
from benchmarks.hall import Hall, at_random

GAMES = 50
TAPS = 15
SECONDS_BETWEEN_TAPS = 2
LONGEST_HEAD_START = 100


async def play(audiences, scripts):
    """Each tap falls at a random moment of its 2 seconds, so that some collide."""
    random = Random(1)

    async def referee(audience, script, moments):
        for command, moment in zip(script, moments, strict=False):
            await asyncio.sleep(start + moment * SECONDS_BETWEEN_TAPS - time.perf_counter())
            await audience.tap(command)

    async with AsyncExitStack() as stack:
        for audience in audiences:
            await stack.enter_async_context(audience)
        moments = [[n + random.random() for n in range(TAPS)] for _ in audiences]
        start = time.perf_counter() + 1
        await asyncio.gather(*map(referee, audiences, scripts, moments))


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():  # Only Linux tells.
        return float("nan")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024 / 1e6


def measure(setting):
    with Hall() as hall:
        games = [hall.game(setting, seed) for seed in range(GAMES)]
        for number, game in enumerate(games):
            list(itertools.islice(at_random(game), number * LONGEST_HEAD_START // GAMES))
        scripts = hall.rehearse(games, at_random, TAPS)
        server = hall.serve()
        audiences = [Audience(server, game) for game in games]
        run(play(audiences, scripts))
        memory = peak_megabytes(server.process)
        taps = [
            game.game.version + len(script) for game, script in zip(games, scripts, strict=True)
        ]
        with hall.copy() as store:
            lost = sum(taps) - sum(store.open(game.id).version for game in games)
    times = [each for audience in audiences for each in audience.times]
    yield Figure("50 games: tap to last of 9 screens, median", median(times), MS)
    yield Figure("The same, 95th percentile", slow(times), MS)
    yield Figure("Taps lost", lost, "{}", 0)
    yield Figure("The server's peak memory", memory, "{:.0f} MB", 400)
