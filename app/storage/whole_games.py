"""A game's history as a whole: reading it out, and copying it."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

import sqlalchemy as sa
from pydantic import JsonValue

from app.engine.history.records import JournalRow
from app.storage.database import Database
from app.storage.tables import annotations, entries, journal, lines, snapshots
from app.storage.unlisted import adding_part

VERSIONS_AT_A_TIME = 50


def spans(last: int) -> Iterator[tuple[int, int]]:
    for first in range(0, last + 1, VERSIONS_AT_A_TIME):
        yield first, min(first + VERSIONS_AT_A_TIME - 1, last)


def root(db: sa.Connection, game: str) -> JsonValue:
    """The first position, as JSON."""
    query = sa.select(snapshots.c.state).where(snapshots.c.game == game, snapshots.c.entry == 0)
    position: JsonValue = json.loads(zlib.decompress(db.execute(query).scalar_one()))
    return position


def journal_between(db: sa.Connection, game: str, first: int, last: int) -> list[JsonValue]:
    """Each version as JSON, with its entries and lines. Keys belong to tokens, so they stay."""

    def rows(table: sa.Table, order: str) -> Sequence[sa.RowMapping]:
        ours = table.select().where(table.c.game == game, table.c.version.between(first, last))
        return db.execute(ours.order_by(table.c.version, table.c[order])).mappings().all()

    made: dict[int, list[JsonValue]] = defaultdict(list)
    told: dict[int, list[JsonValue]] = defaultdict(list)
    for row in rows(entries, "id"):
        links_in = {"id": row["id"], "parent": row["parent"], "changes": json.loads(row["changes"])}
        made[row["version"]].append(json.loads(row["action"]) | links_in)
    for row in rows(lines, "place"):
        told[row["version"]].append({"entry": row["entry"], "fact": json.loads(row["fact"])})
    return [
        {
            "at": row["at"],
            "actor": row["actor"],
            "command": json.loads(row["command"]),
            "mark": json.loads(zlib.decompress(row["mark"])),
            "entries": made[row["version"]],
            "lines": told[row["version"]],
        }
        for row in rows(journal, "version")
    ]


def copy_history(database: Database, source: str, copy: str, last: JournalRow) -> None:
    """The history as it stood at that row of the journal, with what had been undone by then."""
    ours = entries.c.game == source
    link = sa.select(entries.c.id, entries.c.parent).where(ours)
    chain = link.where(entries.c.id == last.head).cte(recursive=True)
    chain = chain.union_all(link.join(chain, entries.c.id == chain.c.parent))
    with database.reading() as db:
        standing = set(db.scalars(sa.select(chain.c.id)))
    for span in spans(last.version):
        with adding_part(database) as db:
            made = list(
                db.scalars(sa.select(entries.c.id).where(ours, entries.c.version.between(*span)))
            )
            for table in (journal, entries, lines, annotations):
                _copy_rows(db, table, source, copy, table.c.version.between(*span))
            _copy_rows(
                db, snapshots, source, copy, snapshots.c.entry.in_(made if span[0] else [0, *made])
            )
            of_actions = (
                lines.c.game == copy,
                lines.c.version.between(*span),
                lines.c.entry.is_not(None),
            )
            undone = lines.c.entry.in_([entry for entry in made if entry not in standing])
            db.execute(lines.update().where(*of_actions).values(undone=undone))


def _copy_rows(
    db: sa.Connection, table: sa.Table, source: str, copy: str, which: sa.ColumnElement[bool]
) -> None:
    left_out = {"game", "link", "key", *(["id"] if table is annotations else [])}
    columns = [column for column in table.c if column.name not in left_out]
    rows = sa.select(sa.literal(copy), *columns).where(table.c.game == source, which)
    db.execute(table.insert().from_select(["game", *(c.name for c in columns)], rows))
