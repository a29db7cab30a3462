"""What a newer Python, an older SQLite and macOS each ask of the way that SQLite is used."""

import re
import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from app.games.store import GameStore
from app.settings import Settings
from app.storage.backup import back_up
from app.storage.database import Database
from app.web.application import create_app
from tests.support.api_game import ApiGame

AFTER_SQLITE_3_34 = re.compile(r"\b(RETURNING|DROP COLUMN|MATERIALIZED|(RIGHT|FULL) JOIN)\b|->>")


@pytest.fixture
def statements(monkeypatch):
    """All that is run on each file. As on Python 3.15, only the file can be given by position."""
    connect, by_file = sqlite3.connect, {}

    def traced(file, **options):
        connection = connect(file, **options)
        connection.set_trace_callback(by_file.setdefault(file, []).append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 34, 0))  # SQLAlchemy reads it.
    return by_file


def test_a_game_is_made_and_played_with_what_python_3_15_and_sqlite_3_34_have(statements, tmp_path):
    with closing(Database(tmp_path, serving=True)) as database:
        game = ApiGame(TestClient(create_app(GameStore(database), Settings(host="127.0.0.1"))))
        assert game.do("initiative")["version"] == 1
    run = statements[database.path]
    assert any(each.startswith("INSERT INTO links") for each in run)
    assert [each for each in run if AFTER_SQLITE_3_34.search(each)] == []


def test_macos_is_told_to_flush_the_drive_for_a_commit_and_for_a_backup(statements, tmp_path):
    with closing(Database(tmp_path / "data")) as database, database.writing() as db:
        assert db.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    statements.clear()
    back_up(database.path, tmp_path / "copy.sqlite3")
    (copying,) = (run for file, run in statements.items() if file != database.path)
    assert copying[0] == "PRAGMA fullfsync = ON"
