"""Reading any ship file. What it is comes from its contents, and never from its name."""

import re
from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import TypeGuard

from charset_normalizer import from_bytes
from pydantic import JsonValue
from pydantic_core import from_json

from app.engine.core.refusals import Malformed
from app.engine.shipyard.json_format import read_document
from app.fleets.parsed import ParsedDocument, ParsedFile, clipped
from app.fleets.shipbuilder import links
from app.fleets.shipbuilder import ships as shipbuilder
from app.fleets.shipyards import shipyard_for
from app.fleets.spreadsheets import grids, units

MOST_BYTES = 5_000_000
MOST_DOCUMENTS = 1000
MOST_OBJECTS_AND_LISTS = 500_000
"""An empty one is three bytes in a file, and twenty times that in memory."""
TOO_LARGE = f"That is too large. A file can be {MOST_BYTES // 1_000_000} MB at most."
WANTED = "Give JSON from ftShipBuilder or Starboard, or a spreadsheet as CSV or XLSX."

_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "compressed with gzip",
    b"{\\rtf": "a word processor’s document",
    b"SQLite format": "a database",
    b"\xd0\xcf\x11\xe0": "in Office’s old format (XLS), or locked with a password",
}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def _text(data: bytes) -> str:
    """It must all decode, but only the opening is judged: an odd name must not rule out UTF-8."""
    match = from_bytes(
        data, steps=1, chunk_size=64, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or re.search("[\x00-\x08]", text := str(match).rstrip("\x1a\x00")):
        raise Malformed(f"That file is not text. {WANTED}")
    return text.lstrip("\ufeff")


def _unfenced(text: str) -> str:
    """Pasted from a forum or a chat, it may still have its fence. The lines keep their numbers."""
    fenced = re.fullmatch(r"(\s*)```\w*(.*)```", text.rstrip(), re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def _json(text: str) -> JsonValue:
    if text.count("{") + text.count("[") > MOST_OBJECTS_AND_LISTS:
        tokens = re.finditer(r'"(?:[^"\\]++|\\.)*+"?|([\[{])', text)
        if sum(1 for token in tokens if token[1]) > MOST_OBJECTS_AND_LISTS:
            raise Malformed(f"That JSON has over {MOST_OBJECTS_AND_LISTS:,} objects and lists.")
    try:
        written: JsonValue = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        cause = str(error).replace("recursion limit exceeded", "it is nested too deep")
        cause = re.sub(r"EOF while parsing an? \w+", "it stops short", cause)
        raise Malformed(f"That JSON cannot be read: {cause}.") from None
    return written


def _documents(text: str) -> list[JsonValue]:
    written = _json(text)
    documents: list[JsonValue] = written if isinstance(written, list) else [written]
    if len(documents) > MOST_DOCUMENTS:
        raise Malformed(
            f"That list has {len(documents):,} items, and the most is {MOST_DOCUMENTS:,}."
        )
    return documents


def _is_ours(written: JsonValue) -> TypeGuard[dict[str, JsonValue]]:
    return isinstance(written, dict) and str(written.get("format")).startswith("starboard")


def _ours(documents: Sequence[JsonValue]) -> list[ParsedFile]:
    found: dict[str, list[ParsedDocument]] = {}
    for number, written in enumerate(documents, 1):
        try:
            if not _is_ours(written):
                raise Malformed("A list must hold only Starboard’s files.")
            shipyard = shipyard_for(written.get("ruleset"))
            document = read_document(shipyard, written)
        except Malformed as fault:
            raise (
                Malformed(f"Item {number} of the list. {fault}") if documents[1:] else fault
            ) from None
        found.setdefault(shipyard.ruleset, []).append(ParsedDocument(document))
    return [ParsedFile(shipyard_for(ruleset), each) for ruleset, each in found.items()]


def read_file(data: bytes, file_name: str = "") -> ParsedFile:
    """What it has for one game: the first, if it is a whole shipyard."""
    return read_by_game(data, file_name)[0]


def read_by_game(data: bytes, file_name: str = "") -> list[ParsedFile]:
    """Raises nothing but `Malformed`. A fleet that has no name of its own takes the file's."""
    if len(data) > MOST_BYTES:
        raise Malformed(TOO_LARGE)
    name = clipped(PureWindowsPath(file_name).stem.encode(errors="replace").decode()) or "My fleet"
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Malformed(f"That file is {kind}. {WANTED}")
    if data.startswith(b"PK\x03\x04"):
        return [units.read_fleets(grids.from_workbook(data), name)]
    text = _unfenced(_text(data))
    if not (opening := text.lstrip()[:40]):
        raise Malformed(f"That file is empty. {WANTED}")
    is_json = re.match(r'\{|\[\s*([\[{\]"\d]|$)', opening)
    if not is_json and (linked := links.ships_in(text)):
        return [shipbuilder.read_fleets(_documents(f"[{','.join(linked)}]"), name)]
    if re.match(r"<[!?]?\w", opening):
        raise Malformed(f"That file is a web page, or XML. {WANTED}")
    if re.match(r"(//|/\*)[^\n]{0,500}\n\s*[\[{]", text.lstrip()):
        raise Malformed(
            "That JSON cannot be read: it opens with a comment, which JSON cannot have."
        )
    if not is_json:
        return [units.read_fleets(grids.from_text(text), name)]
    documents = _documents(text)
    if documents and _is_ours(documents[0]):
        return _ours(documents)
    return [shipbuilder.read_fleets(documents, name)]
