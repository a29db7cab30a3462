"""Opening the SQLite file, and transactions on it."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

import sqlalchemy as sa

from app.resources import MIGRATIONS
from app.storage import errors, reserve, wal
from app.storage.backup import is_sound
from app.storage.errors import NotSaved, cause_of, is_trouble
from app.storage.errors import StorageError as StorageError
from app.storage.folder_lock import lock_folder
from app.storage.migrating import migrate, revision_of, revisions

FILE_NAME = "starboard.sqlite3"
SECONDS_TO_WAIT_FOR_A_LOCK = 3.0
MOST_BYTES_CHECKED_AT_START = 200_000_000
MOST_BYTES_REWRITTEN = 30_000_000
PRAGMAS = (
    "fullfsync = ON",  # Without it, macOS leaves a commit in the drive's cache.
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
)


class Database:
    def __init__(self, folder: Path, migrations: Path = MIGRATIONS, serving: bool = False) -> None:
        """A server has the folder to itself, and starts only on a file that it can play on."""
        self.path = folder / FILE_NAME
        self.rewrite_due = folder / "starboard.rewrite-due"
        self.stopping = False
        """The server is, so whatever takes many transactions should give up."""
        self._writing = threading.Lock()
        self._locked_out_until = 0.0
        self._header: BinaryIO | None = None
        """A server's own handle on the file. Closing one would drop SQLite's locks, so it stays."""
        self._reading_header = threading.Lock()
        self._stamps: tuple[int | None, int | None] = None, None
        """The last that was seen in the file, and the last that was written."""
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
                    held.enter_context(room := ExitStack())
                    room.enter_context(reserve.released(folder))
                wal.set_aside_if_stale(self.path, has_lock=serving)
                held.callback(self._engine.dispose)
                self._open(migrations, serving)
                if serving:
                    self._watch(held)
                    room.close()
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
        self._held.close()
        self._engine.dispose()

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        if self._header and self._stamp() is None:
            raise StorageError(f"The saved games cannot be read: {errors.OVERWRITTEN}")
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
                if self._is_overwritten():
                    raise NotSaved(errors.OVERWRITTEN)
                self._stamps = self._stamps[0], wal.stamp(connection)
                yield connection
        except Exception as error:
            if not is_trouble(error):
                raise
            raise NotSaved(self._met(error)) from error

    def check_in_place(self) -> None:
        with self._writing:
            if self._has_moved() or self._is_overwritten():
                cause = errors.MOVED if self._has_moved() else errors.OVERWRITTEN
                raise StorageError(f"The saved games cannot be read: {cause}")

    def checkpoint(self) -> None:
        """Copies what it can of the `-wal` file into the database, and makes nobody wait."""
        self.check_in_place()
        try:
            with closing(self._connect()) as db:
                db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        except sqlite3.Error as error:
            raise NotSaved(self._met(error)) from error

    def scrub(self, may_take_long: bool = False) -> None:
        """Leaves no deleted row in the `-wal` file, nor any scrap of one in the gaps of a page.

        The scraps go only by rewriting the database. While that has to wait, `rewrite_due` exists.
        """
        self.check_in_place()
        deadline = time.monotonic() + SECONDS_TO_WAIT_FOR_A_LOCK
        try:
            with closing(self._connect()) as db:
                with suppress(OSError):
                    self.rewrite_due.touch()
                has_room = 3 * self.size < reserve.free_bytes(self.path.parent)
                if has_room and (may_take_long or self.size <= MOST_BYTES_REWRITTEN):
                    with self._writing, suppress(sqlite3.OperationalError):
                        db.execute("VACUUM")
                        self.rewrite_due.unlink(missing_ok=True)
                db.execute("PRAGMA busy_timeout = 20")  # Taps wait while this waits for readers.
                while self._truncate_wal(db):
                    if time.monotonic() > deadline:
                        raise StorageError(f"Cannot empty {self.path}-wal: {errors.LOCKED}")
                    time.sleep(0.05)
        except sqlite3.Error as error:
            raise StorageError(f"Cannot empty {self.path}-wal: {self._met(error)}") from error

    def _truncate_wal(self, db: sqlite3.Connection) -> bool:
        """Whether it was too busy to."""
        with self._writing:
            busy = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            if self._header:
                self._stamps = self._stamp(), self._stamps[1]
        return bool(busy)

    def _watch(self, held: ExitStack) -> None:
        """The last connection to close copies the `-wal` file in, unless it is read-only."""
        self._header = held.enter_context(self.path.open("rb", buffering=0))
        with self._engine.connect() as db:
            db.exec_driver_sql("PRAGMA user_version").scalar()
        self._stamps = self._stamp(), None
        uri = f"{self.path.resolve().as_uri()}?mode=ro"
        read_only = sqlite3.connect(uri, uri=True, check_same_thread=False)
        read_only.execute("PRAGMA user_version").fetchall()

        @held.callback
        def close_connections() -> None:
            if self._is_overwritten():
                self._engine.dispose()
            read_only.close()
            self._engine.dispose()

    def _stamp(self) -> int | None:
        with self._reading_header:
            if not self._header or self._header.closed:
                raise StorageError("Starboard has stopped.")
            return wal.stamp_of(self._header)

    def _is_overwritten(self) -> bool:
        """The file's stamp changes at each checkpoint, but only to one from the `-wal` file."""
        if not self._header:
            return False
        if (stamp := self._stamp()) is None:
            return True
        if stamp not in self._stamps and not wal.accounts_for(self.path, stamp):
            # Another process may have made a checkpoint between those two looks.
            return self._stamp() == stamp or self._is_overwritten()
        self._stamps = stamp, self._stamps[1]
        return False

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
        if self._is_overwritten():
            return errors.OVERWRITTEN
        cause = cause_of(error, self.path)
        if cause in (errors.READ_ONLY, errors.DAMAGED):
            self._engine.dispose()
        return cause
