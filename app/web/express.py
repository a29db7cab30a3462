"""A short way in for the requests that every screen makes after every tap."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from fastapi import HTTPException, Request, Response
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from app.storage.database import StorageError

Answerer = Callable[[Request], Awaitable[Response | None]]


class Express:
    """Routing and solving dependencies take as long as drawing a seat's board.

    Each path here is an ordinary GET route too. That one answers if this gives None or refuses.
    """

    def __init__(self, app: ASGIApp, answerers: Mapping[str, Answerer]) -> None:
        self._app = app
        self._answerers = [(compile_path(path)[0], answer) for path, answer in answerers.items()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = await self._answer(scope) if scope.get("method") == "GET" else None
        await (answer or self._app)(scope, receive, send)

    async def _answer(self, scope: Scope) -> Response | None:
        for pattern, answer in self._answerers:
            if found := pattern.match(scope["path"]):
                with suppress(HTTPException, StorageError):
                    return await answer(Request({**scope, "path_params": found.groupdict()}))
        return None
