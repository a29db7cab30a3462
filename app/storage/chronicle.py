"""Reading a log from any line, in either direction, for looking back."""

from typing import NamedTuple

import sqlalchemy as sa

from app.engine.facts import Fact
from app.storage.log import Reader, told_of
from app.storage.tables import lines

_ROUND = sa.func.json_extract(lines.c.fact, "$.round")


class Address(NamedTuple):
    """A line's place in the log, which is the same for every reader and never changes."""

    version: int
    place: int

    def __str__(self) -> str:
        return f"{self.version}_{self.place}"


class Row(NamedTuple):
    address: Address
    entry: int | None
    undone: bool
    fact: Fact


def beyond(
    db: sa.Connection,
    reader: Reader,
    last: int,
    edge: Address,
    size: int,
    *,
    backwards: bool,
    in_round: int | None,
) -> list[Row]:
    """The next lines past `edge`, nearest first, of versions up to `last`."""
    order, here = (lines.c.version, lines.c.place), sa.tuple_(lines.c.version, lines.c.place)
    query = (
        sa.select(*order, lines.c.entry, lines.c.undone, lines.c.fact)
        .where(
            told_of(lines),
            lines.c.version <= last,
            here < tuple(edge) if backwards else here > tuple(edge),
        )
        .where(sa.true() if in_round is None else _ROUND.is_(in_round))
        .order_by(*(column.desc() if backwards else column for column in order))
    )
    return [
        Row(Address(version, place), entry, undone, Fact.model_validate_json(fact))
        for version, place, entry, undone, fact in db.execute(query.limit(size), reader._asdict())
    ]


def versions_told(db: sa.Connection, reader: Reader, last: int) -> list[int]:
    """Each version that told this reader of something which still stands."""
    standing = ~lines.c.undone, lines.c.entry.is_not(None)
    query = (
        sa.select(lines.c.version)
        .distinct()
        .where(told_of(lines), lines.c.version <= last, *standing)
    )
    return list(db.scalars(query.order_by(lines.c.version), reader._asdict()))


def _of_kind(game: str, last: int, kind: str) -> list[sa.ColumnElement[bool]]:
    """A fact's kind comes early in its JSON, and looking there spares parsing every line."""
    found = sa.func.instr(sa.func.substr(lines.c.fact, 1, 80), f'"kind":"{kind}"') > 0
    return [lines.c.game == game, lines.c.version <= last, found]


def of_kind(db: sa.Connection, game: str, last: int, kind: str) -> list[Fact]:
    found = db.scalars(sa.select(lines.c.fact).where(*_of_kind(game, last, kind)))
    return [Fact.model_validate_json(fact) for fact in found]


def round_starts(db: sa.Connection, game: str, last: int) -> list[tuple[int, int]]:
    """The version at which each round began, and its number. Every reader is told of those."""
    query = sa.select(lines.c.version, _ROUND).where(*_of_kind(game, last, "round"))
    found = db.execute(query.where(~lines.c.undone).order_by(lines.c.version, lines.c.place))
    return [(version, number) for version, number in found]
