"""The event stream that a screen or a program follows."""

import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi import HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, format_sse_event
from starlette.types import Receive, Scope, Send

from app.storage.database import StorageError
from app.web.http.limits import address_of
from app.web.http.visitors import Visit, room_of

HEARTBEAT_SECONDS = 3
MOST_STREAMS = {"through this link": 1000, "from this address": 2000, "on this server": 4000}


def stream(visit: Visit) -> Response:
    return _Stream(visit)


class _Stream(EventSourceResponse):
    """It is checked and counted in one step, so that a crowd arriving together cannot slip in."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(_events(visit), headers={"X-Accel-Buffering": "no"})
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


async def _events(visit: Visit) -> AsyncIterator[bytes]:
    store, game_id = visit.store, visit.linger()
    # A screen whose stream ends asks again, and is then told why the game cannot be read.
    with suppress(StorageError), store.watchers.watching(game_id, visit.viewer) as watcher:
        watcher.hear(await run_in_threadpool(lambda: store.open(game_id).version))
        told, beat = -1, time.monotonic() + HEARTBEAT_SECONDS
        room, link = None, None
        while not store.watchers.closed:
            stirred, watcher.stirred = watcher.stirred, False
            if (latest := await room_of(store, game_id)) is not room:
                room, link = latest, visit.look_up(latest)
            if link is None:
                yield format_sse_event(event="revoked", data_str="This link has been replaced.")
                return
            if link.viewer != watcher.viewer:
                watcher.viewer = link.viewer
                store.watchers.stir(game_id, referees_only=True)
            if watcher.version > told:
                told = watcher.version
                yield format_sse_event(event="changed", data_str=str(told))
            if stirred and "authorization" not in visit.request.headers:
                yield format_sse_event(event="room", data_str=str(told))
            if time.monotonic() >= beat:
                beat = time.monotonic() + HEARTBEAT_SECONDS
                yield format_sse_event(event="heartbeat", data_str=str(told))
            await watcher.wait(beat - time.monotonic())
