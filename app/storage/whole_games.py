"""A game's history as a whole: reading it out, copying it, and erasing it."""

import json
import zlib
from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa
from pydantic import JsonValue

from app.engine.history.records import JournalRow
from app.storage.tables import (
    annotations,
    entries,
    games,
    holders,
    journal,
    lines,
    links,
    snapshots,
)


def root(db: sa.Connection, game: str) -> JsonValue:
    """The first position, as JSON."""
    query = sa.select(snapshots.c.state).where(snapshots.c.game == game, snapshots.c.entry == 0)
    position: JsonValue = json.loads(zlib.decompress(db.execute(query).scalar_one()))
    return position


def whole_journal(db: sa.Connection, game: str, last: int) -> list[JsonValue]:
    """Each version as JSON, with its entries and lines. Keys belong to tokens, so they stay."""

    def rows(table: sa.Table, order: str) -> Sequence[sa.RowMapping]:
        ours = table.select().where(table.c.game == game, table.c.version <= last)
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


def copy_history(db: sa.Connection, source: str, copy: str, last: JournalRow) -> None:
    """The history as it stood at that row of the journal, with what had been undone by then."""
    for table in (journal, entries, lines, snapshots, annotations):
        left_out = {"game", "link", "key", *(["id"] if table is annotations else [])}
        columns = [column for column in table.c if column.name not in left_out]
        early = table.c.entry <= last.entries if table is snapshots else None
        rows = sa.select(sa.literal(copy), *columns).where(
            table.c.game == source, table.c.version <= last.version if early is None else early
        )
        db.execute(table.insert().from_select(["game", *(c.name for c in columns)], rows))
    link = sa.select(entries.c.id, entries.c.parent).where(entries.c.game == copy)
    chain = link.where(entries.c.id == last.head).cte(recursive=True, nesting=True)
    chain = chain.union_all(link.join(chain, entries.c.id == chain.c.parent))
    of_actions = lines.update().where(lines.c.game == copy, lines.c.entry.is_not(None))
    db.execute(of_actions.values(undone=lines.c.entry.not_in(sa.select(chain.c.id))))


def erase(db: sa.Connection, game: str) -> None:
    its_links = sa.select(links.c.id).where(links.c.game == game)
    db.execute(holders.delete().where(holders.c.link.in_(its_links)))
    for table in (links, annotations, lines, snapshots, entries, journal):
        db.execute(table.delete().where(table.c.game == game))
    db.execute(games.delete().where(games.c.id == game))
