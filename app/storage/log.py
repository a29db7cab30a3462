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


# Building a query costs more than running it, so those of every tap are built once.
_OF_GAME = lines.select().where(lines.c.game == sa.bindparam("game"))
_LATEST = (
    _OF_GAME.where(
        lines.c.version <= sa.bindparam("version"),
        ~lines.c.undone,
        lines.c.entry.is_not(None) | (lines.c.version == sa.bindparam("version")),
    )
    .order_by(lines.c.version.desc(), lines.c.place.desc())
    .limit(sa.bindparam("size"))
)
_IN_ORDER = _OF_GAME.order_by(lines.c.version, lines.c.place)


def _read(db: sa.Connection, query: sa.Executable, **values: object) -> list[Line]:
    rows = db.execute(query, values).all()
    return [Line(row.version, row.place, row.undone, _fact(row.fact)) for row in rows]


def page(db: sa.Connection, game: str, after: int, size: int) -> tuple[list[Line], bool]:
    """About `size` lines, oldest first, never splitting a version; and whether there are more."""
    found = _read(db, _IN_ORDER.where(lines.c.version > after).limit(size), game=game)
    if len(found) < size:
        return found, False
    last = found[-1]
    found += of_version(db, game, last.version)[last.place + 1 :]
    later = _IN_ORDER.where(lines.c.version > last.version).limit(1)
    return found, bool(_read(db, later, game=game))


def latest(db: sa.Connection, game: str, version: int, size: int) -> list[Line]:
    """The newest lines that still stand, oldest first. An undo shows only until the next tap."""
    return _read(db, _LATEST, game=game, version=version, size=size)[::-1]


def of_version(db: sa.Connection, game: str, version: int) -> list[Line]:
    return _read(db, _IN_ORDER.where(lines.c.version == version), game=game)
