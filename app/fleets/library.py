"""A browser's shipyard: its own designs, fleets and scenarios, beside the built-in ones."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection

from app.engine.core.model import Frozen
from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import (
    DesignDocument,
    Document,
    Fleet,
    ScenarioDocument,
    designs_of,
)
from app.engine.shipyard.json_format import read_document
from app.engine.shipyard.record import AnyShipyard
from app.fleets.exports import as_json
from app.fleets.files import MOST_DOCUMENTS
from app.fleets.shipyards import SHIPYARDS
from app.storage import library, reserve
from app.storage.database import Database
from app.storage.library import DocumentRow

MOST_BYTES = 4_000_000


class LibraryItem(NamedTuple):
    id: str
    shipyard: AnyShipyard
    document: Document
    built_in: bool = False


def new_id() -> str:
    return secrets.token_hex(8)


def _read(text: str | bytes) -> tuple[AnyShipyard, Document]:
    written = from_json(text)
    return (shipyard := SHIPYARDS[written["ruleset"]]), read_document(shipyard, written)


_read_again = lru_cache(maxsize=1024)(_read)


def _item(row: DocumentRow) -> LibraryItem:
    return LibraryItem(row.id, *(_read_again if len(row.body) < 10_000 else _read)(row.body))


@cache
def built_in() -> dict[str, LibraryItem]:
    found: list[LibraryItem] = []
    for shipyard in SHIPYARDS.values():
        found += (
            LibraryItem(key, *_read(text), True) for key, text in shipyard.scenario_files.items()
        )
        for key, design in shipyard.catalogue.items():
            found.append(
                LibraryItem(
                    f"{shipyard.ruleset}-{key}",
                    shipyard,
                    shipyard.design_model(design=design),
                    True,
                )
            )
    return {each.id: each for each in found}


def _row(shipyard: AnyShipyard, document_id: str, document: Document) -> DocumentRow:
    """Reading it back proves that it will open, and that its export will import."""
    row = DocumentRow(
        document_id, shipyard.ruleset, document.kind, as_json(shipyard, [document], None).decode()
    )
    _item(row)
    return row


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database

    def own(self, browser: str, shipyard: AnyShipyard) -> list[LibraryItem]:
        with self._database.reading() as db:
            rows = library.documents_of(db, browser, shipyard.ruleset)
        return sorted(map(_item, rows), key=lambda item: (item.document.name.casefold(), item.id))

    def everything(self, browser: str) -> list[LibraryItem]:
        """Of every rule set, the latest first."""
        with self._database.reading() as db:
            return [_item(row) for row in library.documents_of(db, browser)]

    def merge(self, source: str, browser: str) -> None:
        with self._database.writing() as db:
            held = max(library.holdings(db, each)[1] for each in (source, browser))
            library.copy_documents(db, source, browser)
            _check_room(db, browser, held)

    def with_built_in(self, browser: str, shipyard: AnyShipyard) -> list[LibraryItem]:
        return self.own(browser, shipyard) + [
            k for k in built_in().values() if k.shipyard is shipyard
        ]

    def find(self, browser: str, document_id: str) -> LibraryItem | None:
        with self._database.reading() as db:
            row = library.find_document(db, browser, document_id)
        return _item(row) if row else built_in().get(document_id)

    def latest_ruleset(self, browser: str) -> str | None:
        with self._database.reading() as db:
            return library.latest_ruleset(db, browser)

    def save(
        self, browser: str, shipyard: AnyShipyard, document_id: str, document: Document
    ) -> int:
        """Gives how many fleets and scenarios follow a changed design. No game ever does."""
        with self._database.writing() as db:
            before = library.find_document(db, browser, document_id)
            rows = [_row(shipyard, document_id, document)]
            old = before and _item(before).document
            both = isinstance(old, DesignDocument) and isinstance(document, DesignDocument)
            if old and both and (was := old.ships[0].design) not in shipyard.catalogue.values():
                rows += _refitted(db, browser, shipyard, was, document.ships[0].design)
            _put(db, browser, rows)
        return len(rows) - 1

    def add(
        self,
        browser: str,
        documents: Sequence[tuple[AnyShipyard, Document]],
        with_designs: bool = True,
    ) -> list[str]:
        """Keeps these, or finds them if they are kept. Their designs too, if there is room."""
        rows = [_row(shipyard, new_id(), document) for shipyard, document in documents]
        designs = list(_designs_in(documents)) if with_designs else []
        with self._database.writing() as db:
            ids = {row.body: row.id for row in library.documents_of(db, browser)}
            _put(db, browser, [row for row in rows if ids.setdefault(row.body, row.id) == row.id])
            count, size = library.holdings(db, browser)
            for row in designs:
                if ids.setdefault(row.body, row.id) == row.id:
                    count, size = count + 1, size + len(row.body.encode())
                    if count <= MOST_DOCUMENTS and size <= MOST_BYTES:
                        library.put_document(db, browser, row)
        return [ids[row.body] for row in rows]

    def delete(self, browser: str, document_id: str) -> None:
        with reserve.released(self._database.path.parent), self._database.writing() as db:
            library.delete_document(db, browser, document_id)


def _designs_in(documents: Iterable[tuple[AnyShipyard, Document]]) -> Iterator[DocumentRow]:
    """Those of fleets' undamaged ships, but for the built-in ones."""
    seen = set()
    for shipyard, document in documents:
        ships = document.ships if isinstance(document, Fleet) else ()
        for design, _ in designs_of(ship for ship in ships if not ship.damage):
            if design not in shipyard.catalogue.values() and (text := repr(design)) not in seen:
                seen.add(text)
                yield _row(shipyard, new_id(), shipyard.design_model(design=design))


def _refitted(
    db: Connection, browser: str, shipyard: AnyShipyard, old: Frozen, new: Frozen
) -> list[DocumentRow]:
    rows = []
    for row in library.documents_of(db, browser, shipyard.ruleset):
        before = None if row.kind == "design" else _item(row).document
        if isinstance(before, Fleet | ScenarioDocument) and before != before.refitted(old, new):
            rows.append(_row(shipyard, row.id, before.refitted(old, new)))
    return rows


def _put(db: Connection, browser: str, rows: Iterable[DocumentRow]) -> None:
    _, held = library.holdings(db, browser)
    for row in rows:
        library.put_document(db, browser, row)
    _check_room(db, browser, held)


def _check_room(db: Connection, browser: str, held: int) -> None:
    """The limit was once in characters, so a shipyard may be over it. That one may not grow."""
    count, size = library.holdings(db, browser)
    if count > MOST_DOCUMENTS or size > max(MOST_BYTES, held):
        most = f"{MOST_DOCUMENTS:,} designs, fleets and scenarios, or {MOST_BYTES // 10**6} MB"
        raise Malformed(f"A shipyard holds {most}, and that would overfill it. Delete something.")
