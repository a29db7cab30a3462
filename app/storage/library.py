"""Each browser's designs, fleets and scenarios."""

import time
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from app.storage.tables import papers


class DocumentRow(NamedTuple):
    id: str
    ruleset: str
    kind: str
    body: str


def _owned(browser: str) -> sa.Select[str, str, str, str]:
    wanted = sa.select(papers.c.id, papers.c.ruleset, papers.c.kind, papers.c.body)
    return wanted.where(papers.c.browser == browser).order_by(papers.c.saved_at.desc())


def documents_of(db: sa.Connection, browser: str, ruleset: str) -> list[DocumentRow]:
    return [
        DocumentRow(*row) for row in db.execute(_owned(browser).where(papers.c.ruleset == ruleset))
    ]


def find_document(db: sa.Connection, browser: str, document_id: str) -> DocumentRow | None:
    row = db.execute(_owned(browser).where(papers.c.id == document_id)).first()
    return DocumentRow(*row) if row else None


def latest_ruleset(db: sa.Connection, browser: str) -> str | None:
    row = db.execute(_owned(browser).limit(1)).first()
    return DocumentRow(*row).ruleset if row else None


def holdings(db: sa.Connection, browser: str) -> tuple[int, int]:
    """How many documents, and how many characters they come to."""
    size = sa.func.coalesce(sa.func.sum(sa.func.length(papers.c.body)), 0)
    count, total = db.execute(
        sa.select(sa.func.count(), size).where(papers.c.browser == browser)
    ).one()
    return count, total


def put_document(db: sa.Connection, browser: str, row: DocumentRow) -> None:
    values = row._asdict() | {"saved_at": time.time()}
    new = insert(papers).values(browser=browser, **values)
    db.execute(new.on_conflict_do_update(index_elements=["browser", "id"], set_=values))


def delete_document(db: sa.Connection, browser: str, document_id: str) -> None:
    db.execute(papers.delete().where(papers.c.browser == browser, papers.c.id == document_id))
