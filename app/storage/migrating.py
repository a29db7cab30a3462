"""Bringing the database up to date. Importing Alembic is slow, so only a migration does it."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from app.storage.backup import back_up
from app.storage.errors import StorageError, cause_of


def revision_of(db: sqlite3.Connection, file: Path) -> str | None:
    """None for a file with nothing in it yet."""
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if not tables:
        return None
    ours = {"alembic_version", "games", "journal"} <= tables
    if not ours or not (row := db.execute("SELECT version_num FROM alembic_version").fetchone()):
        raise StorageError(f"{file} is some other program’s database. Use another --data folder.")
    return str(row[0])


def revisions(migrations: Path) -> list[str]:
    """Oldest first. A migration's file is named for its revision, as in `0001_games.py`."""
    return sorted(file.stem.partition("_")[0] for file in migrations.glob("versions/*.py"))


def migrate(engine: sa.Engine, file: Path, found: str | None, migrations: Path) -> None:
    """In one transaction, after a backup."""
    from alembic import command
    from alembic.config import Config

    if found:
        back_up(file, file.with_name(f"{file.name}.revision-{found}.backup"))
    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    unchanged = f"Cannot bring {file} up to date, so it is unchanged"
    try:
        with engine.begin() as connection:
            # A batch migration rebuilds a table, which foreign keys would take for a deletion.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise StorageError(f"{unchanged}: that would lose data.")
        _let_it_shrink(file)
    except StorageError:
        raise
    except (sa.exc.DBAPIError, sqlite3.Error) as error:
        raise StorageError(f"{unchanged}: {cause_of(error, file)}") from error
    except Exception as error:
        cause = f"the migration failed with {type(error).__name__}. Use the Starboard that made it."
        raise StorageError(f"{unchanged}: {cause}") from error
    finally:
        engine.dispose()  # That connection has foreign keys off.


def _let_it_shrink(file: Path) -> None:
    """So that deleting a game gives its space back. With no room for this, it is reused."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(file, isolation_level=None)) as db:
        if not db.execute("PRAGMA auto_vacuum").fetchone()[0]:
            db.executescript("PRAGMA auto_vacuum = FULL; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
