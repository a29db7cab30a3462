"""An import or a branch is all or nothing, and holds neither the server's memory nor its lock."""

import json
import subprocess
import sys
import tracemalloc
from io import BytesIO
from random import Random

import pytest

from app.engine.core.refusals import Malformed
from app.games.archives import json_stream, rows, worker
from app.games.archives.importing import import_archive
from app.games.archives.reading import read_archive
from app.games.store import GameStore
from app.settings import Settings
from app.storage import games, reserve, unlisted, whole_games
from app.storage.database import StorageError
from app.web.application import create_app
from tests.faults import full_disk
from tests.games.review.club import Evening, words_of

KILLED_PART_WAY = """
import os, pathlib, sys
from app.games.archives import importing
from app.storage.database import Database
importing.give_links = lambda *_: os._exit(9)
importing.import_archive(Database(pathlib.Path(sys.argv[1])), open(sys.argv[2], "rb"))
"""


@pytest.fixture
def shared_app(store):
    return create_app(store, Settings(host="127.0.0.1"))


@pytest.fixture(autouse=True)
def _in_small_parts(monkeypatch):
    monkeypatch.setattr(rows, "BYTES_IN_A_BATCH", 3000)
    monkeypatch.setattr(whole_games, "VERSIONS_AT_A_TIME", 3)
    monkeypatch.setattr(unlisted, "ROWS_AT_A_TIME", 10)


@pytest.fixture
def evening(club):
    evening = club.begin(name="Sören’s 🚀").play(8)
    return evening.do("undo").do("undo").do("undo").do("redo").play(3, seed=2).do("undo")


@pytest.fixture
def archive(evening):
    return evening.api("/archive").content


def listed(database):
    with database.reading() as db:
        return [row.id for row in games.all_games(db)]


def after_each_part(database, monkeypatch, then):
    monkeypatch.setattr(database, "checkpoint", then)


@pytest.mark.parametrize("copying", ["import", "branch"])
def test_another_game_plays_on_between_the_parts_of_a_copy(
    club, database, evening, archive, monkeypatch, copying
):
    other = club.begin()

    def play():
        other.do("note", text="Still here.")
        unlisted.clear_up(database)
        assert set(listed(database)) == {evening.id, other.id}

    after_each_part(database, monkeypatch, play)
    at = {"at": evening.game.version}
    copy = club.made_by(
        club.offer(archive) if copying == "import" else evening.api("/branch", json=at)
    )
    assert other.game.version >= 5
    assert (copy.entries(), copy.game.current) == (evening.entries(), evening.game.current)


@pytest.mark.parametrize("fault", [KeyboardInterrupt, MemoryError])
def test_an_import_that_is_interrupted_leaves_no_row(club, database, archive, monkeypatch, fault):
    before, parts = club.rows(), []

    def interrupt():
        parts.append(club.rows())
        if len(parts) == 2:
            raise fault

    after_each_part(database, monkeypatch, interrupt)
    with pytest.raises(fault):
        import_archive(database, BytesIO(archive))
    assert parts[1] != club.rows() == before


def test_a_server_that_is_stopping_gives_an_import_up(
    club, database, evening, archive, monkeypatch
):
    before = club.rows()
    after_each_part(database, monkeypatch, lambda: setattr(database, "stopping", True))
    answer = club.offer(archive)
    assert (answer.status_code, "is stopping" in answer.text) == (503, True)
    assert listed(database) == [evening.id]
    monkeypatch.undo()
    database.stopping = False
    unlisted.clear_up(database)
    assert club.rows() == before


def test_an_import_that_is_killed_is_never_listed_and_is_cleared_up(
    club, database, evening, archive, tmp_path
):
    before, file = club.rows(), tmp_path / "game.json"
    file.write_bytes(archive)
    assert subprocess.call([sys.executable, "-c", KILLED_PART_WAY, database.path.parent, file]) == 9
    assert (club.rows() != before, listed(database)) == (True, [evening.id])
    unlisted.clear_up(database)
    assert club.rows() == before


def test_a_full_disk_refuses_a_copy_whole_and_lets_a_game_be_deleted(
    club, database, evening, archive, monkeypatch
):
    evening.browser()
    before, folder = club.rows(), database.path.parent
    database.checkpoint()
    size, spare, held = database.size, folder / reserve.RESERVE_NAME, []
    with full_disk(database):
        page = club.client.post("/archives", files={"file": ("a.json", archive)})
        assert (page.status_code, "disk is full" in words_of(page.text)) == (503, True)
        assert evening.api("/branch", json={"at": evening.game.version}).status_code == 503
        assert club.rows() == before
        reserve.top_up(folder)
        monkeypatch.setattr(reserve, "free_bytes", lambda _: 0 if spare.exists() else 100_000)
        writing = database.writing
        monkeypatch.setattr(database, "writing", lambda: held.append(spare.exists()) or writing())
        for deed in ("bin", "erase"):
            assert club.client.post(f"/past/{evening.id}", data={"do": deed}).status_code == 200
    assert (set(held), spare.exists(), set(club.rows())) == ({False}, True, {0})
    assert database.size < size


def test_an_import_leaves_room_on_the_disk_for_play(club, database, archive, monkeypatch):
    before = club.rows()
    monkeypatch.setattr(reserve, "free_bytes", lambda _: 1_000_000)
    with pytest.raises(StorageError, match="disk is full"):
        import_archive(database, BytesIO(archive))
    assert club.rows() == before


@pytest.mark.thorough
def test_a_large_upload_is_checked_by_a_process_that_cannot_take_the_servers_memory(
    club, evening, archive, monkeypatch
):
    monkeypatch.setattr(rows, "read_archive", None)
    as_saved = json.dumps(json.loads(archive), sort_keys=True).ljust(100_001).encode("utf-16")
    copy = club.made_by(club.client.post("/archives", files={"file": ("a.json", as_saved)}))
    assert Evening(club, copy.id).entries() == evening.entries()
    assert GameStore(club.store.database).open(copy.id).current == evening.game.current
    if sys.platform == "linux":
        before = club.rows()
        monkeypatch.setattr(worker, "MOST_MEMORY_BYTES", 120_000_000)
        answer = club.offer(b'{"start": [%s{}]}' % (b"{}," * 2_000_000))
        assert (answer.status_code, "more memory than" in answer.text) == (422, True)
        assert club.rows() == before


def test_reading_holds_one_version_at_a_time(archive):
    written = json.loads(archive)
    written |= {"journal": [written["journal"][1] | {"command": {"x": "x" * 50_000}}] * 200}
    file = BytesIO(json.dumps(written | {"versions": 200}, sort_keys=True).encode())
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_archive(file)[1]) == 200
        assert tracemalloc.get_traced_memory()[1] < 2_000_000 < file.tell() / 5
    finally:
        tracemalloc.stop()


def test_where_the_file_is_cut_into_reads_changes_nothing(archive, monkeypatch):
    def read(data):
        try:
            head, versions = read_archive(BytesIO(data))
            return head, list(versions)
        except Malformed as refusal:
            return str(refusal)

    random = Random(1)
    files = [archive, json.dumps(json.loads(archive), indent=1).encode("utf-16")]
    for place in random.sample(range(len(archive)), 8):
        files += [archive[:place], archive[:place] + b"\x01" + archive[place:]]
    whole = list(map(read, files))
    assert whole[0] == whole[1]
    assert all("cut short" in each for each in whole[2::2])
    assert all(" at line " in each for each in whole[3::2])
    for size in (1, 7):
        monkeypatch.setattr(json_stream, "BYTES_AT_A_TIME", size)
        assert list(map(read, files)) == whole
