"""A fault in mid-game refuses the tap in plain words, and play goes on once it has cleared."""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
import sqlalchemy as sa

from app.games.store import GameStore
from app.storage import database as storage
from app.storage.database import Database
from app.storage.errors import NotSaved
from tests.faults import dump, full_disk, locked, read_only, scribble_on
from tests.faults.killing import kill_repeatedly
from tests.support.api_game import ApiGame
from tests.support.game_page import outbox

LONG_NOTE = {"type": "note", "text": "This needs new pages in the file. " + "🚀" * 1900}


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(storage, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)


@contextmanager
def made_read_only(database):
    """A connection that is already open goes on writing, so this is what a new one meets."""
    database._engine.dispose()
    with read_only(database.path), database.reading() as db:
        db.exec_driver_sql("SELECT 1 FROM games").all()
    yield


@contextmanager
def scribbled(database):
    before = scribble_on(database.path, "lines")
    yield
    with database.path.open("r+b") as file:
        file.write(before)


@contextmanager
def moved(database):
    if os.name == "nt":
        pytest.skip("Windows does not move an open file")
    folder = database.path.parent
    elsewhere = folder.rename(folder.with_name("elsewhere"))
    yield
    assert not folder.exists()
    elsewhere.rename(folder)


FAULTS = {
    "full": (full_disk, "the disk is full. Free some space"),
    "locked": (lambda database: locked(database.path), "another program has locked"),
    "read-only": (made_read_only, "the folder, or a file in it, is read-only"),
    "damaged": (scribbled, "the database is damaged"),
    "moved": (moved, "the database has been moved"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_middle_of_a_game(client, database, caplog, fault):
    inflict, words = FAULTS[fault]
    game = ApiGame(client)
    view, before = game.do("initiative"), dump(database.path)
    with inflict(database):
        answer = game.send(LONG_NOTE, key="the tap")
    assert answer.status_code == 503
    assert answer.json()["detail"].startswith(f"That was not saved: {words}")
    assert words in caplog.text
    assert (game.view(), dump(database.path)) == (view, before)
    assert [game.send(LONG_NOTE, key="the tap").json()["version"] for _ in range(2)] == [2, 2]
    with closing(Database(database.path.parent)) as afresh:
        assert GameStore(afresh).open(game.made["id"]).version == 2


def test_the_referee_is_told_why_and_screens_go_on_showing_the_game(client, database):
    game = ApiGame(client)
    page = client.get(game.made["links"]["referee"]).url.path
    tap = {"json": outbox(command=LONG_NOTE)}
    with full_disk(database):
        assert "On the server, the disk is full." in client.post(f"{page}/taps", **tap).text
        assert "Roll initiative" in client.get(page).text
        assert (
            "the disk is full" in client.post("/games", data={"scenario": "ft-fleet-action"}).text
        )
        assert game.get("/archive").status_code == 200
    assert client.post(f"{page}/taps", **tap).status_code == 200
    assert "needs new pages" in client.get(page).text


def test_a_form_that_is_not_saved_keeps_what_was_typed(client, database):
    game = ApiGame(client)
    game.do("initiative")
    page = client.get(game.made["links"]["referee"]).url.path
    ships = "Ship,TN,Armor,HP\nMy own words,7,5,3"
    forms = {
        f"{page}/log?line=1_0": ({"text": "My own words"}, "My own words"),
        f"/past/{game.made['id']}": ({"do": "rename", "name": "My own words"}, "My own words"),
        "/fight": ({"rules": "ratio", "attackers": 37, "defenders": 2}, 'value="37"'),
        "/shipyard/fleet-file": ({"understood": ships}, "My own words"),
        f"{page}/fleet-file": ({"understood": ships, "do": "add", "ship": 0}, "My own words"),
    }
    with locked(database.path):
        for url, (form, typed) in forms.items():
            answer = client.post(url, data=form)
            told = answer.status_code, "locked the database" in answer.text, typed in answer.text
            assert told == (503, True, True), url


def test_an_upload_with_no_room_to_wait_in_says_so(client, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    answer = client.post("/archives", files={"file": ("game.json", b" " * 6_000_000)})
    assert (answer.status_code, "cannot take that in" in answer.text) == (503, True)


def test_taps_that_queue_behind_a_lock_do_not_each_wait_it_out(client, database):
    game, statements = ApiGame(client), []
    sa.event.listen(
        database._engine, "checkout", lambda c, *_: c.set_trace_callback(statements.append)
    )
    with locked(database.path), ThreadPoolExecutor(8) as pool:
        assert {each.status_code for each in pool.map(game.send, [LONG_NOTE] * 8)} == {503}
    assert statements.count("BEGIN IMMEDIATE") == 8
    assert statements.count("PRAGMA busy_timeout = 0") > 0
    assert game.do("initiative")["version"] == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE snapshots SET state = x'00ff' WHERE game = ?",
        "DELETE FROM snapshots WHERE game = ?",
        "UPDATE entries SET changes = '[[' WHERE game = ?",
        "UPDATE games SET room = '{' WHERE id = ?",
        "UPDATE links SET token = CAST(token || x'ff' AS TEXT) WHERE game = ?",
    ],
)
def test_damage_inside_one_game_is_named_and_spares_the_others(app, client, database, damage):
    hurt, spared = ApiGame(client), ApiGame(client)
    hurt.do("initiative")
    with database.writing() as db:
        db.exec_driver_sql(damage, (hurt.made["id"],))
    app.state.store = GameStore(database)
    answer = hurt.get()
    assert (answer.status_code, "the database is damaged" in answer.text) == (503, True)
    assert spared.do("initiative")["version"] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limit")
def test_a_real_server_whose_writes_are_refused_by_the_system(server):
    import resource

    game = ApiGame(server.client)
    view = game.do("initiative")
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        assert "has room" in game.send(LONG_NOTE, key="the tap").json()["detail"]
        assert game.view() == view
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    assert game.send(LONG_NOTE, key="the tap").json()["version"] == 2


def test_every_acknowledged_command_outlives_a_kill_and_none_is_there_twice(server):
    tally = kill_repeatedly(server, kills=2, seed=0)
    assert tally["acknowledged"] >= 4


def test_a_command_that_is_called_not_saved_is_not_there(client, store, monkeypatch):
    """Each of these also writes to the game's links, in a transaction of its own."""
    game = ApiGame(client)
    view = game.do("end_game", winners=[])

    def fail(game_id):
        raise NotSaved("the disk is full.")

    monkeypatch.setattr(store.access, "changing", fail)
    assert (game.send({"type": "undo"}).status_code, game.view()) == (503, view)
    view = (game := ApiGame(client)).view()
    answer = game.send({"type": "add_seat", "side": "union"})
    assert (answer.status_code, game.view()) == (503, view)
