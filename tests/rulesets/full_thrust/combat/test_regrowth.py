import pytest

from tests.rulesets.full_thrust.story import duel, shelled

rule = pytest.mark.rule


def worn(*layers, left):
    return duel(shelled(*layers)).fix("Heron", armour_left=left)


@rule("ft.regrow")
def test_a_box_grows_back_on_five_or_six_and_dies_on_one():
    game = worn((4, 4), left=0).next_turn([1, 4, 5, 6])
    assert game["Heron"].armour_left == 2
    assert "regrows 2 boxes of its armour, and loses 1 for good" in game.log
    assert game.next_turn().question.count == 1
    assert game.answer([5]).next_turn()["Heron"].armour_left == 3
    assert (game.state.round, game.actions) == (4, ())


def test_only_regrowing_boxes_are_rolled_for_a_layer_at_a_time():
    game = worn((3, 1), (3, 2), left=1).next_turn()
    assert (game.question.title, game.question.count) == ("Regrowing outer armour", 2)
    assert game.answer([5, 2]).question.count == 1
    assert game.answer([6])["Heron"].layers_left == (2, 1)
