"""Each fault stops the server with one plain message, harms nothing, and can be put right."""

import socket
import sqlite3
from contextlib import closing, contextmanager

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.games.store import GameStore
from app.storage import database as storage
from app.storage.database import Database
from tests.faults import locked, read_only, scribble_on
from tests.support.api_game import ApiGame
from tests.support.random_play import Sitting


def starboard(*words, folder):
    return CliRunner().invoke(cli, [*map(str, words), "--data", str(folder)])


def refusal(*words, folder):
    result = starboard(*words, folder=folder)
    assert isinstance(result.exception, SystemExit), result.exception
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr


def refusal_to_serve(folder):
    """Its port is taken, so that a fault which went unnoticed cannot leave a server running."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        return refusal("serve", "--host", "127.0.0.1", "--port", port, folder=folder)


@contextmanager
def restored(path):
    before = path.read_bytes()
    yield
    path.write_bytes(before)


@contextmanager
def after(path, statement):
    with restored(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.executescript(f"PRAGMA journal_mode = DELETE; {statement}")
        yield


@contextmanager
def scribbled(path):
    with restored(path):
        scribble_on(path, "entries")
        yield


@contextmanager
def cut_short(path):
    with restored(path):
        path.write_bytes(path.read_bytes()[:20_000])
        yield


FAULTS = {
    "read-only folder": (lambda path: read_only(path.parent), "read-only. Make it writable"),
    "read-only file": (read_only, "read-only. Make it writable"),
    "locked": (locked, "another program has locked the database"),
    "scribbled on": (scribbled, "damaged. Keep a copy"),
    "cut short": (cut_short, "damaged. Keep a copy"),
    "newer": (
        lambda path: after(path, "UPDATE alembic_version SET version_num = '9999'"),
        "from a newer Starboard",
    ),
    "not ours": (lambda path: after(path, "DROP TABLE alembic_version"), "other program’s"),
    "second server": (
        lambda path: closing(Database(path.parent, serving=True)),
        "Another Starboard is already serving",
    ),
}


@pytest.fixture
def saved(store, database):
    game = Sitting(store).do("initiative").game
    database.close()
    return game


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_at_start(saved, database, monkeypatch, fault):
    monkeypatch.setattr(storage, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)
    inflict, words = FAULTS[fault]
    with inflict(database.path):
        before = database.path.read_bytes()
        assert words in refusal_to_serve(database.path.parent)
        assert database.path.read_bytes() == before
    with closing(Database(database.path.parent, serving=True)) as again:
        assert GameStore(again).open(saved.id) == saved


def test_a_port_in_use_leaves_the_folder_free(tmp_path):
    assert "another program is using that port" in refusal_to_serve(tmp_path)
    Database(tmp_path, serving=True).close()


def test_a_new_folder_that_cannot_be_made(tmp_path):
    with read_only(tmp_path):
        assert "read-only" in refusal_to_serve(tmp_path / "new")


def test_a_game_can_be_saved_from_a_damaged_database_but_no_backup_hides_it(
    saved, database, tmp_path
):
    folder, archive = database.path.parent, tmp_path / "game.json"
    scribble_on(database.path, "papers")
    assert "damaged" in refusal("backup", tmp_path / "copy", folder=folder)
    assert not list(tmp_path.glob("copy*"))
    assert starboard("export", saved.id, "--output", archive, folder=folder).exit_code == 0
    assert "at version 1" in starboard("import", archive, folder=tmp_path / "new").stdout


def test_a_backup_says_which_side_is_at_fault(saved, database, tmp_path):
    folder, stick = database.path.parent, tmp_path / "stick"
    stick.mkdir()
    for guarded, opening in ((folder, "Cannot open"), (stick, "Cannot back")):
        with read_only(guarded):
            said = refusal("backup", stick, folder=folder)
        assert (opening in said, "read-only" in said, list(stick.iterdir())) == (True, True, [])


@pytest.mark.parametrize("words", [["games"], ["recover"], ["export", "any"]])
def test_the_other_commands_name_damage_too(saved, database, words):
    scribble_on(database.path, "games")
    assert "damaged" in refusal(*words, folder=database.path.parent)


def test_a_running_server_shuts_out_a_second_but_not_the_other_commands(server, tmp_path):
    game, folder = ApiGame(server.client), server.database.path.parent
    assert "Another Starboard is already serving" in refusal_to_serve(folder)
    archive = tmp_path / "game.json"
    for words in (
        ["backup", tmp_path],
        ["games"],
        ["recover"],
        ["export", game.made["id"], "--output", archive],
        ["import", archive],
    ):
        assert (result := starboard(*words, folder=folder)).exit_code == 0, result.stderr
    assert server.client.get(f"/join/{result.stdout.split('/')[-1].strip()}").status_code == 303
    assert game.do("initiative")["version"] == 1
