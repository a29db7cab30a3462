"""Each browser's designs, fleets and scenarios."""

import time
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from app.storage.tables import papers


class PaperRow(NamedTuple):
    id: str
    ruleset: str
    kind: str
    body: str


def _owned(browser: str) -> sa.Select[str, str, str, str]:
    wanted = sa.select(papers.c.id, papers.c.ruleset, papers.c.kind, papers.c.body)
    return wanted.where(papers.c.browser == browser).order_by(papers.c.saved_at.desc())


def papers_of(db: sa.Connection, browser: str, ruleset: str) -> list[PaperRow]:
    return [
        PaperRow(*row) for row in db.execute(_owned(browser).where(papers.c.ruleset == ruleset))
    ]


def find_paper(db: sa.Connection, browser: str, paper_id: str) -> PaperRow | None:
    row = db.execute(_owned(browser).where(papers.c.id == paper_id)).first()
    return PaperRow(*row) if row else None


def latest_ruleset(db: sa.Connection, browser: str) -> str | None:
    row = db.execute(_owned(browser).limit(1)).first()
    return PaperRow(*row).ruleset if row else None


def holdings(db: sa.Connection, browser: str) -> tuple[int, int]:
    """How many papers, and how many characters they come to."""
    size = sa.func.coalesce(sa.func.sum(sa.func.length(papers.c.body)), 0)
    count, total = db.execute(
        sa.select(sa.func.count(), size).where(papers.c.browser == browser)
    ).one()
    return count, total


def put_paper(db: sa.Connection, browser: str, row: PaperRow) -> None:
    values = row._asdict() | {"saved_at": time.time()}
    new = insert(papers).values(browser=browser, **values)
    db.execute(new.on_conflict_do_update(index_elements=["browser", "id"], set_=values))


def delete_paper(db: sa.Connection, browser: str, paper_id: str) -> None:
    db.execute(papers.delete().where(papers.c.browser == browser, papers.c.id == paper_id))
