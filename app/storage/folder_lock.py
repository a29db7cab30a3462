"""One server to a folder. Each keeps games in memory, so a second would serve stale ones."""

import sqlite3
from pathlib import Path

from app.storage.errors import DAMAGED, LOCKED, StorageError, cause_of

LOCK_NAME = "starboard.lock"
SECONDS_FOR_ANOTHER_TO_END = 0.5
ADVICE = "Use that one, stop it first, or give this one another --data folder."


def lock_folder(folder: Path, advice: str = ADVICE) -> sqlite3.Connection:
    """The folder is ours until the result is closed, or this process ends in any way.

    The lock is an open transaction on an empty database, since SQLite locks alike on every system.
    """
    file, lock = folder / LOCK_NAME, None
    try:
        lock = sqlite3.connect(
            file, timeout=SECONDS_FOR_ANOTHER_TO_END, isolation_level=None, check_same_thread=False
        )
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN IMMEDIATE")
        lock.execute("PRAGMA user_version = 1")  # A read-only file begins, but locks nothing.
    except sqlite3.Error as error:
        if lock:
            lock.close()
        if (cause := cause_of(error, file)) == LOCKED:
            raise StorageError(
                f"Another Starboard is already serving the games in {folder}. {advice}"
            ) from error
        if cause == DAMAGED:
            cause = f"{LOCK_NAME} should be an empty file. Delete it, then try again."
        raise StorageError(f"Cannot keep games in {folder}: {cause}") from error
    return lock
