"""`starboard games`, `export`, `import` and `backup`."""

import shutil
import threading
from contextlib import closing

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.games.store import GameStore
from app.settings import Settings
from app.storage.database import FILE_NAME, Database
from app.web.application import create_app


@pytest.fixture
def shared_app(store):
    """These commands see every game, so each test has a server of its own."""
    return create_app(store, Settings(host="127.0.0.1"))


@pytest.fixture
def starboard(database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STARBOARD_HOST", "127.0.0.1")
    monkeypatch.setenv("STARBOARD_DATA", str(database.path.parent))
    return lambda *words: CliRunner().invoke(cli, words, catch_exceptions=False)


def test_a_game_is_exported_by_name_and_imported_beside_a_running_server(club, starboard, tmp_path):
    evening = club.begin(name="Sören’s Night").play(9).do("note", text="Psst", private=True)
    downloaded = evening.api("/archive").content
    assert starboard("export", "soren's night").stdout == "Wrote sorens-night.starboard.json\n"
    assert (tmp_path / "sorens-night.starboard.json").read_bytes() == downloaded
    link = starboard("import", "sorens-night.starboard.json").stdout.split()[-1]
    copy = club.made_by(club.client.get(link[link.index("/join") :]))
    assert (copy.id != evening.id, copy.entries()) == (True, evening.entries())
    assert {line.split()[0] for line in starboard("games").stdout.splitlines()} == {
        copy.id,
        evening.id,
    }
    for kind, path in (("csv", "/log.csv"), ("markdown", "/log.md"), ("report", "/report.html")):
        printed = starboard("export", evening.id, "--as", kind, "--for", "union", "--output", "-")
        assert printed.stdout_bytes == evening.api(path, "union").content


def test_bad_input_gets_one_message_and_overwrites_nothing(club, starboard, tmp_path):
    game = club.begin(name="Twice").id
    club.begin(name="Twice")
    (tmp_path / "mine").write_text('{"kind": ')
    for words, cause in (
        (("export", "nothing"), "No game is called “nothing”"),
        (("export", "twice"), "2 games are called"),
        (("export", game, "--for", "cat"), "--for can be union, league, referee or spectator"),
        (("export", game, "--for", "union"), "Only the referee can take the archive"),
        (("export", game, "--output", "mine"), "there already"),
        (("export", game, "--output", "no/such"), "Cannot write"),
        (("import", "missing"), "Cannot read missing"),
        (("import", "mine"), "cut short"),
        (("backup", "mine"), "there already"),
        (("backup", "--data", "elsewhere"), "There are no games in elsewhere"),
    ):
        result = starboard(*words)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
        assert cause in result.stderr
    assert (tmp_path / "mine").read_text() == '{"kind": '


def test_a_backup_taken_in_the_middle_of_play_is_a_whole_moment_of_it(club, starboard, tmp_path):
    evening = club.begin("ft-skirmish").play(10)
    (player := threading.Thread(target=evening.play, args=(80,))).start()
    result = starboard("backup", "copy.sqlite3")
    player.join()
    assert result.stdout == "Backed 1 game up to copy.sqlite3\n"
    assert [each.name for each in tmp_path.glob("copy*")] == ["copy.sqlite3"]
    (tmp_path / "restored").mkdir()
    shutil.move(tmp_path / "copy.sqlite3", tmp_path / "restored" / FILE_NAME)
    with closing(Database(tmp_path / "restored")) as database:
        restored = GameStore(database).open(evening.id)
    assert restored.version >= 10
    assert restored.current == club.store.at(evening.game, restored.version).current


def test_an_archive_over_the_limit_still_opens_from_the_command_line(club, starboard, tmp_path):
    archive = club.begin(name="Marathon").play(3).api("/archive").content
    (tmp_path / "long").write_bytes(archive.ljust(64_000_001))
    assert "--any-size" in starboard("import", "long").stderr
    assert "Imported Marathon" in starboard("import", "long", "--any-size").stdout
