"""From a tap to the last of 8 screens: python -m benchmarks.screens [TAPS] [SCENARIO...]

The referee taps in a fleet action, and each of its 8 seats hears the new version and fetches its
page, or its API view. The bare app is timed by the same code, turn and turn about with both.
"""

import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

import httpx2

from tests.api_game import ApiGame
from tests.server import Server

WARM_UP = 20
SCENARIOS = ("terra-fleet-action", "ft-fleet-action")


class Audience:
    """Eight screens, each with its own connections."""

    def __init__(self, base, view, events, headers):
        self.view, self.events = view, events
        self.clients = [
            httpx2.AsyncClient(base_url=base, headers=h, trust_env=False) for h in headers
        ]
        self.tapper = httpx2.AsyncClient(base_url=base, trust_env=False)
        self.drawn, self.times = asyncio.Queue(), []

    async def follow(self, client):
        async with client.stream("GET", self.events, timeout=None) as stream:
            async for line in stream.aiter_lines():
                if line == "event: changed":
                    (await client.get(self.view)).raise_for_status()
                    self.drawn.put_nowait(time.perf_counter())

    async def all_drawn(self):
        return max([await asyncio.wait_for(self.drawn.get(), 30) for _ in self.clients])

    async def tap(self, url, **request):
        start = time.perf_counter()
        (await self.tapper.post(url, **request)).raise_for_status()
        self.times.append((await self.all_drawn() - start) * 1000)


def cookie(link):
    with httpx2.Client(trust_env=False) as browser:
        secret = browser.get(link).cookies["starboard"]
    return {"Cookie": f"starboard={secret}", "HX-Request-Type": "partial"}


def next_command(game, random):
    """Whoever has a question answers it before anything else, as people do."""
    offers = game.view()["offers"]
    offers = [offer for offer in offers if offer["kind"] == "answer"] or offers
    weights = [0.05 if offer["kind"] == "done" else 1 for offer in offers]
    return random.choices(offers, weights)[0]["command"]


async def measure(server, bare_url, scenario, table, taps):
    paged, called = (ApiGame(server.client, scenario, table=table, seed=1) for _ in range(2))
    page, links = f"/games/{paged.made['id']}", paged.made["links"]
    referee = cookie(links["referee"])
    bare = Audience(bare_url, "/view", "/events", [{}] * 8)
    pages = Audience(
        server.url, page, f"{page}/events", [cookie(k) for k in links["seats"].values()]
    )
    views = Audience(
        server.url, called.url, f"{called.url}/events", [*map(called.headers, links["seats"])]
    )
    audiences = {"The bare app": bare, "Pages": pages, "API views": views}
    async with AsyncExitStack() as stack:
        for audience in audiences.values():
            for client in (audience.tapper, *audience.clients):
                await stack.enter_async_context(client)
            for client in audience.clients:
                stack.callback(asyncio.create_task(audience.follow(client)).cancel)
            await audience.all_drawn()
        random = Random(1)
        for n in range(WARM_UP + taps):
            command = next_command(called, random)
            await bare.tap("/tap")
            form = {"command": json.dumps(command)}
            await pages.tap(f"{page}/do", data=form, headers=referee | {"X-Tap": str(n)})
            body = {"key": str(n), "command": command}
            await views.tap(f"{called.url}/commands", json=body, headers=called.headers())
    return {name: audience.times[WARM_UP:] for name, audience in audiences.items()}


def compare(scenario, table, taps):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        command = [sys.executable, "-m", "benchmarks.bare", Path(folder) / "bare.sqlite3"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bare:
            try:
                bare_url = bare.stdout.readline().strip()
                results = asyncio.run(measure(server, bare_url, scenario, table, taps))
            finally:
                bare.kill()
                server.kill()
    slow = {name: statistics.quantiles(times, n=20)[-1] for name, times in results.items()}
    print(f"\n| `{scenario}`, {table} | Median | 95th percentile | Against the bare app |")
    print("| --- | --- | --- | --- |")
    for name, times in results.items():
        ratio = slow[name] / slow["The bare app"]
        print(
            f"| {name} | {statistics.median(times):.1f} ms | {slow[name]:.1f} ms | {ratio:.2f}× |"
        )


def main(taps=400, *scenarios):
    print("From a tap to the last of 8 screens:")
    for scenario in scenarios or SCENARIOS:
        for table in ("tape", "plotted"):
            compare(scenario, table, int(taps))


if __name__ == "__main__":
    main(*sys.argv[1:])
