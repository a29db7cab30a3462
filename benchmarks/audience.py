"""A referee who taps, and screens that hear of it and fetch, each with its own connections."""

import asyncio
import gc
import itertools
import json
import statistics
import time
from contextlib import AsyncExitStack

import httpx2

WARM_UP = 20
PATIENCE_SECONDS = 30
_keys = itertools.count()


class Client(httpx2.AsyncClient):
    def __init__(self, base, headers):
        """Plain HTTP needs no certificates, which take 20 ms a client to load."""
        options = {"verify": False, "trust_env": False, "timeout": PATIENCE_SECONDS}
        super().__init__(base_url=base, headers=headers, **options)

    async def fetch(self, method, url, **request):
        """To the last byte. Real screens would each unzip their own, and not one after another."""
        async with self.stream(method, url, **request) as answer:
            answer.raise_for_status()
            async for _ in answer.aiter_raw():
                pass

    async def lines(self, url):
        async with self.stream("GET", url) as stream:
            async for line in stream.aiter_lines():
                yield line


def run(play):
    """A full collection of this process's games would stop every screen, and be timed too."""
    gc.collect()
    gc.freeze()
    try:
        asyncio.run(play)
    finally:
        gc.unfreeze()


def slow(times):
    return statistics.quantiles(times, n=20)[-1]


class Audience(AsyncExitStack):
    client = Client

    def __init__(self, base, view, events, tapper, screens):
        super().__init__()
        self.view, self.events, self.times = view, events, []
        self.tapper, *self.screens = (self.client(base, each) for each in (tapper, *screens))
        self._drawn = asyncio.Queue()

    async def __aenter__(self):
        for each in (self.tapper, *self.screens):
            await self.enter_async_context(each)
        for screen in self.screens:
            self.callback(asyncio.create_task(self._follow(screen)).cancel)
        await self._all_drawn()
        return self

    async def _follow(self, screen):
        async for line in screen.lines(self.events):
            if line == "event: changed":
                await screen.fetch("GET", self.view)
                self._drawn.put_nowait(time.perf_counter())

    async def _all_drawn(self):
        """A screen that misses a change ends the benchmark."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            return max([await self._drawn.get() for _ in self.screens], default=0)

    async def send(self, url, **request):
        """Timed until the referee has the answer and every screen has its own."""
        start = time.perf_counter()
        await self.tapper.fetch("POST", url, **request)
        answered = time.perf_counter()
        self.times.append((max(answered, await self._all_drawn()) - start) * 1000)


def _links(sitting):
    links = sitting.store.access.room(sitting.id).links
    return [sitting.link, *(link for link in links if link.viewer.seat)]


class Pages(Audience):
    def __init__(self, server, sitting, screens=8):
        page = f"/games/{sitting.id}"
        referee, *seats = (self._cookie(server, link) for link in _links(sitting)[: screens + 1])
        super().__init__(server.url, page, f"{page}/events", referee, seats)

    @staticmethod
    def _cookie(server, link):
        server.client.cookies.clear()
        secret = server.client.get(f"/join/{link.token}").cookies["starboard"]
        return {"Cookie": f"starboard={secret}", "HX-Request-Type": "partial"}

    async def tap(self, command):
        form, headers = {"command": json.dumps(command)}, {"X-Tap": str(next(_keys))}
        await self.send(f"{self.view}/do", data=form, headers=headers)


class Views(Audience):
    def __init__(self, server, sitting):
        view = f"/api/v1/games/{sitting.id}"
        referee, *seats = ({"Authorization": f"Bearer {link.token}"} for link in _links(sitting))
        super().__init__(server.url, view, f"{view}/events", referee, seats)

    async def tap(self, command):
        await self.send(
            f"{self.view}/commands", json={"key": f"t{next(_keys)}", "command": command}
        )


def in_turns(audiences, scripts):
    """Turn and turn about, so that a drifting machine slows all alike. Gives each one's times."""

    async def play():
        async with AsyncExitStack() as stack:
            for audience in audiences:
                await stack.enter_async_context(audience)
            await asyncio.sleep(2)  # A server compiles its templates when a game is first opened.
            for commands in itertools.zip_longest(*scripts):
                for audience, command in zip(audiences, commands, strict=True):
                    if command is not None:
                        await audience.tap(command)

    run(play())
    return [audience.times[WARM_UP:] for audience in audiences]
