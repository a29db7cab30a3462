"""Putting a backup in the database's place."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from app.resources import MIGRATIONS
from app.storage import wal
from app.storage.backup import back_up, before_restore_path, is_sound
from app.storage.errors import DAMAGED, StorageError, cause_of
from app.storage.folder_lock import lock_folder
from app.storage.migrating import revision_of, revisions


def restore(backup: Path, database: Path) -> tuple[int, Path | None]:
    """Gives how many games the backup holds, and where the database that it replaced now is."""
    incoming = database.with_name(f"{database.name}.restoring")
    try:
        _check(backup, database)
        database.parent.mkdir(parents=True, exist_ok=True)
        advice = "Stop it first, then restore the backup."
        with closing(lock_folder(database.parent, advice)):
            try:
                games = back_up(backup, incoming)
                kept = _keep(database) if database.exists() else None
                for ending in ("-wal", "-shm", "-journal"):
                    Path(f"{database}{ending}").unlink(missing_ok=True)
                incoming.replace(database)
            finally:
                incoming.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot restore {backup}: {cause_of(error, database)}") from error
    return games, kept


def _check(backup: Path, database: Path) -> None:
    refused = f"Cannot restore {backup}"
    if not backup.is_file():
        raise StorageError(f"{refused}: there is no such file.")
    if database.exists() and backup.samefile(database):
        raise StorageError(f"{refused}: that is the database itself.")
    with backup.open("rb") as file:
        if file.read(15) != b"SQLite format 3":
            advice = "A game’s archive is taken in with `starboard import`."
            raise StorageError(f"{refused}: it is no backup. {advice}")
    try:
        with closing(sqlite3.connect(backup)) as db:
            sound, revision = is_sound(db), revision_of(db, backup)
    except StorageError:
        sound, revision = True, None
    except sqlite3.Error as error:
        if (cause := cause_of(error, backup)) != DAMAGED:
            raise StorageError(f"{refused}: {cause}") from error
        sound, revision = False, None
    if not sound:
        raise StorageError(f"{refused}: it is damaged. Try another backup.")
    if revision is None:
        raise StorageError(f"{refused}: it is not a backup of Starboard’s.")
    if revision not in revisions(MIGRATIONS):
        raise StorageError(f"{refused}: it is from a newer Starboard. Update this one.")


def _keep(database: Path) -> Path:
    """So that a restore can be taken back. A database too damaged to back up is kept as it is."""
    wal.set_aside_if_stale(database, has_lock=True)
    kept = before_restore_path(database)
    try:
        back_up(database, kept)
    except StorageError:
        with ExitStack() as on_failure:  # Half a copy would be trusted, and fill the disk.
            for ending in (each for each in ("", "-wal") if Path(f"{database}{each}").exists()):
                on_failure.callback(Path(f"{kept}{ending}").unlink, missing_ok=True)
                shutil.copy(f"{database}{ending}", f"{kept}{ending}")
            on_failure.pop_all()
    return kept
