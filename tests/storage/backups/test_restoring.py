"""Putting a copy back, by hand or with `starboard restore`."""

import errno
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.games.store import GameStore
from app.storage import upkeep, wal
from app.storage.backup import back_up
from app.storage.database import FILE_NAME, Database, StorageError
from tests.faults import dump, scribble_on
from tests.faults.test_at_start import refusal, starboard
from tests.storage.backups.copies import noted, version_in
from tests.support.random_play import Sitting


def after_a_crash(database, folder):
    folder.mkdir()
    for ending in ("", "-wal", "-shm"):
        shutil.copy(f"{database.path}{ending}", folder)
    return folder


def by_backup(database, copy):
    back_up(database.path, copy)


def by_hand(database, copy):
    database.checkpoint()
    shutil.copy(database.path, copy)


@pytest.fixture(params=[by_backup, by_hand])
def played_on(request, store, database, tmp_path):
    """A copy at version 3, and the game at version 23, with its last taps in the `-wal` file."""
    sitting = noted(Sitting(store), 3)
    request.param(database, copy := tmp_path / "copy.sqlite3")
    noted(sitting, 10)
    database.checkpoint()
    return noted(sitting, 10), copy


def test_a_copy_put_over_the_database_after_a_crash_works(played_on, database, tmp_path):
    sitting, copy = played_on
    assert version_in(after_a_crash(database, tmp_path / "untouched"), sitting) == 23
    folder = after_a_crash(database, tmp_path / "crashed")
    shutil.copy(copy, folder / FILE_NAME)
    assert version_in(folder, sitting) == 3
    assert dump(folder / FILE_NAME) == dump(copy)


def test_a_copy_put_over_a_running_server_stops_the_next_tap_and_is_unharmed(played_on, database):
    sitting, copy = played_on
    shutil.copyfile(copy, database.path)
    with pytest.raises(StorageError, match="copied over the database"):
        noted(sitting, 1)
    for words in (["games"], ["backup", copy.parent]):
        assert "copied over the database" in refusal(*words, folder=database.path.parent)
    with pytest.raises(StorageError, match="copied over the database"):
        upkeep.back_up_the_day(database)
    database.close()
    assert database.path.read_bytes() == copy.read_bytes()
    assert version_in(database.path.parent, sitting) == 3


def test_another_process_may_write_and_checkpoint_beside_a_server(store, database):
    sitting = noted(Sitting(store), 1)
    with closing(Database(database.path.parent)) as beside:
        for _ in range(3):
            Sitting(GameStore(beside))
            beside.checkpoint()
        noted(sitting, 1)
        Sitting(GameStore(beside))
    database.scrub()
    assert noted(sitting, 1).game.version == 3
    database.close()
    assert not database.path.with_name(f"{FILE_NAME}-wal").exists()


def test_restore_waits_for_the_server_to_stop_and_can_be_taken_back(played_on, database, tmp_path):
    sitting, copy = played_on
    assert "Stop it first" in refusal("restore", copy, folder=database.path.parent)
    folder = after_a_crash(database, tmp_path / "crashed")
    said = starboard("restore", copy, folder=folder).stdout
    assert (said.startswith("Restored 1 game"), version_in(folder, sitting)) == (True, 3)
    (kept,) = folder.glob("backups/before-restore-*")
    assert starboard("restore", kept, folder=tmp_path / "new").exit_code == 0
    assert version_in(tmp_path / "new", sitting) == 23


def test_restore_refuses_a_bad_file_and_replaces_a_damaged_database(store, database, tmp_path):
    sitting, folder = noted(Sitting(store), 1), database.path.parent
    database.close()
    for name in ("good", "damaged", "newer"):
        back_up(database.path, tmp_path / name)
    scribble_on(tmp_path / "damaged", "lines")
    (tmp_path / "archive").write_text('{"kind": "starboard-archive"}')
    for name, statement in (
        ("newer", "UPDATE alembic_version SET version_num = '9999'"),
        ("foreign", "CREATE TABLE recipes (name)"),
    ):
        with closing(sqlite3.connect(tmp_path / name, isolation_level=None)) as db:
            db.execute(statement)
    scribble_on(database.path, "games")
    before = database.path.read_bytes()
    for name, cause in (
        ("missing", "no such file"),
        ("damaged", "Try another backup"),
        ("newer", "from a newer Starboard"),
        ("foreign", "not a backup of Starboard’s"),
        ("archive", "starboard import"),
        (database.path, "the database itself"),
    ):
        assert cause in refusal("restore", tmp_path / name, folder=folder)
    assert database.path.read_bytes() == before
    assert starboard("restore", tmp_path / "good", folder=folder).exit_code == 0
    (kept,) = folder.glob("backups/*")
    assert (version_in(folder, sitting), kept.read_bytes()) == (1, before)


def test_a_process_that_dies_as_it_restarts_the_wal_file_does_not_stop_a_server(store, database):
    sitting = noted(Sitting(store), 1)
    with closing(Database(database.path.parent)) as beside:
        Sitting(GameStore(beside))
        beside.checkpoint()
    with closing(sqlite3.connect(database.path, isolation_level=None)) as dying:
        dying.executescript("PRAGMA cache_size = 2; BEGIN; CREATE TABLE spilled (bytes)")
        dying.execute("INSERT INTO spilled VALUES (zeroblob(20000))")
    assert not wal.stamps_beside(database.path)
    assert noted(sitting, 1).game.version == 2


def test_a_restore_that_cannot_keep_the_database_leaves_no_half_of_it(
    played_on, database, tmp_path, monkeypatch
):
    def fills_the_disk(_, to):
        Path(to).write_bytes(b"SQLite")
        raise OSError(errno.ENOSPC, "No space left on device")

    folder = after_a_crash(database, tmp_path / "crashed")
    (folder / FILE_NAME).write_bytes(b"Damaged")
    monkeypatch.setattr(shutil, "copy", fills_the_disk)
    assert "the disk is full" in refusal("restore", played_on[1], folder=folder)
    assert not list(folder.glob("backups/*"))
