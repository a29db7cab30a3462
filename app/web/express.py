"""A short way in for a tap, and for the requests that every screen makes after it."""

from collections.abc import Awaitable, Callable, Mapping

from fastapi import Request, Response
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

Answerer = Callable[[Request], Awaitable[Response | None]]


class Express:
    """Routing and solving dependencies take as long as drawing a seat's board.

    Each method and path here is an ordinary route too. That one answers if this gives None.
    """

    def __init__(self, app: ASGIApp, answerers: Mapping[str, Answerer]) -> None:
        self._app = app
        self._answerers = [
            (route.split()[0], compile_path(route.split()[1])[0], answer)
            for route, answer in answerers.items()
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None
        for method, pattern, answerer in self._answerers:
            if method == scope.get("method") and (found := pattern.match(scope["path"])):
                request = Request({**scope, "path_params": found.groupdict()}, receive)
                answer = await _answer(request, answerer)
                break
        await (answer or self._app)(scope, receive, send)


async def _answer(request: Request, answerer: Answerer) -> Response | None:
    """A refusal goes to the same handler as it would from the ordinary route."""
    try:
        return await answerer(request)
    except Exception as error:
        handlers = request.app.exception_handlers
        kind = next(kind for kind in type(error).__mro__ if kind in handlers)
        if kind is Exception:
            raise
        refusal: Response = await handlers[kind](request, error)
        return refusal
