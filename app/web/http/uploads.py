"""A request's body must keep coming. An upload waits on disk until it is whole, and its turn."""

import asyncio
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import IO

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SECONDS_STALLED = 30
SLOWEST_BYTES_PER_SECOND = 5000
MOST_BYTES_WAITING = 640_000_000
BYTES_AT_A_TIME = 256_000


def timed(receive: Receive) -> Receive:
    """Each byte earns the sender a little more time, but never more than `SECONDS_STALLED`."""
    seconds: float | None = SECONDS_STALLED

    async def receive_in_time() -> Message:
        nonlocal seconds
        began = time.monotonic()
        try:
            async with asyncio.timeout(seconds):
                message = await receive()
        except TimeoutError:
            detail = "That stalled on its way here. Check the connection, and send it again."
            raise HTTPException(408, detail, {"Connection": "close"}) from None
        if seconds is None or not message.get("more_body"):
            seconds = None  # What is left to hear of is a disconnection.
        else:
            earned = len(message["body"]) / SLOWEST_BYTES_PER_SECOND
            seconds = min(seconds + earned - (time.monotonic() - began), SECONDS_STALLED)
        return message

    return receive_in_time


@contextmanager
def _with_room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HTTPException(503, f"The server cannot take that in: {error.strerror}.") from None


@asynccontextmanager
async def body_as_file(request: Request) -> AsyncIterator[IO[bytes]]:
    with tempfile.SpooledTemporaryFile(BYTES_AT_A_TIME) as file:
        with _with_room():
            async for data in request.stream():
                await run_in_threadpool(file.write, data)
            file.seek(0)
        yield file


class Uploads:
    """Reading a file takes many times its size in memory, so one of a kind is read at a time."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._bytes_waiting = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The route waits where it first asks for the body, and so it answers any refusal."""
        size, is_whole, turn = 0, False, AsyncExitStack()

        async def spool() -> None:
            nonlocal size
            more = True
            while more:
                if (message := await receive())["type"] != "http.request":
                    raise ClientDisconnect
                data, more = message.get("body", b""), message.get("more_body", False)
                size += len(data)
                self._bytes_waiting += len(data)
                if self._bytes_waiting > MOST_BYTES_WAITING:
                    detail = "Too many uploads are waiting. Try again in a minute."
                    raise HTTPException(503, detail, {"Retry-After": "60"})
                await run_in_threadpool(file.write, data)
            file.seek(0)

        async def receive_from_disk() -> Message:
            nonlocal is_whole
            if not is_whole:
                with _with_room():
                    await spool()
                is_whole = True
                await turn.enter_async_context(self._turns[scope["path"].rpartition("/")[2]])
            elif file.tell() == size:
                return await receive()
            data = await run_in_threadpool(file.read, BYTES_AT_A_TIME)
            return {"type": "http.request", "body": data, "more_body": file.tell() < size}

        async def send_out_of_turn(message: Message) -> None:
            await turn.aclose()  # Or one who is slow to take the answer would hold up the rest.
            await send(message)

        try:
            with tempfile.SpooledTemporaryFile(BYTES_AT_A_TIME) as file:
                async with turn:
                    await self._app(scope, receive_from_disk, send_out_of_turn)
        finally:
            self._bytes_waiting -= size
