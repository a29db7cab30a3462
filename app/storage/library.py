"""Each browser's designs, fleets and scenarios."""

import secrets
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


def documents_of(db: sa.Connection, browser: str, ruleset: str = "") -> list[DocumentRow]:
    query = _owned(browser).where(papers.c.ruleset == ruleset) if ruleset else _owned(browser)
    return [DocumentRow(*row) for row in db.execute(query)]


def last_saved(db: sa.Connection, browser: str) -> float:
    query = sa.select(sa.func.max(papers.c.saved_at)).where(papers.c.browser == browser)
    return db.scalar(query) or 0


def find_document(db: sa.Connection, browser: str, document_id: str) -> DocumentRow | None:
    row = db.execute(_owned(browser).where(papers.c.id == document_id)).first()
    return DocumentRow(*row) if row else None


def latest_ruleset(db: sa.Connection, browser: str) -> str | None:
    row = db.execute(_owned(browser).limit(1)).first()
    return DocumentRow(*row).ruleset if row else None


def holdings(db: sa.Connection, browser: str) -> tuple[int, int]:
    """How many documents, and how many bytes they come to."""
    size = sa.func.coalesce(sa.func.sum(sa.func.length(sa.cast(papers.c.body, sa.LargeBinary))), 0)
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


def copy_documents(db: sa.Connection, source: str, browser: str) -> None:
    """Of one that was copied before, the changed version is kept, or both if both have changed."""
    theirs, ours = (
        db.execute(papers.select().where(papers.c.browser == each)).all()
        for each in (source, browser)
    )
    by_id, bodies = {row.id: row for row in ours}, {row.body for row in ours}
    for row in theirs:
        own = by_id.get(row.id)
        if row.body in bodies or (own and own.copy_of == row.saved_at):
            continue
        values = row._asdict() | {"browser": browser, "copy_of": row.saved_at}
        if own and (own.saved_at == row.copy_of or own.copy_of == own.saved_at < row.saved_at):
            delete_document(db, browser, own.id)
            bodies.discard(own.body)
        elif own:
            values["id"] = secrets.token_hex(8)
        db.execute(papers.insert(), values)
