"""Opening the SQLite file, and transactions on it."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

import sqlalchemy as sa

from app.resources import MIGRATIONS
from app.storage import errors
from app.storage.backup import is_sound
from app.storage.errors import NotSaved, cause_of, is_trouble
from app.storage.errors import StorageError as StorageError
from app.storage.folder_lock import lock_folder
from app.storage.migrating import migrate, revision_of, revisions

FILE_NAME = "starboard.sqlite3"
SECONDS_TO_WAIT_FOR_A_LOCK = 3.0
MOST_BYTES_CHECKED_AT_START = 200_000_000
PRAGMAS = (
    "fullfsync = ON",  # Without it, macOS leaves a commit in the drive's cache.
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
)


class Database:
    def __init__(self, folder: Path, migrations: Path = MIGRATIONS, serving: bool = False) -> None:
        """A server has the folder to itself, and starts only on a file that it can play on."""
        self.path = folder / FILE_NAME
        self._writing = threading.Lock()
        self._locked_out_until = 0.0
        self._engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(self.path)),
            creator=self._connect,
            max_overflow=-1,
            pool_use_lifo=True,  # A connection's cache is lost whenever another one writes.
            hide_parameters=True,
        )
        with ExitStack() as held:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                if serving:
                    held.enter_context(closing(lock_folder(folder)))
                held.callback(self._engine.dispose)
                self._open(migrations, serving)
            except FileExistsError as error:
                raise StorageError(f"Cannot keep games in {folder}: it is no folder.") from error
            except OSError as error:
                cause = cause_of(error, self.path)
                raise StorageError(f"Cannot keep games in {folder}: {cause}") from error
            except sqlite3.Error as error:
                cause = cause_of(error, self.path)
                raise StorageError(f"Cannot open {self.path}: {cause}") from error
            self._held = held.pop_all()

    def close(self) -> None:
        self._engine.dispose()
        self._held.close()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except Exception as error:
            if not is_trouble(error):
                raise
            raise StorageError(f"The saved games cannot be read: {self._met(error)}") from error

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """All or nothing, and on the disk by the time that the block ends."""
        try:
            # Queueing on a lock of our own is quicker than SQLite's sleeping and retrying.
            with self._writing, self._engine.begin() as connection:
                self._begin(connection)
                yield connection
        except Exception as error:
            if not is_trouble(error):
                raise
            raise NotSaved(self._met(error)) from error

    def _open(self, migrations: Path, serving: bool) -> None:
        if not self.path.exists():
            self.path.touch(mode=0o600)  # It holds every game's tokens.
        self._file = self.path.stat()
        if serving and not errors.is_writable(self.path):
            raise StorageError(f"Cannot keep games in {self.path.parent}: {errors.READ_ONLY}")
        known = revisions(migrations)
        # With none of our pragmas, so that a file which is refused is left as it was.
        with closing(sqlite3.connect(self.path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)) as db:
            if (found := revision_of(db, self.path)) not in (None, *known):
                raise StorageError(f"{self.path} is from a newer Starboard. Update this one.")
            if serving and self._file.st_size <= MOST_BYTES_CHECKED_AT_START and not is_sound(db):
                raise StorageError(f"Cannot open {self.path}: {errors.DAMAGED}")
            if serving:
                db.execute("BEGIN IMMEDIATE")
        if found != known[-1]:
            # An older server that is still running would not know the new tables.
            with nullcontext() if serving else closing(lock_folder(self.path.parent)):
                migrate(self._engine, self.path, found, migrations)
            self._file = self.path.stat()  # On FAT, a file's number changes once it has content.

    def _connect(self) -> sqlite3.Connection:
        if self._has_moved():  # Connecting would make an empty one in its place.
            raise StorageError(f"The saved games cannot be read: {errors.MOVED}")
        connection = sqlite3.connect(
            self.path,
            timeout=SECONDS_TO_WAIT_FOR_A_LOCK,
            isolation_level=None,  # Transactions begin only where we say.
            check_same_thread=False,
        )
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _begin(self, db: sa.Connection) -> None:
        if self._has_moved():  # SQLite would go on saving to a file that nobody will open again.
            raise NotSaved(errors.MOVED)
        if time.monotonic() >= self._locked_out_until:
            try:
                db.exec_driver_sql("BEGIN IMMEDIATE")
            except sa.exc.OperationalError:
                self._locked_out_until = time.monotonic() + 1
                raise
            return
        # These taps queued behind one that waited in vain. The eighth must not wait eight times.
        db.exec_driver_sql("PRAGMA busy_timeout = 0")
        try:
            db.exec_driver_sql("BEGIN IMMEDIATE")
        finally:
            db.exec_driver_sql(f"PRAGMA busy_timeout = {SECONDS_TO_WAIT_FOR_A_LOCK * 1000:.0f}")

    def _has_moved(self) -> bool:
        try:
            return not os.path.samestat(self.path.stat(), self._file)
        except OSError:
            return True

    def _met(self, error: Exception) -> str:
        """Gives the cause. A connection stays read-only, and keeps bad pages, after it clears."""
        cause = cause_of(error, self.path)
        if cause in (errors.READ_ONLY, errors.DAMAGED):
            self._engine.dispose()
        return cause
