"""Daily backups, `starboard restore`, copying a file over the database, and deleting for good."""

import errno
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from app.games.store import GameStore
from app.storage import backup, games, unlisted, upkeep, wal
from app.storage.backup import back_up
from app.storage.database import FILE_NAME, Database, StorageError
from tests.faults import dump, scribble_on
from tests.faults.test_at_start import refusal, starboard
from tests.support.random_play import Sitting

DAY = 86_400


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "data", serving=True)) as database:
        yield database


def noted(sitting, times, text="A long note. " * 100):
    for _ in range(times):
        sitting.do("note", text=text, private=True)
    return sitting


def version_in(folder, sitting):
    """As a server finds it, which reads every page first."""
    with closing(Database(folder, serving=True)) as database:
        return GameStore(database).open(sitting.id).version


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


def test_each_day_of_play_has_a_backup_and_the_last_five_are_kept(store, database, monkeypatch):
    now, folder = time.mktime((2026, 3, 1, 12, 0, 0, 0, 0, -1)), database.path.parent / "backups"
    monkeypatch.setattr(time, "time", lambda: now)
    upkeep.back_up_the_day(database)
    assert not folder.exists()
    sitting = Sitting(store)
    for day in range(1, 11):
        if day not in (7, 9, 10):
            noted(sitting, 1)
        upkeep.back_up_the_day(database)
        now += DAY
    days = [f"daily-2026-03-0{day}.sqlite3" for day in (3, 4, 5, 6, 8)]
    assert sorted(each.name for each in folder.iterdir()) == days

    def versions_saved():
        upkeep.back_up_the_day(database, seconds_between=600)
        return sum('INTO "journal"' in row for row in dump(folder / "daily-2026-03-11.sqlite3"))

    noted(sitting, 1)
    assert versions_saved() == 9
    now += 300
    noted(sitting, 1)
    assert versions_saved() == 9
    now += 300
    assert versions_saved() == 10


def test_a_server_backs_up_by_itself_and_once_more_as_it_stops(store, database):
    sitting = noted(Sitting(store), 1)
    with upkeep.keeping_up(database):
        noted(sitting, 1)
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:  # On a busy machine it is still at work.
        if [dump(database.path)] == [
            dump(each) for each in sorted(database.path.parent.glob("backups/*.sqlite3"))[-1:]
        ]:
            return
    pytest.fail("No backup has the last tap.")


def holding(folder, words):
    return [
        each.name for each in folder.rglob("*") if each.is_file() and words in each.read_bytes()
    ]


@pytest.mark.parametrize("rewritten", [10**9, 0], ids=["small database", "large database"])
def test_deleting_for_good_leaves_no_trace_in_the_data_folder(
    store, database, monkeypatch, rewritten
):
    monkeypatch.setattr("app.storage.database.MOST_BYTES_REWRITTEN", rewritten)
    doomed, spared, folder = Sitting(store), Sitting(store), database.path.parent
    for _ in range(10):
        noted(doomed, 1, "The ambush is behind the moon.")
        noted(spared, 1, "The picnic is on the moon.")
    upkeep.back_up_the_day(database)
    back_up(database.path, folder / f"{FILE_NAME}.revision-0002.backup")
    back_up(database.path, folder / "backups/before-restore-2026-03-01-120000.sqlite3")
    assert len(holding(folder, b"ambush")) >= 4
    store.access.move(doomed.id, "bin")
    unlisted.erase(database, doomed.id)
    assert holding(folder, b"ambush") == holding(folder, doomed.link.token.encode()) == []
    assert [dump(each) for each in folder.glob("backups/*")] == [dump(database.path)] * 2
    assert len(holding(folder, b"picnic")) >= 4
    upkeep.rewrite_if_quiet(database)
    assert database.rewrite_due.exists() == (not rewritten)
    monkeypatch.setattr(upkeep, "SECONDS_OF_QUIET", 0)
    upkeep.rewrite_if_quiet(database)
    assert (database.rewrite_due.exists(), noted(spared, 1).game.version) == (False, 11)


def test_a_damaged_backup_is_named_and_does_not_keep_a_game_in_the_others(store, database):
    doomed, folder = noted(Sitting(store), 1, "The ambush."), database.path.parent
    upkeep.back_up_the_day(database)
    back_up(database.path, folder / f"{FILE_NAME}.revision-0002.backup")
    (folder / "backups/daily-2026-03-01.sqlite3").write_text("No database. " * 99)
    with pytest.raises(StorageError, match=r"daily-2026-03-01\.sqlite3: it is damaged"):
        unlisted.erase(database, doomed.id)
    assert holding(folder, b"ambush") == []


def test_a_deletion_that_was_cut_short_is_finished_later(store, database, monkeypatch):
    doomed = noted(Sitting(store), 1, "The ambush is behind the moon.")
    upkeep.back_up_the_day(database)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(backup, "erase_from_backups", interrupt)
        with pytest.raises(KeyboardInterrupt):
            unlisted.erase(database, doomed.id)
    with database.reading() as db:
        assert games.all_games(db) == []
    assert holding(database.path.parent, b"ambush")
    unlisted.finish_erasing(database)
    assert holding(database.path.parent, b"ambush") == []


def test_the_days_backup_is_kept_if_the_database_has_lost_one_of_its_games(tmp_path):
    def play():
        with closing(Database(tmp_path / "data", serving=True)) as database:
            sitting = noted(Sitting(GameStore(database)), 2)
            upkeep.back_up_the_day(database)
        return sitting

    lost = play()
    play()
    assert not list(tmp_path.glob("data/backups/before-restore-*"))
    (tmp_path / "data" / FILE_NAME).unlink()
    play()
    (kept,) = tmp_path.glob("data/backups/before-restore-*")
    assert starboard("restore", kept, folder=tmp_path / "new").exit_code == 0
    assert version_in(tmp_path / "new", lost) == 2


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
