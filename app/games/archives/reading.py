"""From a file to an `Archive` and its versions, or to a sentence that says what is wrong."""

import os
import re
from collections.abc import Iterator
from typing import IO, TypeVar

from pydantic import BaseModel, JsonValue, ValidationError

from app.engine.core.field_edits import JsonObject
from app.engine.core.input_types import complaint, quoted
from app.games.archives.json_stream import DEEPEST, TOO_DEEP, JsonStream
from app.games.archives.schema import (
    ANY_SIZE,
    KIND,
    MOST_BYTES,
    MOST_VERSIONS,
    ORDER,
    Archive,
    Version,
    unreadable,
)
from app.storage.formats import FORMAT
from app.storage.upgrading import upgrade_archive

Path = tuple[str | int, ...]
M = TypeVar("M", bound=BaseModel)

LARGEST_NUMBER = 10**10
LONGEST_TEXT = 100_000
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f]")
_MENTION = re.compile("\x02(?:[^\x00-\x1f]*\x1f){3}[^\x00-\x1f]*\x03")


def read_archive(file: IO[bytes], any_size: bool = False) -> tuple[Archive, Iterator[Version]]:
    """It reads the file twice, since a tool that sorts keys puts `journal` before `start`."""
    if file.seek(0, os.SEEK_END) > MOST_BYTES and not any_size:
        most = f"An archive can be {MOST_BYTES // 10**6} MB at most"
        raise unreadable(f"It is too large. {most}, {ANY_SIZE}")
    head: JsonObject = {}
    count = sum(1 for _ in _journal(JsonStream(file, any_size), head))
    old = _format_of(head)
    _vet(head, ())
    upgrade_archive(head, old, str(head.get("ruleset")))
    archive = _validated(Archive, head, ())
    if count != archive.versions:
        raise unreadable(f"Its journal has {count} versions, not {archive.versions}.")
    if count > MOST_VERSIONS and not any_size:
        raise unreadable(f"It is too long. It can have {MOST_VERSIONS:,} versions, {ANY_SIZE}")

    def versions() -> Iterator[Version]:
        number = -1
        for number, written in enumerate(_journal(JsonStream(file, any_size), {})):
            if isinstance(written, dict):
                _vet(written, ("journal", number))
            upgrade_archive({"journal": [written]}, old, archive.ruleset)
            yield _validated(Version, written, ("journal", number))
        if number + 1 != count:
            raise unreadable("The file changed while it was being read.")

    return archive, versions()


def _journal(stream: JsonStream, head: JsonObject) -> Iterator[JsonValue]:
    """Puts the archive's other members in `head`, as it passes them."""
    if not stream.peek():
        raise unreadable("The file is empty.")
    if stream.peek() != "{":
        stream.value()
    else:
        for name in stream.members():
            if name != "journal":
                head[name] = stream.value()
            elif stream.peek() == "[":
                yield from stream.items()
            else:
                stream.value()
    stream.end()


def _format_of(head: JsonObject) -> int:
    if head.get("kind") != KIND:
        raise unreadable("It is JSON, but not a game that Starboard exported.")
    number = head.get("format")
    if (old := next((n for n in range(1, FORMAT + 1) if number in (n, str(n))), None)) is None:
        if isinstance(number, int | float) and number > FORMAT:
            newer = f"It is from a newer Starboard: its format is {quoted(number)}, and this one"
            raise unreadable(f"{newer} reads up to {FORMAT}. Update this one.")
        raise unreadable(f"Its format must be 1 to {FORMAT}, not {quoted(number)}.")
    return old


def _validated(model: type[M], written: JsonValue, path: Path) -> M:
    try:
        return model.model_validate(written)
    except ValidationError as error:
        first = error.errors()[0]
        raise unreadable(complaint([first]), path_of((*path, *first["loc"]))) from None


def path_of(steps: Path) -> str:
    return "/".join(quoted(step).strip("“”") for step in steps[:8])


def _vet(node: JsonObject | list[JsonValue], path: Path) -> None:
    """Refuses whatever is beyond any game, and puts each object's members in their order."""
    if len(path) >= DEEPEST:
        raise unreadable(TOO_DEEP)
    if isinstance(node, dict):
        _put_in_order(node, path)
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, str):
            if len(value) > LONGEST_TEXT or not value.isprintable():
                _vet_text(value, (*path, key))
        elif isinstance(value, dict | list):
            if value:
                _vet(value, (*path, key))
        elif value and abs(value) > LARGEST_NUMBER:
            raise unreadable(f"{quoted(value)} is too large a number.", path_of((*path, key)))


def _put_in_order(members: JsonObject, path: Path) -> None:
    order, names = members.pop(ORDER, None), "".join(members)
    if _CONTROL.search(names) or _HALF_A_CHARACTER.search(names):
        raise unreadable("A name holds a control character.", path_of(path))
    if order is None:
        return
    if not isinstance(order, list) or sorted(order, key=str) != sorted(members):
        raise unreadable(f"{ORDER} must list the keys beside it, each once.", path_of(path))
    for key in map(str, order):
        members[key] = members.pop(key)


def _vet_text(text: str, path: Path) -> None:
    if len(text) > LONGEST_TEXT:
        raise unreadable(f"The text is too long: {len(text):,} characters.", path_of(path))
    if _HALF_A_CHARACTER.search(text):
        raise unreadable(f"{quoted(text)} holds half a character.", path_of(path))
    if _CONTROL.search(text):
        no_sentence = path[0] != "journal" or "changes" in path or path[-2] in ("actor", "target")
        if no_sentence or _CONTROL.search(_MENTION.sub("", text)):
            raise unreadable(f"{quoted(text)} holds a control character.", path_of(path))
