"""Adding and erasing whole games in short transactions, so that no live game waits for long.

A game is unlisted while it has no links. A new one gets them last, and one that is erased loses
them first, so whatever an interruption leaves is out of sight, and can be found and cleared up.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import sqlalchemy as sa

from app.storage import backup, games, reserve
from app.storage.database import Database
from app.storage.errors import FULL, LOCKED, NotSaved, StorageError, cause_of
from app.storage.tables import annotations, entries, holders, journal, lines, links, snapshots

LOCK_NAME = "starboard.adding.lock"
ROWS_AT_A_TIME = 200
BYTES_LEFT_FOR_PLAY = 2_000_000
_ROWID = sa.column("rowid", sa.Integer)


def _blank(game_id: str) -> games.GameRow:
    return games.GameRow(id=game_id, name="", ruleset="", scenario="", format=0, seed="")


@contextmanager
def _locked(database: Database, how: str, seconds: float) -> Iterator[bool]:
    """Every process that is adding a game shares this lock, which ends when the process does."""
    file = database.path.with_name(LOCK_NAME)
    try:
        with closing(sqlite3.connect(file, timeout=seconds, isolation_level=None)) as lock:
            try:
                lock.execute("PRAGMA journal_mode = MEMORY")
                lock.execute(f"BEGIN {how}")
                lock.execute("PRAGMA user_version").fetchall()
            except sqlite3.OperationalError as error:
                if seconds or cause_of(error, file) != LOCKED:
                    raise
            yield lock.in_transaction
    except sqlite3.Error as error:
        raise NotSaved(cause_of(error, file)) from error


@contextmanager
def adding(database: Database) -> Iterator[str]:
    """The id of an empty game. It is erased again, unless the block gives it links."""
    game_id = secrets.token_hex(8)
    with _locked(database, "DEFERRED", seconds=3):
        with database.writing() as db:
            games.add_game(db, _blank(game_id))
        try:
            yield game_id
        finally:
            with suppress(StorageError):  # What is left waits for `clear_up`.
                if game_id in _unlisted(database, in_bin=False):
                    _discard(database, game_id)


@contextmanager
def adding_part(database: Database) -> Iterator[sa.Connection]:
    """One transaction of many. They stop short of filling the disk, or the `-wal` file."""
    if database.stopping:
        raise NotSaved("Starboard is stopping. Try again once it has started.")
    if reserve.free_bytes(database.path.parent) < BYTES_LEFT_FOR_PLAY:
        raise NotSaved(FULL)
    with database.writing() as db:
        yield db
    database.checkpoint()


def erase(database: Database, game_id: str) -> None:
    """A game in the bin, from the database and from the backups that Starboard took by itself."""
    with reserve.released(database.path.parent):
        _make_room(database)
        with database.writing() as db:
            its_links = sa.select(links.c.id).where(links.c.game == game_id)
            db.execute(holders.delete().where(holders.c.link.in_(its_links)))
            db.execute(links.delete().where(links.c.game == game_id))
            games.change_game(db, game_id, **_blank(game_id)._replace(place="bin")._asdict())
        _erase_history(database, game_id)
        try:
            database.scrub()
            backup.erase_from_backups(database.path, game_id)
        except StorageError as error:
            raise StorageError(f"The game is deleted, but not every trace yet. {error}") from error
        with database.writing() as db:  # Last, since this row is the reminder to do all that.
            games.remove_game(db, game_id)


def clear_up(database: Database) -> None:
    """Erases what was left by an import or a branch that was killed."""
    if _unlisted(database, in_bin=False):
        with _locked(database, "EXCLUSIVE", seconds=0) as nobody_is_adding:
            abandoned = _unlisted(database, in_bin=False) if nobody_is_adding else []
        for game_id in abandoned:
            _discard(database, game_id)


def finish_erasing(database: Database) -> None:
    for game_id in _unlisted(database, in_bin=True):
        erase(database, game_id)


def _unlisted(database: Database, in_bin: bool) -> list[str]:
    with database.reading() as db:
        return games.unlisted_games(db, in_bin)


def _discard(database: Database, game_id: str) -> None:
    with reserve.released(database.path.parent):
        _erase_history(database, game_id)
        with database.writing() as db:
            games.remove_game(db, game_id)
        _make_room(database)


def _erase_history(database: Database, game_id: str) -> None:
    for table in (annotations, lines, snapshots, entries, journal):
        its_rows = sa.select(_ROWID).select_from(table).where(table.c.game == game_id)
        most = ROWS_AT_A_TIME // 10 if table is snapshots else ROWS_AT_A_TIME
        while True:
            if database.stopping:
                raise StorageError("Starboard is stopping. It will finish deleting when it starts.")
            with database.writing() as db:
                gone = db.execute(table.delete().where(_ROWID.in_(its_rows.limit(most)))).rowcount
            if gone:
                _make_room(database)
            if gone < most:
                break
            time.sleep(0.005)  # Lets a tap in another process have the lock.


def _make_room(database: Database) -> None:
    """The `-wal` file is then used again from its start. On a full disk, a later try may work."""
    with suppress(StorageError):
        database.checkpoint()
