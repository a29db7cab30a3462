"""Copying the database while a server may be writing to it."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from app.storage.errors import DAMAGED, StorageError, cause_of


def is_sound(db: sqlite3.Connection) -> bool:
    """Reads every page."""
    return bool(db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")


def back_up(database: Path, copy: Path) -> int:
    """One moment of the whole database, checked. Gives how many games it holds.

    The copy takes its name only once it is whole, so that half of one is never trusted.
    """
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)  # It holds every game's tokens.
        games = _copy(database, partial)
        partial.replace(copy)
    except (OSError, sqlite3.Error) as error:
        cause = cause_of(error, partial)
        raise StorageError(f"Cannot back {database} up to {copy}: {cause}") from error
    finally:
        with suppress(OSError):
            partial.unlink()
    return games


def _copy(database: Path, copy: Path) -> int:
    with closing(sqlite3.connect(database)) as old, closing(sqlite3.connect(copy)) as new:
        try:
            # Reading first holds one moment, and gives up on a lock that `backup` would wait out.
            old.execute("BEGIN")
            games: int = old.execute("SELECT count(*) FROM games").fetchone()[0]
        except sqlite3.Error as error:
            raise StorageError(f"Cannot open {database}: {cause_of(error, database)}") from error
        new.execute("PRAGMA fullfsync = ON")
        old.backup(new)
        new.execute("PRAGMA journal_mode = DELETE")  # So that it stays one file.
        if not is_sound(new):
            raise StorageError(f"Cannot back {database} up: {DAMAGED}")
    return games
