"""A browser's shipyard: its own designs, fleets and scenarios, beside the built-in ones."""

import secrets
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection

from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import AnyEntry, Blueprint, Document, Fleet
from app.engine.shipyard.json_format import read_document
from app.engine.shipyard.staging import Shipyard
from app.fleets.exports import as_json
from app.fleets.files import MOST_PAPERS
from app.fleets.shipyards import SHIPYARDS
from app.storage import library
from app.storage.database import Database
from app.storage.library import PaperRow

MOST_CHARACTERS = 4_000_000


class Kept(NamedTuple):
    id: str
    yard: Shipyard[Any]
    paper: Document
    built_in: bool = False


def new_id() -> str:
    return secrets.token_hex(8)


def _read(text: str | bytes) -> tuple[Shipyard[Any], Document]:
    written = from_json(text)
    return (yard := SHIPYARDS[written["ruleset"]]), read_document(yard, written)


_read_again = lru_cache(maxsize=1024)(_read)


def _kept(row: PaperRow) -> Kept:
    return Kept(row.id, *(_read_again if len(row.body) < 10_000 else _read)(row.body))


@cache
def built_in() -> dict[str, Kept]:
    found: list[Kept] = []
    for yard in SHIPYARDS.values():
        found += (Kept(key, *_read(text), True) for key, text in yard.scenario_files.items())
        for key, design in yard.catalogue.items():
            found.append(Kept(f"{yard.ruleset}-{key}", yard, yard.blueprint(design=design), True))
    return {each.id: each for each in found}


def _row(yard: Shipyard[Any], paper_id: str, paper: Document) -> PaperRow:
    """Reading it back proves that it will open, and that its export will import."""
    row = PaperRow(paper_id, yard.ruleset, paper.kind, as_json(yard, [paper], None).decode())
    _kept(row)
    return row


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database

    def own(self, browser: str, yard: Shipyard[Any]) -> list[Kept]:
        with self._database.reading() as db:
            rows = library.papers_of(db, browser, yard.ruleset)
        return sorted(map(_kept, rows), key=lambda kept: (kept.paper.name.casefold(), kept.id))

    def at_hand(self, browser: str, yard: Shipyard[Any]) -> list[Kept]:
        return self.own(browser, yard) + [k for k in built_in().values() if k.yard is yard]

    def find(self, browser: str, paper_id: str) -> Kept | None:
        with self._database.reading() as db:
            row = library.find_paper(db, browser, paper_id)
        return _kept(row) if row else built_in().get(paper_id)

    def latest_ruleset(self, browser: str) -> str | None:
        with self._database.reading() as db:
            return library.latest_ruleset(db, browser)

    def save(self, browser: str, yard: Shipyard[Any], paper_id: str, paper: Document) -> int:
        """Gives how many fleets and scenarios follow a changed design. No game ever does."""
        with self._database.writing() as db:
            before = library.find_paper(db, browser, paper_id)
            rows = [_row(yard, paper_id, paper)]
            old = before and _kept(before).paper
            both = isinstance(old, Blueprint) and isinstance(paper, Blueprint)
            if old and both and (was := old.ships[0].design) not in yard.catalogue.values():
                rows += _refitted(db, browser, yard, was, paper.ships[0].design)
            _put(db, browser, rows)
        return len(rows) - 1

    def take_in(
        self,
        browser: str,
        yard: Shipyard[Any],
        papers: Iterable[Document],
        with_designs: bool = True,
    ) -> list[str]:
        """Keeps these papers and their fleets' designs, or finds them if they are kept already."""
        papers = list(papers)
        fleets = (paper for paper in papers if with_designs and isinstance(paper, Fleet))
        ships = (ship for fleet in fleets for ship in fleet.ships)
        ours = list(yard.catalogue.values())
        designs = {repr(s.design): s.design for s in ships if not s.damage and s.design not in ours}
        blueprints = [yard.blueprint(design=design) for design in designs.values()]
        rows = [_row(yard, new_id(), paper) for paper in (*papers, *blueprints)]
        with self._database.writing() as db:
            ids = {row.body: row.id for row in library.papers_of(db, browser, yard.ruleset)}
            _put(db, browser, [row for row in rows if ids.setdefault(row.body, row.id) == row.id])
        return [ids[row.body] for row in rows[: len(papers)]]

    def delete(self, browser: str, paper_id: str) -> None:
        with self._database.writing() as db:
            library.delete_paper(db, browser, paper_id)


def _refitted(
    db: Connection, browser: str, yard: Shipyard[Any], old: Any, new: Any
) -> list[PaperRow]:
    """A damaged ship stays as it was built, since its damage names that design's parts."""

    def refit(ship: AnyEntry) -> AnyEntry:
        return ship.but(design=new) if ship.design == old and not ship.damage else ship

    rows = []
    for row in library.papers_of(db, browser, yard.ruleset):
        paper = None if row.kind == "design" else _kept(row).paper
        if paper and not isinstance(paper, Blueprint) and (now := paper.with_each(refit)) != paper:
            rows.append(_row(yard, row.id, now))
    return rows


def _put(db: Connection, browser: str, rows: Iterable[PaperRow]) -> None:
    for row in rows:
        library.put_paper(db, browser, row)
    count, characters = library.holdings(db, browser)
    if count > MOST_PAPERS or characters > MOST_CHARACTERS:
        most = f"{MOST_PAPERS:,} designs, fleets and scenarios, or {MOST_CHARACTERS // 10**6} MB"
        raise Malformed(f"A shipyard holds {most}, and that would overfill it. Delete something.")
