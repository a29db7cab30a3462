"""The event stream that a screen or a program follows."""

import time
from collections.abc import AsyncIterator

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse, format_sse_event

from app.web.visitors import Visit, room_of

HEARTBEAT_SECONDS = 3


def stream(visit: Visit) -> StreamingResponse:
    if visit.shelf.watchers.full:
        raise HTTPException(503, "Too many screens are open on this server. Close some.")
    return EventSourceResponse(_events(visit), headers={"X-Accel-Buffering": "no"})


async def _events(visit: Visit) -> AsyncIterator[bytes]:
    shelf, game_id = visit.shelf, visit.game.id
    with shelf.watchers.watching(game_id, visit.viewer) as watcher:
        watcher.hear((await run_in_threadpool(shelf.open, game_id)).version)
        told, beat = -1, time.monotonic() + HEARTBEAT_SECONDS
        room, link = None, None
        while not shelf.watchers.closed:
            stirred, watcher.stirred = watcher.stirred, False
            if (latest := await room_of(shelf, game_id)) is not room:
                room, link = latest, visit.look_up(latest)
            if link is None:
                yield format_sse_event(event="revoked", data_str="This link has been replaced.")
                return
            if link.viewer != watcher.viewer:
                watcher.viewer = link.viewer
                shelf.watchers.stir(game_id, referees_only=True)
            if watcher.version > told:
                told = watcher.version
                yield format_sse_event(event="changed", data_str=str(told))
            if stirred and "authorization" not in visit.request.headers:
                yield format_sse_event(event="room", data_str=str(told))
            if time.monotonic() >= beat:
                beat = time.monotonic() + HEARTBEAT_SECONDS
                yield format_sse_event(event="heartbeat", data_str=str(told))
            await watcher.wait(beat - time.monotonic())
