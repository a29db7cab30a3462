"""The event stream that a screen or a program follows."""

import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from fastapi import HTTPException, Response
from fastapi.sse import EventSourceResponse, format_sse_event
from pydantic_core import to_json
from starlette.types import Receive, Scope, Send

from app.games.watchers import Watcher
from app.storage.database import StorageError
from app.web.http.limits import address_of
from app.web.http.visitors import Browser, Visit, game_of, room_of
from app.web.live.screens import Screen, Screens

HEARTBEAT_SECONDS = 3
MOST_STREAMS = {"through this link": 1000, "from this address": 2000, "on this server": 4000}


def versions(visit: Visit) -> Response:
    """For a program, which is told only that the game has changed."""

    async def events() -> AsyncIterator[bytes]:
        told = -1
        with visit.store.watchers.watching(visit.linger(), visit.viewer) as watcher:
            async for news in _follow(visit, watcher):
                if isinstance(news, bytes):
                    yield news
                elif watcher.version > told:
                    told = watcher.version
                    yield format_sse_event(event="changed", data_str=str(told))

    return _Stream(visit, events())


def updates(visit: Visit, screen_id: str, screen: Screen, has: str) -> Response:
    """For a page, which is sent the regions that have changed."""
    screens: Screens = visit.request.app.state.screens
    game_id, who = visit.linger(), (Browser(visit.request).id, screen_id)

    async def events() -> AsyncIterator[bytes]:
        with (
            visit.store.watchers.watching(game_id, visit.viewer) as screen.watcher,
            screens.open(game_id, who, screen) as cache,
        ):
            async for news in _follow(visit, screen.watcher):
                if isinstance(news, bytes):
                    yield news
                elif not screen.busy and (update := screen.next_update(news(), cache, has)):
                    data = to_json(update | {"now": time.time()}).decode()
                    yield format_sse_event(event="update", data_str=data)

    return _Stream(visit, events())


class _Stream(EventSourceResponse):
    """It is checked and counted in one step, so that a crowd arriving together cannot slip in."""

    def __init__(self, visit: Visit, events: AsyncIterator[bytes]) -> None:
        super().__init__(events, headers={"X-Accel-Buffering": "no"})
        self._open: Counter[tuple[str, object]] = visit.request.app.state.streams
        whose = visit.link.id, address_of(visit.request), None
        self._counts_as = list(zip(MOST_STREAMS, whose, strict=True))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for where, who in self._counts_as:
            if self._open[where, who] >= MOST_STREAMS[where]:
                detail = f"Too many screens are open {where}. Close some."
                raise HTTPException(429, detail, {"Retry-After": "10"})
        self._open.update(self._counts_as)
        try:
            await super().__call__(scope, receive, send)
        finally:
            for key in self._counts_as:
                self._open[key] -= 1
                if not self._open[key]:
                    del self._open[key]


async def _follow(visit: Visit, watcher: Watcher) -> AsyncIterator[bytes | Callable[[], Visit]]:
    """Gives the events that every stream has, and on each change a way to see the game."""
    store, game_id = visit.store, visit.link.game
    beat, version, link = time.monotonic() + HEARTBEAT_SECONDS, -1, visit.link

    def now() -> Visit:
        return Visit(store, store.open(game_id), link, visit.look_up, visit.request)

    # A screen whose stream ends asks again, and is then told why the game cannot be read.
    with suppress(StorageError):
        while not store.watchers.closed:
            stirred, watcher.stirred = watcher.stirred, False
            watcher.version = (await game_of(store, game_id)).version
            if (found := visit.look_up(await room_of(store, game_id))) is None:
                yield format_sse_event(event="revoked", data_str="This link has been replaced.")
                return
            if (link := found).viewer != watcher.viewer:
                watcher.viewer = link.viewer
                store.watchers.stir(game_id, referees_only=True)
            if stirred or watcher.version != version:
                version = watcher.version
                yield now
            if time.monotonic() >= beat:
                beat = time.monotonic() + HEARTBEAT_SECONDS
                yield format_sse_event(event="heartbeat", data_str=str(version))
            await watcher.wait(beat - time.monotonic())
