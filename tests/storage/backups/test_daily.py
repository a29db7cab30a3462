"""The daily backups."""

import time
from contextlib import closing

import pytest

from app.games.store import GameStore
from app.storage import upkeep
from app.storage.database import FILE_NAME, Database
from tests.faults import dump
from tests.faults.test_at_start import starboard
from tests.storage.backups.copies import noted, version_in
from tests.support.random_play import Sitting

DAY = 86_400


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
