"""What holds for every request: no posts from other sites, size limits, and strict headers."""

import asyncio

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.http.uploads import Uploads, timed

MOST_HEAD_BYTES = 64_000
MOST_UNFINISHED_HEAD_BYTES = 256_000
"""Middleware sees only a head that has ended. Past this, uvicorn stops waiting for the end."""
MOST_BODY_BYTES = 256_000
MOST_ARCHIVE_BYTES = 64_000_000
MOST_SHIP_FILE_BYTES = 5_000_000
MOST_DRAFT_BYTES = 5_000_000
FILES = {
    "/archives": MOST_ARCHIVE_BYTES,
    "/fleet": MOST_SHIP_FILE_BYTES,
    "/fleet-file": MOST_SHIP_FILE_BYTES,
}
UPLOADS = FILES | {"/draft": MOST_DRAFT_BYTES, "/preview": MOST_DRAFT_BYTES}
"""The paths that take a file, or the whole of an editor's form, by how they end."""
STRICT = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def most_bytes(path: str) -> int:
    return UPLOADS.get(path[path.rfind("/") :], MOST_BODY_BYTES)


def too_large(path: str) -> str:
    most = most_bytes(path)
    size = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
    what = "A file" if path.endswith(tuple(FILES)) else "A request"
    return f"That is too large. {what} can be {size} at most."


def from_another_site(headers: Headers, public_url: str) -> bool:
    """Browsers send Sec-Fetch-Site only in a secure context, so plain HTTP relies on Origin.

    A request with neither is not from a page, and carries no cookie that was not its own.
    """
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin, host = headers.get("origin"), headers.get("host")
    return origin not in (None, public_url or None, f"http://{host}", f"https://{host}")


def _head_bytes(scope: Scope) -> int:
    """The size of the request line and the headers, as they are usually written."""
    query = b"?" + scope["query_string"] if scope["query_string"] else b""
    lines = [b"%b %b%b HTTP/1.1" % (scope["method"].encode(), scope["raw_path"], query)]
    lines += [b"%b: %b" % (name, value) for name, value in scope["headers"]]
    return len(b"\r\n".join(lines) + b"\r\n\r\n")


class Guard:
    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self._app = app
        self._uploads = Uploads(app)
        self._public_url = public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
        answered = False

        async def send_with_headers(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                MutableHeaders(scope=message).update(STRICT | {"Cache-Control": caching})
            await send(message)

        most = most_bytes(scope["path"])
        app = self._app if most == MOST_BODY_BYTES else self._uploads
        limited = RequestBodyLimitMiddleware(app, max_body_size=most)
        try:
            await (self._refusal(scope) or limited)(scope, timed(receive), send_with_headers)
        except asyncio.CancelledError:  # Uvicorn would answer 500, and print a traceback.
            if not scope["app"].state.store.database.stopping:
                raise
            if not answered:
                stopping = {"detail": "Starboard is stopping. Try again once it has started."}
                await JSONResponse(stopping, 503)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        if _head_bytes(scope) > MOST_HEAD_BYTES:
            detail = f"The address and headers can be {MOST_HEAD_BYTES // 1000} kB at most."
            return JSONResponse({"detail": detail}, 431)
        if scope["method"] not in ("GET", "HEAD") and from_another_site(headers, self._public_url):
            return JSONResponse({"detail": "Posts from other sites are refused."}, 403)
        if int(headers.get("content-length", 0)) > most_bytes(scope["path"]):
            return JSONResponse({"detail": too_large(scope["path"])}, 413)
        return None
