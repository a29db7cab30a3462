"""A game recorded in any format plays on, and can be undone to before it was upgraded."""

import gzip
from contextlib import closing
from io import BytesIO
from random import Random

import pytest

from app.games.archives.importing import import_archive
from app.games.store import GameStore
from app.rulesets import RULESETS
from app.storage import games
from app.storage.database import FILE_NAME, Database
from app.storage.formats import FORMAT
from tests.conftest import UnsyncedDatabase
from tests.faults import dump
from tests.recorded.record import HERE, recorded
from tests.support.random_play import Sitting, pick


@pytest.mark.parametrize("source", ["database", "archive"])
@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_recorded_game_plays_on_restarts_undoes_and_redoes(tmp_path, number, ruleset, source):
    if source == "database":
        (tmp_path / FILE_NAME).write_bytes(recorded(number, FILE_NAME))
    with closing(UnsyncedDatabase(tmp_path)) as database:
        if source == "archive":
            import_archive(database, BytesIO(recorded(number, f"{ruleset}.starboard.json")))
        with database.reading() as db:
            (row,) = (row for row in games.all_games(db) if row.ruleset == ruleset)
        assert row.format == FORMAT
        sitting, random = Sitting.of(GameStore(database), row.id), Random(1)
        first, ending = sitting.store.at(sitting.game, 0).state, sitting.position
        for _ in range(row.version // 2):
            sitting.do("undo")
        for _ in range(25):
            sitting.send(pick(sitting.view, random)[1])
        played = sitting.position
        assert played != ending
    with closing(UnsyncedDatabase(tmp_path)) as database:
        sitting, undone = Sitting.of(GameStore(database), row.id), 0
        assert sitting.position == played
        while sitting.game.current.row.play:
            sitting.do("undo")
            undone += 1
        assert (sitting.game.state, undone > 25) == (first, True)
        for _ in range(undone):
            sitting.do("redo")
        assert sitting.position == played
        assert sitting.store.at(sitting.game, row.version).state.model_dump_json() == ending[0]


def test_a_database_is_upgraded_once_after_its_backup(tmp_path):
    for file in (tmp_path / FILE_NAME, old := tmp_path / "old"):
        file.write_bytes(recorded(1, FILE_NAME))
    Database(tmp_path).close()
    (backup,) = tmp_path.glob("*.backup")
    assert dump(backup) == dump(old) != (upgraded := dump(tmp_path / FILE_NAME))
    backup.unlink()
    Database(tmp_path).close()
    assert (dump(tmp_path / FILE_NAME), list(tmp_path.glob("*.backup"))) == (upgraded, [])


def test_an_action_that_was_open_in_format_1_is_finished_after_the_upgrade(store):
    archive = gzip.decompress((HERE / "reports-1/terra-unfinished.starboard.json.gz").read_bytes())
    sitting = Sitting.of(store, import_archive(store.database, BytesIO(archive)))
    (action,), (request,), before = sitting.game.actions, sitting.view.requests, sitting.position
    assert not sitting.do("decline", request=request.id).view.requests
    answers = 0
    while action.id in [each.id for each in sitting.game.actions]:
        sitting.send(next(each.command for each in sitting.view.offers if each.kind == "answer"))
        answers += 1
    assert sitting.position != before
    for _ in range(answers):
        sitting.do("undo")
    assert sitting.position == before


@pytest.mark.parametrize("source", ["database", "archive"])
def test_a_game_from_before_aft_fire_was_forbidden_still_allows_it(tmp_path, source):
    if source == "database":
        (tmp_path / FILE_NAME).write_bytes(recorded(1, FILE_NAME))
    with closing(UnsyncedDatabase(tmp_path)) as database:
        if source == "archive":
            import_archive(database, BytesIO(recorded(1, "full-thrust.starboard.json")))
        with database.reading() as db:
            (row,) = (row for row in games.all_games(db) if row.ruleset == "full-thrust")
        sitting = Sitting.of(GameStore(database), row.id)
        states = (sitting.store.at(sitting.game, at).state for at in (0, row.version))
        assert [state.settings.aft_fire for state in states] == ["allowed", "allowed"]
