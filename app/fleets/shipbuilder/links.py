"""ftShipBuilder's shareable links and codes: a ship's JSON, packed by lz-string.

Nothing is fetched. It is unpacked here because lz-string's libraries cannot stop at a size, and
a link of 100 kB can unpack to gigabytes.
"""

import re
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from app.engine.core.refusals import Malformed

MOST_PACKED = 500_000
MOST_UNPACKED = 2_000_000
"""Characters, for all the links in a file together."""
DAMAGED = "is cut short or damaged. Copy the whole of it again, or save the ship as JSON."

_BITS = {
    letter: f"{n:06b}" for n, letter in enumerate(ascii_uppercase + ascii_lowercase + digits + "+-")
}
# Words that follow a link may be taken with it, and do no harm: its code says where it ends.
_LINK = re.compile(r"[?&](?:amp;)?ship=(N(?:[A-Za-z0-9+ \r\n-]|%2[BDbd0])*+)")
# Every JSON object begins in the same way, and so does its code.
_CODE = re.compile(r"\s*+(N4I[A-Za-z0-9+ \r\n-]{20,}+)")
_AN_ADDRESS = re.compile(r"\s*+<?(https?://|www\.)\S+\s*")
_BYTE, _WIDE_CHARACTER, _END = range(3)


def _unpack(packed: str, room: int) -> str:
    """LZW, whose codes grow wider with its table. It stops once it has more than `room`."""
    bits, at = "".join(_BITS[letter] for letter in packed), 0

    def read(width: int) -> int:
        nonlocal at
        if (at := at + width) > len(bits):
            raise ValueError
        return int(bits[at - width : at][::-1], 2)

    table, pieces, last = [""] * 3, list[str](), ""
    while room >= 0 and (code := read(len(table).bit_length())) != _END:
        if code in (_BYTE, _WIDE_CHARACTER):
            table.append(chr(read(8 if code == _BYTE else 16)))
            code = len(table) - 1
        piece = table[code] if code != len(table) else last + last[0]
        if last:
            table.append(last + piece[0])
        pieces.append(last := piece)
        room -= len(piece)
    return "".join(pieces)


def ships_in(text: str) -> list[str]:
    """The JSON of each link's ship, or of a bare code's. There is none in any other text."""
    code = _CODE.fullmatch(text)
    lines = (each.splitlines() for each in ([code[1]] if code else _LINK.findall(text)))
    # An e-mail may have folded it, and an address bar turned each + into a space.
    found = [unquote("".join(map(str.strip, each))).replace(" ", "+") for each in lines]
    if not found and _AN_ADDRESS.fullmatch(text):
        raise Malformed(
            "That link has no ship in it, and Starboard fetches nothing. "
            "Give ftShipBuilder’s shareable link, or the file itself."
        )
    if sum(map(len, found)) > MOST_PACKED:
        raise Malformed(f"That is too long. Links can have {MOST_PACKED:,} characters at most.")
    ships, room = [], MOST_UNPACKED
    for number, packed in enumerate(found, 1):
        try:
            ship = _unpack(packed, room)
        except (ValueError, IndexError):
            raise Malformed(f"{f'Link {number}' if found[1:] else 'That link'} {DAMAGED}") from None
        if (room := room - len(ship)) < 0:
            raise Malformed(
                f"That unpacks to over {MOST_UNPACKED:,} characters, which is the most."
            )
        # JavaScript's strings are UTF-16, so an emoji comes as two halves.
        ships.append(ship.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    return list(dict.fromkeys(ships))
