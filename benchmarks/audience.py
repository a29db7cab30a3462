"""A referee who taps, and screens that each follow the page's stream. No browser draws them.

They write plain HTTP to their sockets: 450 of httpx's clients would fill a core, and their own
queue would be timed.
"""

import asyncio
import gc
import itertools
import json
import re
import statistics
import time
from contextlib import AsyncExitStack

WARM_UP = 20
PATIENCE_SECONDS = 30
IDLE_SECONDS = 3
"""The server closes a connection that has been idle for not much longer."""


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


def cookie_for(server, token):
    server.client.cookies.clear()
    return "starboard=" + server.client.get(f"/join/{token}").cookies["starboard"]


class Screen(AsyncExitStack):
    def __init__(self, server, sitting, link):
        super().__init__()
        self._port, self._page = server.port, f"/games/{sitting.id}"
        self._cookie = cookie_for(server, link.token)
        self._updates = asyncio.Queue()
        self._posts, self._posted_at = None, 0

    async def _connect(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        self.callback(writer.close)
        return reader, writer

    async def _ask(self, connection, method, path, body=""):
        """Gives the head of the answer."""
        reader, writer = connection
        writer.write(
            f"{method} {self._page}{path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n"
            f"Cookie: {self._cookie}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200 "), head
        return head

    async def __aenter__(self):
        stream = await self._connect()
        await self._ask(stream, "GET", "/events?screen=benchmark")
        self.callback(asyncio.create_task(self._follow(stream[0])).cancel)
        return self

    async def _follow(self, reader):
        """Each chunk is one event."""
        while size := int(await reader.readline(), 16):
            event = await reader.readexactly(size + 2)
            if event.startswith(b"event: update"):
                version = int(re.search(rb'"version":(\d+)', event)[1])
                self._updates.put_nowait((version, time.perf_counter(), size))

    async def update(self, version):
        """The first of that version or later, when it came, and its size. It must come."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (update := await self._updates.get())[0] < version:
                pass
        return update

    async def post(self, tap):
        if self._posts is None or time.monotonic() - self._posted_at > IDLE_SECONDS:
            self._posts = await self._connect()
        outbox = {"screen": "benchmark", "serial": tap["serial"], "taps": [tap]}
        head = await self._ask(self._posts, "POST", "/taps", json.dumps(outbox))
        await self._posts[0].readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        self._posted_at = time.monotonic()


class Audience(AsyncExitStack):
    """The referee's screen, and those of some seats."""

    def __init__(self, server, sitting, seats=8):
        super().__init__()
        seated = [link for link in sitting.store.access.room(sitting.id).links if link.viewer.seat]
        self.screens = [Screen(server, sitting, link) for link in (sitting.link, *seated[:seats])]
        self.times, self.sizes = [], []

    async def __aenter__(self):
        for screen in self.screens:
            await self.enter_async_context(screen)
            self._version, _, _ = await screen.update(0)
        return self

    async def tap(self, command):
        """Timed until the last screen has the last byte of its update."""
        serial, start = len(self.times) + 1, time.perf_counter()
        tap = {"key": f"page:{serial}", "serial": serial, "command": command, "seen": self._version}
        await self.screens[0].post(tap)
        self._version += 1
        updates = [await screen.update(self._version) for screen in self.screens]
        self.times.append((max(arrived for _, arrived, _ in updates) - start) * 1000)
        self.sizes += (size for _, _, size in updates)


def in_turns(audiences, scripts):
    """Turn and turn about, so that a drifting machine slows all alike. Gives each one's times."""

    async def play():
        async with AsyncExitStack() as stack:
            for audience in audiences:
                await stack.enter_async_context(audience)
            for commands in itertools.zip_longest(*scripts):
                for audience, command in zip(audiences, commands, strict=True):
                    if command is not None:
                        await audience.tap(command)

    run(play())
    return [audience.times[WARM_UP:] for audience in audiences]
