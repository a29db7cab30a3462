"""From a file's bytes to an `Archive`, or to a sentence that says what is wrong with them."""

import json
import re
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from app.engine.core.input_types import complaint, quoted
from app.engine.history.records import FORMAT
from app.games.archives.schema import KIND, MOST_BYTES, ORDER, Archive, unreadable

Path = tuple[str | int, ...]

DEEPEST = 40
LARGEST_NUMBER = 10**10
LONGEST_TEXT = 100_000
_TOO_DEEP = f"It is nested too deep. An archive has at most {DEEPEST} levels."
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f]")
_MENTION = re.compile("\x02(?:[^\x00-\x1f]*\x1f){3}[^\x00-\x1f]*\x03")
_PACKED = (b"PK\x03\x04", b"\x1f\x8b")


def read_archive(data: bytes, any_size: bool = False) -> Archive:
    if len(data) > MOST_BYTES and not any_size:
        most = f"An archive can be {MOST_BYTES // 10**6} MB at most"
        raise unreadable(f"It is too large. {most}, but for `starboard import --any-size`.")
    written = _parsed(_decoded(data))
    if not isinstance(written, dict) or written.get("kind") != KIND:
        raise unreadable("It is JSON, but not a game that Starboard exported.")
    if (number := written.get("format")) not in (FORMAT, str(FORMAT)):
        if isinstance(number, int | float) and number > FORMAT:
            newer = f"It is from a newer Starboard: its format is {quoted(number)}, and this one"
            raise unreadable(f"{newer} reads {FORMAT}. Update this one.")
        raise unreadable(f"Its format must be {FORMAT}, not {quoted(number)}.")
    try:
        return Archive.model_validate(_vetted(written, ()))
    except ValidationError as error:
        raise unreadable(complaint(error), path_of(error.errors()[0]["loc"])) from None


def path_of(steps: Path) -> str:
    return "/".join(quoted(step).strip("“”") for step in steps[:8])


def _decoded(data: bytes) -> str:
    """Editors add a byte-order mark, or save as UTF-16."""
    if data.startswith(_PACKED):
        raise unreadable("It is compressed. Unpack it, and import the .json file inside.")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding).strip("\ufeff\x1a \t\r\n")
    except UnicodeDecodeError as error:
        if error.end >= len(error.object) and error.reason != "invalid start byte":
            raise unreadable("It is cut short. Export or copy it again.") from None
        line = data.count(b"\n", 0, error.start) + 1
        raise unreadable(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    if not text:
        raise unreadable("The file is empty.")
    return text


def _parsed(text: str) -> Any:
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        if str(error).startswith("EOF"):
            raise unreadable("It is cut short. Export or copy it again.") from None
        if "recursion" in str(error):
            raise unreadable(_TOO_DEEP) from None
        raise unreadable(f"It is not JSON that can be read: {error}.") from None


def _vetted(node: Any, path: Path) -> Any:
    """An object or a list, with its objects in order, if nothing in it is beyond any game."""
    if len(path) >= DEEPEST:
        raise unreadable(_TOO_DEEP)
    if type(node) is dict:
        node = _in_order(node, path)
    for key, value in node.items() if type(node) is dict else enumerate(node):
        kind = type(value)
        if kind is str:
            if len(value) > LONGEST_TEXT or not value.isprintable():
                _vet_text(value, (*path, key))
        elif kind is dict or kind is list:
            node[key] = value and _vetted(value, (*path, key))
        elif value and abs(value) > LARGEST_NUMBER:
            raise unreadable(f"{quoted(value)} is too large a number.", path_of((*path, key)))
    return node


def _in_order(members: dict[str, Any], path: Path) -> dict[str, Any]:
    order = members.pop(ORDER, None)
    if _CONTROL.search("".join(members)):
        raise unreadable("A name holds a control character.", path_of(path))
    if order is None:
        return members
    if not isinstance(order, list) or sorted(order, key=str) != sorted(members):
        raise unreadable(f"{ORDER} must list the keys beside it, each once.", path_of(path))
    return {key: members[key] for key in order}


def _vet_text(text: str, path: Path) -> None:
    if len(text) > LONGEST_TEXT:
        raise unreadable(f"The text is too long: {len(text):,} characters.", path_of(path))
    if _CONTROL.search(text):
        of_position = path[0] != "journal" or "changes" in path
        if of_position or _CONTROL.search(_MENTION.sub("", text)):
            raise unreadable(f"{quoted(text)} holds a control character.", path_of(path))
