"""Undo, redo, keys and keeping: a stored game, without HTTP."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.engine.core.refusals import Gone
from app.engine.history.command_run import CommandRun
from app.games.store import GameStore
from app.storage.database import Database, StorageError
from tests.faults import failing_saves
from tests.support.random_play import Sitting, play_out

RAILGUN = {"unit": "u1", "target": "u5", "range": 20, "arc": "fore", "facing": "aft"}


def attacking(store, **options):
    """Steadfast (u1) of the Union is about to fire. Long Winter (u5) has 7 Hull Points."""
    sitting = Sitting(store, **{"dice": "real"} | options)
    return sitting.do("order_of_play", order=["league"]).do("done")


def restarted(sitting, database):
    sitting.store = GameStore(Database(database.path.parent))
    return sitting


def dice_logged(sitting):
    lines = sitting.log
    rolls = (roll for line in lines if not line.undone for roll in line.fact.rolls)
    return [die.face for roll in rolls for die in roll.dice]


def test_undo_takes_back_an_effect_the_end_of_the_phase_and_the_new_round_together(store):
    sitting = attacking(store).do("correct_unit", unit="u5", threshold=0)
    sitting.do("done", side="league", overrule=True)
    for unit in ("u2", "u3", "u4"):
        sitting.do("done", unit=unit)
    sitting.do("correct_unit", unit="u1", marines=0)
    for weapon in ("w2", "w3"):
        sitting.do("correct_weapon", unit="u1", weapon=weapon, remove=True)
    before_the_shot = sitting.position
    before_the_effect = sitting.do("fire", **RAILGUN).answer([9], [9]).position

    state = sitting.answer([3]).game.state
    assert (state.round, state.units["u5"].hull_left) == (2, 5)
    assert state.units["u5"].this_round == ("adrift",)

    assert sitting.do("undo").position == before_the_effect
    assert sitting.do("undo").do("undo").do("undo").position == before_the_shot


def test_redo_gives_the_same_dice_and_playing_on_rolls_afresh(store):
    sitting = Sitting(store, seed=1).do("roll", count=20)
    first = dice_logged(sitting)
    assert dice_logged(sitting.do("undo")) == []
    assert dice_logged(sitting.do("redo")) == first
    assert dice_logged(sitting.do("undo").do("roll", count=20)) != first
    with pytest.raises(Gone, match="nothing to redo"):
        sitting.do("redo")


def test_undo_and_redo_interleave(store):
    sitting = Sitting(store)

    def marines(*steps):
        for step in steps:
            sitting.do(step) if isinstance(step, str) else sitting.do(
                "correct_unit", unit="u1", marines=step
            )
        return sitting.game.state.units["u1"].marines

    assert marines(1, 2, 3, "undo", "undo", "redo") == 2
    assert marines(9, "undo", "undo") == 1
    assert marines("redo", "redo") == 9
    assert marines("undo", "undo", "undo") == 6
    with pytest.raises(Gone, match="nothing to undo"):
        sitting.do("undo")


def test_a_seed_repeats_the_dice_and_no_seed_does_not(store):
    def rolled(**options):
        return dice_logged(Sitting(store, **options).do("roll", count=30))

    assert rolled(seed=7) == rolled(seed=7) != rolled(seed=8)
    assert rolled() != rolled()


def test_the_apps_dice_show_every_face_and_no_other(store):
    faces = dice_logged(Sitting(store, seed=1).do("roll", count=99).do("roll", count=99))
    assert set(faces) == set(range(1, 11))


def test_a_game_resumes_after_a_restart_in_the_middle_of_a_handful(store, database):
    sitting = attacking(store).do("fire", **RAILGUN | {"range": 14}).answer([1])
    sitting.do("answer", question=sitting.view.questions[0].id, dice=[9], so_far=True)
    view = sitting.view
    assert restarted(sitting, database).view == view
    assert sitting.answer([1, 1], [10]).game.state.units["u5"].hull_left == 6


def test_opening_a_game_runs_no_rule(store, database, monkeypatch):
    sitting = Sitting(store, seed=3)
    play_out(sitting, 3)
    position = sitting.position
    monkeypatch.delattr(CommandRun, "command")
    monkeypatch.delattr(type(sitting.game.ruleset), "run")
    assert restarted(sitting, database).position == position
    assert sitting.do("undo").do("redo").position == position


def test_a_key_outlives_an_undo_and_a_restart(store, database):
    sitting = Sitting(store)
    store.command(sitting.link, "once", {"type": "initiative"})
    restarted(sitting.do("undo"), database)
    game = sitting.store.command(sitting.link, "once", {"type": "initiative"})
    assert (game.version, game.state.step) == (2, "initiative")


def test_racing_taps_go_one_at_a_time_and_each_key_acts_once(store):
    sitting = Sitting(store)
    note = {"type": "note", "text": "Hello"}
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: store.command(sitting.link, f"tap {n // 4}", note), range(80)))
    assert [line.version for line in sitting.log] == list(range(1, 21))


def test_a_failed_save_changes_nothing_and_its_retry_rolls_the_same_dice(store, database):
    sitting, twin = Sitting(store, seed=4), Sitting(store, seed=4)
    before = sitting.view
    with failing_saves(database), pytest.raises(StorageError, match="not saved: disk is full"):
        store.command(sitting.link, "tap", {"type": "initiative"})
    assert sitting.view == before
    store.command(sitting.link, "tap", {"type": "initiative"})
    assert dice_logged(sitting) == dice_logged(twin.do("initiative")) != []


def test_starting_a_game_never_touches_another(store, database):
    first = attacking(store).do("correct_unit", unit="u1", name="Mine", hull_left=1)
    view, log = first.view, first.log
    second = Sitting(store, seed=1, turns="unit")
    assert second.game.state.units["u1"].name == "Steadfast"
    play_out(second, 1)
    assert (first.view, first.log) == (view, log)
    assert restarted(first, database).view == view


def test_a_reopened_game_shares_equal_systems_and_still_damages_only_one(store):
    played = Sitting(store, "ft-skirmish")
    reopened = Sitting.of(GameStore(store.database), played.id)
    assert reopened.position == played.position

    def systems():
        return [
            each for ship in reopened.game.state.units.values() for each in ship.systems.values()
        ]

    assert len(set(map(id, systems()))) == len(set(map(repr, systems()))) < len(systems())
    pds = next(k for k, s in reopened.game.state.units["u1"].systems.items() if s.kind == "pds")
    reopened.do("correct_system", unit="u1", system=pds, hits=1)
    assert sum(each.hits for each in systems()) == 1
