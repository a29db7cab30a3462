"""Our own files: a document as versioned JSON, with each of its designs written once."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import from_json

from app.engine.battle.base import E
from app.engine.core.field_edits import JsonObject, apply_at, edits_since, objects_at
from app.engine.core.input_types import complaint, quoted
from app.engine.core.model import Frozen
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed
from app.engine.shipyard.documents import MOST_SHIPS, Document, DocumentKind, ScenarioDocument
from app.engine.shipyard.record import Shipyard
from app.engine.shipyard.staging import Scenario, settings_of, stage

VERSION = 2
"""The same for every game. A shipyard's `upgrades` bring older files up to it."""
FORMATS: dict[str, DocumentKind] = {f"starboard-{kind}": kind for kind in get_args(DocumentKind)}
_HEADING = ("format", "version", "ruleset", "designs")
_SHIPS = ("ships/*", "sides/*/seats/*/ships/*")
_DESIGNS = ("design", "designs/*", *(f"{ship}/design" for ship in _SHIPS))
_KEYED = ("parts", "weapons", "systems")
_SINGULAR = {"wins": "way to win", "terrain": "piece of terrain"}


def _location(written: object, path: Sequence[int | str]) -> str:
    """Such as “Side 2 (Reavers), ship 3 (Burr)”."""
    steps, plural = [], ""
    for step in path:
        if isinstance(written, list) and isinstance(step, int):
            written, number = written[step], step + 1
        elif isinstance(written, dict) and step in written:
            written, number = written[step], list(written).index(step) + 1
        else:
            break
        if isinstance(written, dict) and (isinstance(step, int) or plural in _KEYED):
            name = written.get("name") or written.get("label") or written.get("kind")
            called = f" ({quoted(name).strip('“”')})" if name else ""
            steps.append(f"{_SINGULAR.get(plural, plural.removesuffix('s'))} {number}{called}")
        plural = str(step)
    return ", ".join(steps)


def fault_in(written: object, error: ValidationError, whole: str, where: str = "") -> Malformed:
    """The first thing wrong, after its place. `whole` names what a fault of the whole is in."""
    first = error.errors()[0]
    place = ", ".join(filter(None, (where, _location(written, first["loc"]))))
    if isinstance(first["input"], dict) and first["type"] == "value_error":
        sentence = f"{'It' if place else whole} {first['ctx']['error']}."
    elif first["type"] in ("model_type", "dict_type", "tuple_type", "list_type"):
        wanted = "an object" if first["type"] in ("model_type", "dict_type") else "a list"
        field = next((part for part in first["loc"][::-1] if isinstance(part, str)), whole)
        sentence = f"{quoted(field)} needs {wanted} where it has {quoted(first['input'])}."
    else:
        sentence = complaint(error)
    return Malformed(f"{place[:1].upper()}{place[1:]}: {sentence}" if place else sentence)


def checked(
    shipyard: Shipyard[E], kind: DocumentKind, written: Mapping[str, object], where: str = ""
) -> Document:
    """A document from its fields, with its designs in place."""
    try:
        document = shipyard.model(kind).model_validate(written)
    except ValidationError as error:
        raise fault_in(written, error, f"The {kind}", where) from None
    if isinstance(document, ScenarioDocument):
        for name in document.settings.keys() - shipyard.settings.keys():
            raise Malformed(f"This game has no setting {quoted(name)}.")
        return document.but(settings=settings_of(shipyard, document).as_chosen())
    return document


def _designs(shipyard: Shipyard[E], written: object) -> dict[str, Frozen]:
    if not isinstance(written, dict) or len(written) > MOST_SHIPS:
        raise Malformed(f"“designs” must be an object, with up to {MOST_SHIPS} designs in it.")
    return {
        key: checked(shipyard, "design", {"design": each}, f"design {quoted(key)}").ships[0].design
        for key, each in written.items()
    }


def _upgrade(shipyard: Shipyard[E], written: JsonObject, kind: DocumentKind, old: int) -> None:
    """An edit's path names a `design`, wherever that is written, a `fleet` or a `scenario`."""
    for edit, (root, *steps) in edits_since(shipyard.upgrades, old, shipyard.ruleset):
        if root == "design":
            for design in objects_at(written, *_DESIGNS):
                apply_at(edit, design, steps)
        elif root == kind:
            apply_at(edit, written, steps)


def read_document(shipyard: Shipyard[E], written: JsonObject) -> Document:
    """It takes `written` apart."""
    if (kind := FORMATS.get(str(written.get("format")))) is None:
        what = quoted(written.get("format"))
        raise Malformed(f"Its format is {what}, which is no design, fleet or scenario.")
    version = written.get("version")
    if (old := next((n for n in range(1, VERSION + 1) if version in (n, str(n))), None)) is None:
        if isinstance(version, int) and version > VERSION:
            raise Malformed("This file is from a newer Starboard. Update this one.")
        known = listed(range(1, VERSION + 1), "or")
        raise Malformed(f"Its version must be {known}, not {quoted(version)}.")
    _upgrade(shipyard, written, kind, old)
    designs = {**shipyard.catalogue, **_designs(shipyard, written.get("designs", {}))}
    ships: list[dict[str, Any]] = objects_at(written, *_SHIPS)
    for number, ship in enumerate(ships, 1):
        if isinstance(key := ship.get("design"), str):
            if (key := key if key in designs else key.strip().lower()) not in designs:
                raise Malformed(f"Ship {number}: the file has no design called {quoted(key)}.")
            ship["design"] = designs[key]
    return checked(shipyard, kind, {k: v for k, v in written.items() if k not in _HEADING})


def write_document(shipyard: Shipyard[E], document: Document) -> JsonObject:
    """Each design is written once, however many ships have it, so the time goes by the size."""
    ships = {"ships": {"__all__": {"design": True}}}
    without_designs = ships | {"sides": {"__all__": {"seats": {"__all__": ships}}}}
    written = document.model_dump(mode="json", exclude_defaults=True, exclude=without_designs)
    designs: JsonObject = {}
    by_text: dict[str, str] = {}
    keys: dict[int, str] = {}
    for ship, source in zip(objects_at(written, *_SHIPS), document.ships, strict=False):
        if id(source.design) not in keys:
            design = source.design.model_dump(mode="json", exclude_defaults=True)
            word = "-".join(re.findall(r"\w+", design["design"].lower()))
            new = word if word and word not in designs else f"#{len(designs) + 1}"
            key = keys[id(source.design)] = by_text.setdefault(repr(design), new)
            designs[key] = design
        members = {"name": source.name, "design": keys[id(source.design)]} | ship
        ship.clear()
        ship.update(members)
    heading: JsonObject = {
        "format": f"starboard-{document.kind}",
        "version": VERSION,
        "ruleset": shipyard.ruleset,
    }
    return heading | written | ({"designs": designs} if designs else {})


def built_in(shipyard: Shipyard[E]) -> dict[str, Scenario[E]]:
    documents = {
        key: read_document(shipyard, from_json(text))
        for key, text in shipyard.scenario_files.items()
    }
    return {
        key: stage(shipyard, document, key)
        for key, document in documents.items()
        if isinstance(document, ScenarioDocument)
    }
