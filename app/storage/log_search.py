"""Reading a log from any line, in either direction, for looking back."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from app.engine.actions.facts import Fact
from app.storage.log import Reader, told_of
from app.storage.tables import lines

_COLUMNS = lines.c.version, lines.c.place, lines.c.entry, lines.c.undone, lines.c.fact
_ROUND = sa.func.json_extract(lines.c.fact, "$.round")


class Address(NamedTuple):
    """A line's place in the log, which is the same for every reader and never changes."""

    version: int
    place: int

    def __str__(self) -> str:
        return f"{self.version}_{self.place}"


class LogRow(NamedTuple):
    address: Address
    entry: int | None
    undone: bool
    fact: Fact


def _rows(found: Iterable[tuple[int, int, int | None, bool, str]]) -> list[LogRow]:
    return [
        LogRow(Address(version, place), entry, undone, Fact.model_validate_json(fact))
        for version, place, entry, undone, fact in found
    ]


def beyond(
    db: sa.Connection,
    reader: Reader,
    last: int,
    edge: Address,
    size: int,
    *,
    backwards: bool,
    in_round: int | None,
) -> list[LogRow]:
    """The next lines past `edge`, nearest first, of versions up to `last`."""
    order, here = (lines.c.version, lines.c.place), sa.tuple_(lines.c.version, lines.c.place)
    query = (
        sa.select(*_COLUMNS)
        .where(
            told_of(lines),
            lines.c.version <= last,
            here < tuple(edge) if backwards else here > tuple(edge),
        )
        .where(sa.true() if in_round is None else _ROUND.is_(in_round))
        .order_by(*(column.desc() if backwards else column for column in order))
    )
    return _rows(db.execute(query.limit(size), reader._asdict()))


# These sort and cut in Python, or SQLite would choose the primary key and read every line.


def versions_told(db: sa.Connection, reader: Reader, last: int) -> set[int]:
    """Each version that told this reader of something which still stands."""
    standing = ~lines.c.undone, lines.c.entry.is_not(None)
    query = sa.select(lines.c.version).where(told_of(lines), *standing)
    return {version for version in db.scalars(query, reader._asdict()).all() if version <= last}


def of_kind(db: sa.Connection, game: str, last: int, kind: str) -> list[LogRow]:
    """For every reader, in order."""
    query = sa.select(*_COLUMNS).where(lines.c.game == game, lines.c.kind == kind)
    return _rows(sorted(row for row in db.execute(query) if row.version <= last))
