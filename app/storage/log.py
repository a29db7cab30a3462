"""Reading a game's log."""

from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from app.engine.actions.facts import NOTICES, Fact
from app.storage.tables import lines


class Line(NamedTuple):
    version: int
    entry: int | None
    undone: bool
    fact: Fact


class Reader(NamedTuple):
    """Lines that a reader is not told of are left out by the query, so no count can show them."""

    game: str
    referee: bool
    side: str | None

    def is_told(self, fact: Fact) -> bool:
        return self.referee or not fact.secret or self.side in (fact.audience or ())


@lru_cache(maxsize=4096)
def _fact(stored: str) -> Fact:
    """A game page shows much the same lines after every tap."""
    return Fact.model_validate_json(stored)


def told_of(table: sa.FromClause) -> sa.ColumnElement[bool]:
    """The lines of a `Reader`, whose fields the query is then given."""
    listed = sa.func.instr(table.c.only, "," + sa.bindparam("side", type_=sa.Text) + ",") > 0
    anything = sa.bindparam("referee", type_=sa.Boolean)
    return sa.and_(table.c.game == sa.bindparam("game"), table.c.only.is_(None) | anything | listed)


# Building a query costs more than running it, so those of every tap are built once.
_IN_ORDER = lines.select().where(told_of(lines)).order_by(lines.c.version, lines.c.place)
_OTHER = lines.alias()
_NEWEST_VERSION = (
    sa.select(_OTHER.c.version)
    .where(told_of(_OTHER), _OTHER.c.version <= sa.bindparam("version"))
    .order_by(_OTHER.c.version.desc())
    .limit(1)
    .scalar_subquery()
)
_LATEST = (
    lines.select()
    .where(
        told_of(lines),
        lines.c.version <= sa.bindparam("version"),
        ~lines.c.undone,
        lines.c.entry.is_not(None)
        | lines.c.kind.in_(NOTICES)
        | (lines.c.version == _NEWEST_VERSION),
    )
    .order_by(lines.c.version.desc(), lines.c.place.desc())
    .limit(sa.bindparam("size"))
)


def _read(db: sa.Connection, query: sa.Executable, reader: Reader, **values: int) -> list[Line]:
    rows = db.execute(query, reader._asdict() | values).all()
    return [
        Line(version, entry, undone, _fact(fact)) for _, version, _, entry, undone, fact, *_ in rows
    ]


def page(db: sa.Connection, reader: Reader, after: int, size: int) -> tuple[list[Line], bool]:
    """About `size` lines, oldest first, never splitting a version; and whether there are more."""
    found = _read(db, _IN_ORDER.where(lines.c.version > after).limit(size), reader)
    if len(found) < size:
        return found, False
    last = found[-1].version
    found = [line for line in found if line.version < last] + of_version(db, reader, last)
    return found, bool(_read(db, _IN_ORDER.where(lines.c.version > last).limit(1), reader))


def latest(db: sa.Connection, reader: Reader, version: int, size: int) -> list[Line]:
    """The newest lines that still stand, oldest first. An undo shows only until the next line."""
    return _read(db, _LATEST, reader, version=version, size=size)[::-1]


def of_version(db: sa.Connection, reader: Reader, version: int) -> list[Line]:
    return _read(db, _IN_ORDER.where(lines.c.version == version), reader)
