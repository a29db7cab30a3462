"""Reading a game's log."""

from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from app.engine.facts import Fact
from app.storage.tables import lines


class Line(NamedTuple):
    version: int
    place: int
    undone: bool
    fact: Fact


@lru_cache(maxsize=4096)
def _fact(stored: str) -> Fact:
    """A game page shows much the same lines after every tap."""
    return Fact.model_validate_json(stored)


def _read(db: sa.Connection, game: str, query: sa.Select[*tuple[object, ...]]) -> list[Line]:
    rows = db.execute(query.where(lines.c.game == game))
    return [Line(row.version, row.place, row.undone, _fact(row.fact)) for row in rows]


def page(db: sa.Connection, game: str, after: int, size: int) -> tuple[list[Line], bool]:
    """About `size` lines, oldest first, never splitting a version; and whether there are more."""
    later = lines.select().where(lines.c.version > after).order_by(lines.c.version, lines.c.place)
    found = _read(db, game, later.limit(size))
    if len(found) < size:
        return found, False
    last = found[-1]
    found += _read(
        db, game, later.where(lines.c.version == last.version, lines.c.place > last.place)
    )
    return found, bool(_read(db, game, later.where(lines.c.version > last.version).limit(1)))


def latest(db: sa.Connection, game: str, version: int, size: int) -> list[Line]:
    """The newest lines that still stand, oldest first. An undo shows only until the next tap."""
    standing = lines.select().where(
        lines.c.version <= version,
        ~lines.c.undone,
        lines.c.entry.is_not(None) | (lines.c.version == version),
    )
    newest = standing.order_by(lines.c.version.desc(), lines.c.place.desc()).limit(size)
    return _read(db, game, newest)[::-1]


def of_version(db: sa.Connection, game: str, version: int) -> list[Line]:
    return _read(db, game, lines.select().where(lines.c.version == version).order_by(lines.c.place))
