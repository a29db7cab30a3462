"""Sentences for the log and the screen.

A sentence names a unit or a side with a *mention*, which a page draws in that side's colour and
shape. Mentions are fenced with control characters, which `input_types.py` keeps from users' text.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

_MENTION = re.compile("\x02([^\x03]*)\x03")


class Mention(NamedTuple):
    side: str
    name: str
    unit: str = ""
    tag: str = ""

    def __str__(self) -> str:
        return "\x02" + "\x1f".join(self) + "\x03"


class Named(Protocol):
    """A piece or a side, whose `str` is its mention."""

    @property
    def id(self) -> str: ...


def pieces(sentence: str) -> Iterator[str | Mention]:
    for place, piece in enumerate(_MENTION.split(sentence)):
        yield Mention(*piece.split("\x1f")) if place % 2 else piece


def plain(sentence: str) -> str:
    """The sentence as bare text, each tag in brackets after its name."""
    return "".join(
        piece if isinstance(piece, str) else piece.name + (f" ({piece.tag})" if piece.tag else "")
        for piece in pieces(sentence)
    )


def mentions(sentence: str) -> list[Mention]:
    return [piece for piece in pieces(sentence) if isinstance(piece, Mention)]


def mentioned_units(sentence: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.unit for each in mentions(sentence) if each.unit))


def mentioned_sides(sentence: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.side for each in mentions(sentence)))


def times(count: int, name: str) -> str:
    return f"{count} × {name}" if count > 1 else name


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listed(items: Iterable[object], last: str = "and") -> str:
    """Semicolons part three or more, if any has a comma of its own."""
    words = [str(item) for item in items]
    if len(words) > 2 and any(", " in word for word in words):
        return f"{'; '.join(words[:-1])}; {last} {words[-1]}"
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
