"""Copying the database while a server may be writing to it, and the copies that it keeps."""

import os
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from app.storage.errors import DAMAGED, FULL, StorageError, cause_of
from app.storage.reserve import RESERVE_BYTES, free_bytes

BACKUPS = "backups"
DAYS_KEPT = 5
_DAILY = "daily-????-??-??.sqlite3"
_CHANGING = threading.Lock()
"""Or a backup that began before a game was erased could bring it back."""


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
            games: int = old.execute("SELECT count(DISTINCT game) FROM links").fetchone()[0]
        except sqlite3.Error as error:
            raise StorageError(f"Cannot open {database}: {cause_of(error, database)}") from error
        new.execute("PRAGMA fullfsync = ON")
        old.backup(new)
        new.execute("PRAGMA journal_mode = DELETE")  # So that it stays one file.
        if not is_sound(new):
            raise StorageError(f"Cannot back {database} up: {DAMAGED}")
    return games


def daily_path(database: Path, at: float) -> Path:
    return database.parent / BACKUPS / time.strftime("daily-%Y-%m-%d.sqlite3", time.localtime(at))


def before_restore_path(database: Path) -> Path:
    """A new name, for a copy that stays until somebody deletes it."""
    (folder := database.with_name(BACKUPS)).mkdir(exist_ok=True)
    while (kept := folder / time.strftime("before-restore-%Y-%m-%d-%H%M%S.sqlite3")).exists():
        time.sleep(0.1)
    return kept


def _has_lost_games(database: Path, copy: Path) -> bool:
    """A deleted game leaves the backups first, so only replacing the database loses one."""
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(database)) as now,
        closing(sqlite3.connect(copy)) as then,
    ):
        had = set(then.execute("SELECT game FROM links"))
        return not had <= set(now.execute("SELECT id FROM games"))
    return False


def back_up_daily(database: Path, copy: Path) -> None:
    """Its time is when it began, so that any later play shows as newer."""
    with _CHANGING:
        copy.parent.mkdir(exist_ok=True)
        for cut_short in copy.parent.glob(f"{_DAILY}.partial*"):
            cut_short.unlink()
        if free_bytes(copy.parent) < database.stat().st_size + 2 * RESERVE_BYTES:
            raise StorageError(f"Cannot back {database} up to {copy}: {FULL}")
        if copy.exists() and _has_lost_games(database, copy):
            copy.replace(before_restore_path(database))
        began = time.time()
        back_up(database, copy)
        os.utime(copy, (began, began))
        others = sorted(set(copy.parent.glob(_DAILY)) - {copy}, reverse=True)
        for old in others[DAYS_KEPT - 1 :]:
            old.unlink()


def erase_from_backups(database: Path, game_id: str) -> None:
    """Only from those that Starboard took by itself. One that fails does not stop the rest."""
    folder, faults = database.parent, []
    with _CHANGING:
        for copy in (
            *folder.glob(f"{BACKUPS}/{_DAILY}"),
            *folder.glob(f"{BACKUPS}/before-restore-*.sqlite3"),
            *folder.glob(f"{database.name}.revision-*.backup"),
            *folder.glob(f"{BACKUPS}/{_DAILY}.partial"),
            *folder.glob(f"{database.name}-wal.stale"),
        ):
            try:
                if copy.suffix in (".partial", ".stale"):
                    copy.unlink()
                else:
                    _erase_from(copy, game_id)
            except (OSError, sqlite3.Error) as error:
                cause = cause_of(error, copy)
                cause = "it is damaged. Delete it, or move it." if cause == DAMAGED else cause
                faults.append(f"Cannot erase it from {copy}: {cause}")
    if faults:
        raise StorageError(faults[0])


def _erase_from(copy: Path, game_id: str) -> None:
    """The copy may be of any revision, so this asks it for its tables."""
    taken = copy.stat().st_mtime
    with closing(sqlite3.connect(copy)) as db:
        if not db.execute("SELECT 1 FROM games WHERE id = ?", [game_id]).fetchall():
            return
        db.execute("PRAGMA secure_delete = ON")
        tables = db.execute(
            "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name = 'game'"
        ).fetchall()
        with db:
            its_links = "SELECT id FROM links WHERE game = ?"
            db.execute(f"DELETE FROM holders WHERE link IN ({its_links})", [game_id])
            for (table,) in tables:
                db.execute(f'DELETE FROM "{table}" WHERE game = ?', [game_id])
            db.execute("DELETE FROM games WHERE id = ?", [game_id])
        with suppress(sqlite3.OperationalError):  # With no room, the rows are only overwritten.
            db.execute("VACUUM")
    os.utime(copy, (taken, taken))
