"""What holds for every request: no posts from other sites, a size limit, and strict headers."""

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BODY_BYTES = 256_000
MOST_ARCHIVE_BYTES = 64_000_000
MOST_SHIP_FILE_BYTES = 5_000_000
UPLOADS = {"/archives": MOST_ARCHIVE_BYTES, "/fleet-file": MOST_SHIP_FILE_BYTES}
"""The paths that take files, by how they end."""
STRICT = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_FOR_FILES = Headers(STRICT | {"Cache-Control": "no-cache"}).raw
_FOR_THE_REST = Headers(STRICT | {"Cache-Control": "no-store"}).raw

# A ship file is read whole anyway, and then needs no room on the disk.
MultiPartParser.spool_max_size = MOST_SHIP_FILE_BYTES


def most_bytes(path: str) -> int:
    return UPLOADS.get(path[path.rfind("/") :], MOST_BODY_BYTES)


def too_large(path: str) -> str:
    most = most_bytes(path)
    size = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
    what = "A request" if most == MOST_BODY_BYTES else "A file"
    return f"That is too large. {what} can be {size} at most."


def from_another_site(headers: Headers, public_url: str) -> bool:
    """Browsers send Sec-Fetch-Site only in a secure context, so plain HTTP relies on Origin.

    A request with neither is not from a page, and carries no cookie that was not its own.
    """
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin, host = headers.get("origin"), headers.get("host")
    return origin not in (None, public_url or None, f"http://{host}", f"https://{host}")


class Guard:
    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self._app = app
        self._public_url = public_url
        self._limited = {
            most: RequestBodyLimitMiddleware(app, max_body_size=most)
            for most in (MOST_BODY_BYTES, *UPLOADS.values())
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        added = _FOR_FILES if scope["path"].startswith("/static/") else _FOR_THE_REST

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        await self._answerer(scope)(scope, receive, send_guarded)

    def _answerer(self, scope: Scope) -> ASGIApp:
        writes = scope["method"] not in ("GET", "HEAD")
        if writes and from_another_site(Headers(scope=scope), self._public_url):
            return JSONResponse({"detail": "Posts from other sites are refused."}, 403)
        most, headers = most_bytes(scope["path"]), dict(scope["headers"])
        if float(headers.get(b"content-length", 0)) > most:
            return JSONResponse({"detail": too_large(scope["path"])}, 413)
        # A body that is not sent in chunks ends at the length that it gave.
        return self._limited[most] if b"transfer-encoding" in headers else self._app
