"""Opening the SQLite file, bringing it up to date, and transactions on it."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import cast

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.dialects import sqlite

from app.resources import MIGRATIONS

FILE_NAME = "starboard.sqlite3"
SECONDS_TO_WAIT_FOR_A_LOCK = 3


class StorageError(Exception):
    """The database could not be read or written. The message says why, in a sentence."""


class Prepared:
    """A statement of every tap. SQLAlchemy takes longer to pass one on than SQLite to run it."""

    def __init__(self, statement: sa.ClauseElement) -> None:
        self._sql = str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))

    def run(self, db: sa.Connection, rows: Iterable[Mapping[str, object]]) -> None:
        _driver(db).executemany(self._sql, rows)

    def finds(self, db: sa.Connection, **values: object) -> bool:
        return bool(_driver(db).execute(self._sql, values).fetchall())


def _driver(db: sa.Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, db.connection.driver_connection)


class Database:
    def __init__(self, folder: Path, migrations: Path = MIGRATIONS) -> None:
        self.path = folder / FILE_NAME
        self._writing = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # It holds every game's tokens.
        except OSError as error:
            raise StorageError(f"Cannot keep games in {folder}: {error.strerror}.") from error
        self._engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(self.path)),
            connect_args={"timeout": SECONDS_TO_WAIT_FOR_A_LOCK},
            max_overflow=-1,
            pool_use_lifo=True,  # A connection's cache is lost whenever another one writes.
            hide_parameters=True,
        )
        sa.event.listen(self._engine, "connect", _configure)
        try:
            self._migrate(migrations)
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            raise StorageError(f"Cannot open {self.path}: {_cause(error)}.") from error
        finally:
            self.close()  # The migration's connection has foreign keys off.

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            raise StorageError(f"The saved games cannot be read: {_cause(error)}.") from error

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """All or nothing, and on the disk by the time that the block ends."""
        try:
            # Queueing on a lock of our own is quicker than SQLite's sleeping and retrying.
            with self._writing, self._engine.begin() as connection:
                _driver(connection).execute("BEGIN IMMEDIATE")
                yield connection
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            raise StorageError(f"That was not saved: {_cause(error)}.") from error

    def _migrate(self, migrations: Path) -> None:
        config = Config()
        config.set_main_option("script_location", str(migrations).replace("%", "%%"))
        scripts = ScriptDirectory.from_config(config)
        with self._engine.begin() as connection:
            found = MigrationContext.configure(connection).get_current_revision()
            if found == scripts.get_current_head():
                return
            if found and found not in {script.revision for script in scripts.walk_revisions()}:
                raise StorageError(f"{self.path} is from a newer Starboard. Update this one.")
            if found:
                self._back_up(self.path.with_name(f"{FILE_NAME}.revision-{found}.backup"))
            # A batch migration rebuilds a table, which foreign keys would take for a deletion.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise StorageError(f"Updating {self.path} would lose data, so it is unchanged.")

    def _back_up(self, copy: Path) -> None:
        copy.touch(mode=0o600)
        with closing(sqlite3.connect(self.path)) as old, closing(sqlite3.connect(copy)) as new:
            old.backup(new)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # Transactions begin only where we say.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", error))
