"""The answers that every screen fetches after every tap, compressed as cheaply as can be."""

from collections.abc import Mapping

from fastapi import Request, Response

try:
    from isal.isal_zlib import compress  # A quarter of zlib's time, for the same size.
except ImportError:  # It is built only for 64-bit Intel and Arm.
    from zlib import compress

GZIP_LEVEL = 1
_AS_GZIP = 31


def parcel(
    request: Request,
    body: bytes,
    media_type: str,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
) -> Response:
    headers = {"Vary": "Accept-Encoding", **(headers or {})}
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = compress(body, GZIP_LEVEL, _AS_GZIP), "gzip"
    return Response(body, status, headers, media_type)
