"""Deleting a game for good, from the database and from its backups."""

import pytest

from app.storage import backup, games, unlisted, upkeep
from app.storage.backup import back_up
from app.storage.database import FILE_NAME, StorageError
from tests.faults import dump
from tests.storage.backups.copies import noted
from tests.support.random_play import Sitting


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
