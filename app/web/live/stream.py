"""The event stream that a screen or a program follows."""

import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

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

Announcer = Callable[[Visit], bytes | None]
"""Gives the event, if any, that tells a stream how the game now stands."""


def versions(visit: Visit) -> Response:
    """For a program, which is told only that the game has changed."""
    told = -1

    def changed(now: Visit) -> bytes | None:
        nonlocal told
        before, told = told, now.game.version
        return format_sse_event(event="changed", data_str=str(told)) if told > before else None

    return _Stream(visit, _follow(visit, lambda watcher: nullcontext(changed)))


def updates(visit: Visit, screen_id: str, screen: Screen, has: str) -> Response:
    """For a page, which is sent the regions that have changed."""
    screens: Screens = visit.request.app.state.screens
    game_id, who = visit.game.id, (Browser(visit.request).id, screen_id)

    @contextmanager
    def following(watcher: Watcher) -> Iterator[Announcer]:
        def update(now: Visit) -> bytes | None:
            if screen.busy or not (changes := screen.next_update(now, cache, has)):
                return None
            data = to_json(changes | {"now": time.time()}).decode()
            return format_sse_event(event="update", data_str=data)

        screen.watcher = watcher
        with screens.open(game_id, who, screen) as cache:
            yield update

    return _Stream(visit, _follow(visit, following))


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


async def _follow(
    visit: Visit, following: Callable[[Watcher], AbstractContextManager[Announcer]]
) -> AsyncIterator[bytes]:
    store, game_id = visit.store, visit.game.id
    beat, woken = time.monotonic() + HEARTBEAT_SECONDS, True
    # A screen whose stream ends asks again, and is then told why the game cannot be read.
    with (
        suppress(StorageError),
        store.watchers.watching(game_id, visit.viewer) as watcher,
        following(watcher) as announce,
    ):
        while not store.watchers.closed:
            if (link := visit.look_up(await room_of(store, game_id))) is None:
                yield format_sse_event(event="revoked", data_str="This link has been replaced.")
                return
            if link.viewer != watcher.viewer:
                watcher.viewer = link.viewer
                store.watchers.wake(game_id, referees_only=True)
            if woken:
                visit.link, visit.game = link, await game_of(store, game_id)
                if event := announce(visit):
                    yield event
            if time.monotonic() >= beat:
                beat = time.monotonic() + HEARTBEAT_SECONDS
                yield format_sse_event(event="heartbeat", data_str=str(visit.game.version))
            woken = await watcher.wait(beat - time.monotonic())
