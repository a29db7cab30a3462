"""Telling whether the database's `-wal` file belongs to it.

SQLite lays that file's pages over whatever has the database's name, which ruins a backup that
was copied there. So each transaction writes a random stamp into the database's header, beside the
stamp that it found. The layouts are those of https://sqlite.org/fileformat2.html.
"""

import logging
import secrets
import struct
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import sqlalchemy as sa

from app.storage.errors import OVERWRITTEN, StorageError
from app.storage.folder_lock import lock_folder

_HEADER = struct.Struct(">18xB41xi4xi")
"""A database's write version, `user_version` and `application_id`."""
_WAL_HEADER = struct.Struct(">8xI4x8s8x")
"""The size of a page, and the salt of the frames that are in use."""
_FRAME = struct.Struct(">I4x8s8x")
"""A page's number, and a salt."""
_IN_WAL_MODE = 2


def stamp(db: sa.Connection) -> int:
    found, new = db.exec_driver_sql("PRAGMA user_version").scalar(), secrets.randbits(31)
    db.exec_driver_sql(f"PRAGMA application_id = {found}")
    db.exec_driver_sql(f"PRAGMA user_version = {new}")
    return new


def stamp_of(database: BinaryIO) -> int | None:
    """The file's own, as of its last checkpoint. None if it is not in WAL mode, like a backup."""
    database.seek(0)
    mode, own, _ = _HEADER.unpack(database.read(_HEADER.size).ljust(_HEADER.size))
    return int(own) if mode == _IN_WAL_MODE else None


def stamps_beside(database: Path) -> set[int]:
    """Each stamp that a database can have, for its `-wal` file to fit it."""
    stamps = set()
    try:
        with Path(f"{database}-wal").open("rb") as wal:
            size, salt = _WAL_HEADER.unpack(wal.read(_WAL_HEADER.size))
            while (frame := _FRAME.unpack(wal.read(_FRAME.size)))[1] == salt:
                page = wal.read(size)
                if frame[0] == 1:
                    stamps |= set(_HEADER.unpack_from(page)[1:])
    except (FileNotFoundError, struct.error):  # There are no more frames.
        pass
    return stamps


def _is_in_use(database: Path) -> bool:
    return (wal := Path(f"{database}-wal")).is_file() and wal.stat().st_size > 0


def accounts_for(database: Path, own: int) -> bool:
    """A `-wal` file with no stamp was checkpointed and begun again, and has no commit yet."""
    fitting = stamps_beside(database)
    return own in fitting if fitting else _is_in_use(database)


def _is_stale(database: Path) -> bool:
    if not (database.is_file() and _is_in_use(database)):
        return False
    with database.open("rb") as file:
        own = stamp_of(file)
    return own is None or not accounts_for(database, own)


def set_aside_if_stale(database: Path, has_lock: bool = False) -> None:
    """Call it before this process connects: closing a file drops every lock that it has on it."""
    if not _is_stale(database):
        return
    if not has_lock:
        try:
            lock = lock_folder(database.parent)
        except StorageError:
            if _is_stale(database):  # The first look may have caught a server in a checkpoint.
                raise StorageError(f"Cannot open {database}: {OVERWRITTEN}") from None
            return
        with closing(lock):
            set_aside_if_stale(database, has_lock=True)
        return
    Path(f"{database}-shm").unlink(missing_ok=True)
    aside = Path(f"{database}-wal").replace(f"{database}-wal.stale")
    logging.getLogger(__name__).warning(
        "%s was replaced. The old one’s last taps do not fit it, and are now in %s.",
        database.name,
        aside.name,
    )
