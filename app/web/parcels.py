"""Answers made of pieces, where a piece that many screens get is compressed only once."""

import struct
import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from fastapi import Request, Response
from markupsafe import Markup

GZIP_LEVEL = 1
_WORTH_SHARING = 2000
"""A shorter piece costs less to compress again than the break around it does."""
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"  # RFC 1952, with no name and no time.
_LAST_BLOCK = b"\x03\0"


def _packed(text: str, window_bits: int = 13) -> tuple[bytes, bytes]:
    """As it is, and as deflate blocks that end on a byte and refer to nothing before them.

    Setting up the largest window takes longer than compressing a short piece does.
    """
    plain = text.encode()
    packer = zlib.compressobj(GZIP_LEVEL, wbits=-window_bits, memLevel=5)
    return plain, packer.compress(plain) + packer.flush(zlib.Z_SYNC_FLUSH)


_packed_often = lru_cache(maxsize=256)(_packed)


def _packed_run(pieces: list[str]) -> tuple[bytes, bytes]:
    """What lies between two shared pieces is mostly a few tags, the same every time."""
    text = "".join(pieces)
    return _packed_often(text) if len(text) < 200 else _packed(text)


class Shared(Markup):
    """Finished text that goes into many answers."""

    @cached_property
    def packed(self) -> tuple[bytes, bytes]:
        return _packed(self, zlib.MAX_WBITS)


def _gzipped(pieces: Iterable[str]) -> bytes:
    parts: list[tuple[bytes, bytes]] = []
    own: list[str] = []
    for piece in pieces:
        if type(piece) is Shared and len(piece) >= _WORTH_SHARING:
            parts += _packed_run(own), piece.packed
            own = []
        else:
            own.append(piece)
    parts.append(_packed_run(own))
    crc = size = 0
    for plain, _ in parts:
        crc, size = zlib.crc32(plain, crc), size + len(plain)
    blocks = [deflated for _, deflated in parts]
    return b"".join([_GZIP_HEADER, *blocks, _LAST_BLOCK, struct.pack("<II", crc, size)])


def parcel(
    request: Request,
    pieces: Iterable[str],
    media_type: str,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
) -> Response:
    headers = {"Vary": "Accept-Encoding", **(headers or {})}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response("".join(pieces), status, headers, media_type)
    return Response(_gzipped(pieces), status, headers | {"Content-Encoding": "gzip"}, media_type)
