"""The answers that every screen fetches after every tap, compressed as cheaply as can be."""

import struct
from collections.abc import Mapping, Sequence
from functools import lru_cache

from fastapi import Request, Response

from app.engine.core.model import lazy

try:
    from isal import isal_zlib as zlib  # A quarter of zlib's time, for the same size.
except ImportError:  # It is built only for 64-bit Intel and Arm.
    import zlib  # type: ignore[no-redef]

GZIP_LEVEL = 1
_WITH_NO_HEADER = -15
_GZIP_HEADER, _LAST_BLOCK = b"\x1f\x8b\x08\0\0\0\0\0\0\xff", b"\x03\0"
_LONGEST_STORED, _LONGEST_KEPT = 200, 24_000


class Part:
    """A stretch of an answer. One that goes into many answers is compressed only for the first."""

    def __init__(self, plain: bytes) -> None:
        self.plain = plain

    @lazy
    def deflated(self) -> bytes:
        """It refers to nothing before it, and ends on a whole byte, so any part can follow."""
        if (size := len(self.plain)) <= _LONGEST_STORED:
            return struct.pack("<BHH", 0, size, size ^ 0xFFFF) + self.plain
        packer = zlib.compressobj(GZIP_LEVEL, zlib.DEFLATED, _WITH_NO_HEADER)
        return packer.compress(self.plain) + packer.flush(zlib.Z_SYNC_FLUSH)


_recent_part = lru_cache(maxsize=512)(Part)


def recurring(plain: bytes) -> Part:
    """For a stretch that most taps leave as it was. Finding it again is quicker than packing it."""
    return _recent_part(plain) if len(plain) <= _LONGEST_KEPT else Part(plain)


def _gzipped(parts: Sequence[Part]) -> bytes:
    checksum, size = 0, 0
    for part in parts:
        checksum, size = zlib.crc32(part.plain, checksum), size + len(part.plain)
    end = _LAST_BLOCK + struct.pack("<II", checksum, size)
    return b"".join([_GZIP_HEADER, *[part.deflated for part in parts], end])


def parcel(
    request: Request,
    parts: Sequence[Part],
    media_type: str,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
) -> Response:
    headers = {"Vary": "Accept-Encoding", **(headers or {})}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(b"".join(part.plain for part in parts), status, headers, media_type)
    return Response(_gzipped(parts), status, headers | {"Content-Encoding": "gzip"}, media_type)
