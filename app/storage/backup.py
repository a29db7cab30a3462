"""Copying the database while a server may be writing to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from app.storage.database import StorageError


def back_up(database: Path, copy: Path) -> int:
    """One moment of the whole database, checked, in a new file. Gives how many games it holds."""
    try:
        copy.touch(mode=0o600, exist_ok=False)  # It holds every game's tokens.
    except FileExistsError:
        raise StorageError(f"{copy} is there already. Give the backup another name.") from None
    except OSError as error:
        raise StorageError(f"Cannot write {copy}: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(database)) as old, closing(sqlite3.connect(copy)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")  # So that it stays one file.
            if (verdict := new.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            return int(new.execute("SELECT count(*) FROM games").fetchone()[0])
    except sqlite3.Error as error:
        copy.unlink()
        raise StorageError(f"Cannot back {database} up: {error}.") from error
