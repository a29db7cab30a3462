"""What has gone wrong with the database, and what to do about it, in plain words."""

import errno
import json
import os
import shutil
import sqlite3
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from pydantic import ValidationError

FULL = "the disk is full. Free some space on it, then try again."
READ_ONLY = "the folder, or a file in it, is read-only. Make it writable, then try again."
LOCKED = "another program has locked the database. Close that program, then try again."
DAMAGED = (
    "the database is damaged. Keep a copy of its folder. "
    "Then `starboard restore` a backup, or `starboard export` each game that still opens."
)
MOVED = "the database has been moved, replaced or deleted. Put it back, or start Starboard again."
OVERWRITTEN = (
    "another file has been copied over the database while Starboard was running. "
    "Stop Starboard and start it again, and it will use that file."
)
UNWILLING = "the disk gave an error. Check that it is plugged in and has room, then try again."
NEARLY_FULL_BYTES = 100_000

TROUBLE = (sa.exc.DBAPIError, sa.exc.NoResultFound, sqlite3.Error, zlib.error, json.JSONDecodeError)
"""SQLite keeps no checksums, so damage inside a row shows only when the row is unpacked."""
_BY_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
_BY_ERRNO = {
    errno.ENOSPC: FULL,
    errno.EACCES: READ_ONLY,
    errno.EPERM: READ_ONLY,
    errno.EROFS: READ_ONLY,
}


class StorageError(Exception):
    """The database could not be read or written. The message says why, and what to do."""


class NotSaved(StorageError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"That was not saved: {cause}")
        self.cause = cause


def is_trouble(error: Exception) -> bool:
    """As against a fault in this program, which should be reported as one."""
    if isinstance(getattr(error, "orig", error), sqlite3.ProgrammingError):
        return False
    if isinstance(error, ValidationError):
        return error.errors()[0]["type"] == "json_invalid"
    return isinstance(error, TROUBLE)


def cause_of(error: Exception, file: Path) -> str:
    """The end of a sentence, and its remedy. It never quotes a row, which might hold a token."""
    error = getattr(error, "orig", error)
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0, f"{(error.strerror or str(error)).lower()}.")
    if (extended := getattr(error, "sqlite_errorcode", None)) is None:
        return DAMAGED
    code = extended & 0xFF
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        return _look_at_the_disk(file)
    return _BY_CODE.get(code, f"{error}.")


def _look_at_the_disk(file: Path) -> str:
    """SQLite says "I/O error" or "unable to open" for most things."""
    if file.is_dir():
        return f"{file.name} is a folder, and should be a file."
    if not is_writable(file):
        return READ_ONLY
    with suppress(OSError):
        if shutil.disk_usage(file.parent).free < NEARLY_FULL_BYTES:
            return FULL
    return UNWILLING


def is_writable(file: Path) -> bool:
    """With its folder, and the files that SQLite keeps beside it."""
    paths = (file.parent, file, Path(f"{file}-wal"), Path(f"{file}-shm"))
    may = partial(os.access, effective_ids=os.access in os.supports_effective_ids)
    return all(may(path, os.W_OK) for path in paths if may(path, os.F_OK))
