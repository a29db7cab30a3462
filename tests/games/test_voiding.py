"""Voiding one action while later ones stand."""

import pytest

from app.engine.core.refusals import Gone
from tests.support.random_play import Sitting

RAILGUN = {"unit": "u1", "target": "u5", "range": 20, "arc": "fore"}
TURRETS = {"unit": "u2", "range": 14, "arc": "port", "facing": "aft"}


def attacking(store):
    """Steadfast (u1) hits Long Winter (u5) with a 9, and a 3 gets through aft Armor for 2."""
    sitting = Sitting(store, dice="real").do("order_of_play", order=["league"]).do("done")
    return sitting.do("fire", **RAILGUN).answer([9], "aft", [3])


def void(sitting, words):
    entry = next(line.entry for line in sitting.log if words in line.fact.text and not line.undone)
    return sitting.do("void", entry=entry)


def hull(sitting):
    return [sitting.game.state.units[unit].hull_left for unit in ("u1", "u5", "u6")]


def test_the_wrong_facing_is_mended_with_the_same_dice_and_later_fire_stands(store):
    sitting = attacking(store).do("fire", target="u6", **TURRETS).answer([9, 1], [9])
    assert hull(sitting) == [8, 5, 4]
    assert hull(void(sitting, "Railgun")) == [8, 7, 4]
    assert [line.undone for line in sitting.log if "with Railgun" in line.fact.text] == [
        True,
        False,
    ]
    # The 9 and the 3 are not asked for again, and 3+4 does not get through fore Armor 8.
    sitting.do("fire", **RAILGUN).answer("fore")
    assert (hull(sitting), sitting.view.questions) == ([8, 7, 4], ())
    assert [[die.face for die in roll.dice] for roll in sitting.log[-1].fact.rolls] == [[9], [3]]


def test_it_can_be_entered_again_after_the_turn_has_passed(store):
    sitting = attacking(store).do("done", side="union")
    sitting.do("fire", **TURRETS | {"unit": "u6", "target": "u1"}).answer([9, 1], [9])
    void(sitting, "Railgun").do("fire", **RAILGUN | {"target": "u6"}).answer("aft")
    assert hull(sitting) == [7, 7, 3]
    assert sitting.do("done", side="union").game.state.turn == "league"


def test_a_later_action_that_depends_on_it_is_named(store):
    # The third Hull Point brings an effect, which it would not without the Railgun's two.
    sitting = attacking(store).do("fire", target="u5", **TURRETS).answer([9, 1], [9], [4])
    with pytest.raises(Gone, match=r"depends on that one.*Halberd \(U2\) hits Long Winter"):
        void(sitting, "Railgun")
    assert hull(void(void(sitting, "Laser turret"), "Railgun")) == [8, 7, 5]
    assert sitting.game.state.units["u5"].turning_cost == 2


def test_later_fire_at_the_same_ship_stands_if_it_comes_out_the_same(store):
    sitting = Sitting(store, dice="real").do("correct_unit", unit="u5", threshold=5)
    sitting.do("order_of_play", order=["league"]).do("done").do("fire", **RAILGUN).answer(
        [9], "aft", [3]
    )
    sitting.do("fire", target="u5", **TURRETS).answer([9, 1], [9])
    assert hull(void(sitting, "Railgun")) == [8, 6, 5]


def test_a_void_is_undone_and_redone_like_anything_else(store):
    sitting = attacking(store)
    before, after = sitting.position, void(sitting, "Railgun").position
    assert sitting.do("undo").position == before
    assert not next(line for line in sitting.log if "Railgun" in line.fact.text).undone
    assert sitting.do("redo").position == after


def test_an_action_of_an_earlier_phase_or_one_already_voided_is_refused(store):
    sitting = attacking(store)
    entry = sitting.log[-1].entry
    for stale in (sitting.log[0].entry, 999):
        with pytest.raises(Gone, match="of this step"):
            sitting.do("void", entry=stale)
    with pytest.raises(Gone, match="still in force"):
        sitting.do("void", entry=entry).do("void", entry=entry)


def test_a_voided_move_owes_its_straight_run_again(store):
    sitting = (
        Sitting(store)
        .do("correct_unit", unit="u1", run_owed=2)
        .do("order_of_play", order=["league"])
    )
    void(sitting.do("move", unit="u1", legs="5").do("done", side="union"), "moves: 5")
    steadfast = sitting.game.state.units["u1"]
    assert (steadfast.activity, steadfast.run_owed, sitting.game.state.turn) == (
        "waiting",
        2,
        "union",
    )


def test_a_result_with_no_faces_holds_only_for_the_very_same_roll(store):
    def voided():
        sitting = Sitting(store, dice="real").do("correct_unit", unit="u5", target_number=9)
        sitting.do("order_of_play", order=["league"]).do("done").do("fire", target="u6", **TURRETS)
        sitting.do("answer", question=sitting.view.questions[0].id, score=2).answer([1, 1])
        return void(sitting, "Laser turret")

    assert not voided().do("fire", target="u6", **TURRETS).view.questions
    (question,) = voided().do("fire", target="u5", **TURRETS).view.questions
    assert question.roll.title == "Laser turret to hit"


def test_kept_dice_outlast_a_launch(store):
    sitting = Sitting(store, dice="real")
    sitting.do("correct_weapon", unit="u1", name="Rack", missiles=2, salvos=1)
    rack = list(sitting.game.state.units["u1"].weapons)[-1]
    sitting.do("order_of_play", order=["league"]).do("done")
    void(sitting.do("fire", **RAILGUN).answer([9], "aft", [3]), "Railgun")
    sitting.do("launch", unit="u1", weapon=rack, target="u5").do("fire", **RAILGUN).answer("aft")
    assert (hull(sitting), sitting.view.questions) == ([8, 5, 5], ())


def test_a_slip_that_was_put_back_stays_so_when_something_else_is_voided(store):
    sitting = attacking(store).do("done", side="union")
    before = sitting.game.state.units["u6"]
    sitting.do("correct_unit", unit="u6", captor="union").do("correct_unit", unit="u6", captor="")
    assert void(sitting, "Railgun").game.state.units["u6"] == before
