"""Fields are added, removed and renamed in games that were stored before."""

import json
import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest

from app.engine.core.field_edits import Add, Remove, Rename
from app.engine.shipyard import json_format
from app.fleets.files import read_file
from app.fleets.library import Library, built_in
from app.games.archives.importing import import_archive
from app.games.archives.writing import write_archive
from app.games.store import GameStore
from app.rulesets import RULESETS
from app.storage import formats, games, library
from app.storage.database import FILE_NAME, StorageError
from app.storage.upgrading import upgrade_games
from tests.conftest import UnsyncedDatabase
from tests.recorded.record import recorded
from tests.support.random_play import Sitting, pick

TERRA = RULESETS["sword-of-terra"]
COLUMNS = [
    ("snapshots", "state"),
    ("journal", "mark"),
    ("journal", "command"),
    ("entries", "action"),
    ("entries", "changes"),
    ("lines", "fact"),
]


@pytest.fixture
def upgrade(monkeypatch):
    """Makes these edits part of the upgrade from format 1."""
    real = formats.UPGRADES[2]
    return lambda *edits: monkeypatch.setitem(formats.UPGRADES, 2, lambda: [*real(), *edits])


def terra_game(database):
    with database.reading() as db:
        (row,) = (row for row in games.all_games(db) if row.ruleset == TERRA.id)
    return Sitting.of(GameStore(database), row.id)


class Mined(TERRA.state):
    mines: dict[str, int] = {}


def lay_a_mine(table):
    TERRA.settle(table)
    table.state = table.state.but(mines=table.state.mines | {f"m{table.version}": 3})


def with_a_mine_laid(folder, source):
    if source == "database":
        (folder / FILE_NAME).write_bytes(recorded(1, FILE_NAME))
    with closing(UnsyncedDatabase(folder)) as database:
        if source == "archive":
            import_archive(database, BytesIO(recorded(1, f"{TERRA.id}.starboard.json")))
        return terra_game(database).do("note", text="A mine.").game.state.mines


@pytest.mark.parametrize("edits", [[], [Add("sword-of-terra/position/mines", {})]])
@pytest.mark.parametrize("source", ["database", "archive"])
def test_a_field_can_be_added(tmp_path, monkeypatch, upgrade, source, edits):
    monkeypatch.setitem(RULESETS, TERRA.id, replace(TERRA, state=Mined, settle=lay_a_mine))
    upgrade(*edits)
    mines = with_a_mine_laid(tmp_path, source)
    assert list(mines.values()) == [3]
    with closing(UnsyncedDatabase(tmp_path)) as database:
        sitting = terra_game(database)
        assert sitting.game.state.mines == mines
        assert sitting.do("undo").do("undo").game.state.mines == {}
        assert sitting.do("redo").do("redo").game.state.mines == mines


@pytest.fixture
def sitting(store):
    """It has a ship added and removed, a void that keeps dice, a request and an open action."""
    sitting, random = Sitting(store, "terra-boarding", seed=1, dice="real"), Random(1)
    sitting.do("add_unit", seat="patrol", design=next(iter(TERRA.shipyard.catalogue)))
    sitting.do("remove_unit", unit=list(sitting.game.state.units)[-1])
    while not any(line.fact.kind == "fire" for line in sitting.log):
        sitting.send(pick(sitting.view, random)[1])
    sitting.do("void", entry=next(line.entry for line in sitting.log if line.fact.kind == "fire"))
    assert sitting.game.current.row.kept
    sitting.do("permit", players="propose")
    done = next(o for o in sitting.view.offers if o.kind == "done" and o.unit)
    seat = sitting.game.state.units[done.unit].seat
    (link,) = (each for each in store.access.room(sitting.id).links if each.viewer.seat == seat)
    assert store.command(link, "asked", done.command).current.row.requests
    while not any(action.facts for action in sitting.game.actions):
        sitting.send(pick(sitting.view, random)[1])
    return sitting


def stored_as(sitting, source, rewrite, folder):
    """The game after an upgrade, had format 1 stored what `rewrite` makes of today's JSON."""
    with closing(UnsyncedDatabase(folder)) as database:
        archive = write_archive(sitting.store.database, sitting.game)
        if source == "archive":
            archive = json.dumps(json.loads(rewrite(archive)) | {"format": 1}).encode()
        import_archive(database, BytesIO(archive))
    if source == "database":
        with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
            db.create_function("rewritten", 1, lambda stored: rewritten(stored, rewrite))
            for table, column in COLUMNS:
                db.execute(f"UPDATE {table} SET {column} = rewritten({column})")
            db.execute("UPDATE games SET format = 1")
        with closing(UnsyncedDatabase(folder)) as database, database.writing() as db:
            upgrade_games(db)
    return closing(UnsyncedDatabase(folder))


def rewritten(stored, rewrite):
    if isinstance(stored, bytes):
        return zlib.compress(rewrite(zlib.decompress(stored)))
    return rewrite(stored.encode()).decode()


@pytest.mark.parametrize("source", ["database", "archive"])
def test_a_field_can_be_removed(sitting, upgrade, tmp_path, source):
    def with_fuel(text):
        """Each unit has some, and each change of a unit's activity has one of fuel before it."""
        text = text.replace(b'"activity":', b'"fuel":{"tons":1},"activity":')
        burnt = b'[["units","u1","fuel","tons"],[1],[1]],[["units","u1","activity"]'
        return text.replace(b'[["units","u1","activity"]', burnt)

    archive = write_archive(sitting.store.database, sitting.game)
    assert b'"u1","fuel"' in with_fuel(archive)
    upgrade(Remove("*/position/units/*/fuel"))
    with stored_as(sitting, source, with_fuel, tmp_path / "old") as database:
        assert write_archive(database, terra_game(database).game) == archive


@pytest.mark.parametrize("source", ["database", "archive"])
def test_a_field_can_be_renamed_wherever_it_is_stored(sitting, upgrade, tmp_path, source):
    def in_old_words(text):
        def renamed(members):
            if "type" in members and "unit" in members:
                members["ship"] = members.pop("unit")
            return members

        text = json.dumps(json.loads(text, object_hook=renamed)).encode()
        for new in (b"activity", b"amounts", b"picked", b"play_name"):
            text = text.replace(b'"%s"' % new, b'"old_%s"' % new)
        return text

    upgrade(
        Rename("*/position/units/*/old_activity", "activity"),
        Rename("*/fact/old_amounts", "amounts"),
        Rename("*/reply/old_picked", "picked"),
        Rename("*/row/old_play_name", "play_name"),
        Rename("*/command/*/ship", "unit"),
        Rename("full-thrust/fact/text", "of_another_game"),
    )
    with stored_as(sitting, source, in_old_words, tmp_path / "old") as database:
        old = terra_game(database)
        archives = [write_archive(each.store.database, each.game) for each in (old, sitting)]
        assert json.loads(archives[0]) == json.loads(archives[1])
        assert old.do("undo").position == sitting.do("undo").position


def test_an_old_default_is_written_into_the_commands_that_left_it_out(sitting, upgrade, tmp_path):
    sitting.do("note", text="Left out.").do("note", text="Given.", reason="Its own.")
    upgrade(Add("*/command/note/reason", "The old default."))
    with stored_as(sitting, "database", lambda text: text, tmp_path / "old") as database:
        journal = json.loads(write_archive(database, terra_game(database).game))["journal"]
    reasons = [version["command"].get("reason") for version in journal[-3:]]
    assert reasons == [None, "The old default.", "Its own."]
    assert journal[-2]["entries"][0]["command"]["reason"] == "The old default."


def test_a_damaged_game_keeps_no_other_from_being_upgraded(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(recorded(1, FILE_NAME))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        (hurt,) = db.execute("SELECT id FROM games WHERE ruleset = 'full-thrust'").fetchone()
        db.execute("UPDATE snapshots SET state = x'00' WHERE game = ?", [hurt])
        db.execute("UPDATE lines SET fact = CAST(x'7bff' AS TEXT) WHERE game = ?", [hurt])
    with closing(UnsyncedDatabase(tmp_path)) as database:
        assert terra_game(database).view.finished
        with pytest.raises(StorageError, match="damaged"):
            GameStore(database).open(hurt)


def test_a_ship_file_is_upgraded_as_it_is_read_and_so_is_a_shipyard(database, monkeypatch):
    scenario = read_file(TERRA.shipyard.scenario_files["terra-skirmish"]).found[0][0]
    written = json_format.write_document(TERRA.shipyard, scenario)
    old = json.dumps(written).replace('"hull_points"', '"boxes"')
    edits = Rename("*/design/boxes", "hull_points"), Add("*/scenario/sheets", "closed")
    built_in()  # Read now, so that they are not kept with this upgrade in them.
    monkeypatch.setitem(TERRA.shipyard.upgrades, json_format.VERSION + 1, lambda: edits)
    monkeypatch.setattr(json_format, "VERSION", json_format.VERSION + 1)
    assert read_file(old.encode()).found[0][0] == scenario.but(sheets="closed")
    with database.writing() as db:
        library.put_document(db, "browser", library.DocumentRow("old", TERRA.id, "scenario", old))
    assert scenario.but(sheets="closed") in Library(database).find("browser", "old")
    new = json.dumps(json_format.write_document(TERRA.shipyard, scenario))
    assert read_file(new.encode()).found[0][0] == scenario
