"""The event stream that a screen or a program follows."""

import time
from collections.abc import AsyncIterator

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse, format_sse_event

from app.games.shelf import Shelf

HEARTBEAT_SECONDS = 3


def stream(shelf: Shelf, game_id: str) -> StreamingResponse:
    if shelf.watchers.full:
        raise HTTPException(503, "Too many screens are open on this server. Close some.")
    return EventSourceResponse(_events(shelf, game_id), headers={"X-Accel-Buffering": "no"})


async def _events(shelf: Shelf, game_id: str) -> AsyncIterator[bytes]:
    with shelf.watchers.watching(game_id) as watcher:
        watcher.hear((await run_in_threadpool(shelf.open, game_id)).version)
        told, beat = -1, time.monotonic() + HEARTBEAT_SECONDS
        while not shelf.watchers.closed:
            if watcher.version > told:
                told = watcher.version
                yield format_sse_event(event="changed", data_str=str(told))
            if time.monotonic() >= beat:
                beat = time.monotonic() + HEARTBEAT_SECONDS
                yield format_sse_event(event="heartbeat", data_str=str(told))
            await watcher.wait(beat - time.monotonic())
