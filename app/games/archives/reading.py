"""From a file's bytes to an `Archive`, or to a sentence that says what is wrong with them."""

import json
import re
from typing import NoReturn

from pydantic import JsonValue, ValidationError

from app.engine.core.field_edits import JsonObject
from app.engine.core.input_types import complaint, quoted
from app.games.archives.schema import KIND, MOST_BYTES, ORDER, Archive, unreadable
from app.storage.formats import FORMAT
from app.storage.upgrading import upgrade_archive

Path = tuple[str | int, ...]

DEEPEST = 40
LARGEST_NUMBER = 10**10
LONGEST_TEXT = 100_000
_TOO_DEEP = f"It is nested too deep. An archive has at most {DEEPEST} levels."
_CUT_SHORT = "It is cut short. Export or copy it again."
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f]")
_MENTION = re.compile("\x02(?:[^\x00-\x1f]*\x1f){3}[^\x00-\x1f]*\x03")
_PACKED = (b"PK\x03\x04", b"\x1f\x8b")


def read_archive(data: bytes, any_size: bool = False) -> Archive:
    if len(data) > MOST_BYTES and not any_size:
        most = f"An archive can be {MOST_BYTES // 10**6} MB at most"
        raise unreadable(f"It is too large. {most}, but for `starboard import --any-size`.")
    written = _parsed(data)
    if not isinstance(written, dict) or written.get("kind") != KIND:
        raise unreadable("It is JSON, but not a game that Starboard exported.")
    number = written.get("format")
    if (old := next((n for n in range(1, FORMAT + 1) if number in (n, str(n))), None)) is None:
        if isinstance(number, int | float) and number > FORMAT:
            newer = f"It is from a newer Starboard: its format is {quoted(number)}, and this one"
            raise unreadable(f"{newer} reads up to {FORMAT}. Update this one.")
        raise unreadable(f"Its format must be 1 to {FORMAT}, not {quoted(number)}.")
    _vet(written, ())
    upgrade_archive(written, old, str(written.get("ruleset")))
    try:
        return Archive.model_validate(written)
    except ValidationError as error:
        raise unreadable(complaint(error), path_of(error.errors()[0]["loc"])) from None


def path_of(steps: Path) -> str:
    return "/".join(quoted(step).strip("“”") for step in steps[:8])


def _no_number(name: str) -> NoReturn:
    raise unreadable(f"It is not JSON that can be read: {name} is no number.")


def _parsed(data: bytes) -> object:
    if data.startswith(_PACKED):
        raise unreadable("It is compressed. Unpack it, and import the .json file inside.")
    try:
        return json.loads(data.removesuffix(b"\x1a"), parse_constant=_no_number)
    except UnicodeDecodeError as error:
        if error.end >= len(error.object) and error.reason != "invalid start byte":
            raise unreadable(_CUT_SHORT) from None
        line = data.count(b"\n", 0, error.start) + 1
        raise unreadable(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    except json.JSONDecodeError as error:
        if not (text := error.doc.strip()):
            raise unreadable("The file is empty.") from None
        unclosed = text[0] == "{" and "}" not in error.doc[error.pos :]
        if error.msg.startswith("Unterminated") or (unclosed and error.msg != "Extra data"):
            raise unreadable(_CUT_SHORT) from None
        where = f"line {error.lineno} column {error.colno}"
        cause = error.msg.lower().removesuffix(" at")
        raise unreadable(f"It is not JSON that can be read: {cause} at {where}.") from None
    except RecursionError:
        raise unreadable(_TOO_DEEP) from None
    except ValueError:
        raise unreadable("It holds too large a number.") from None


def _vet(node: JsonObject | list[JsonValue], path: Path) -> None:
    """Refuses whatever is beyond any game, and puts each object's members in their order."""
    if len(path) >= DEEPEST:
        raise unreadable(_TOO_DEEP)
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
