import pytest

from tests.rulesets.full_thrust.combat.hammer import HAMMER, again, struck
from tests.rulesets.full_thrust.story import PDS, duel, part, ship

rule = pytest.mark.rule


@rule("ft.threshold")
def test_the_worked_checks_on_twelve_boxes():
    game = struck(ship(hull=12, a=PDS, b=PDS), 7, core_systems=False)
    assert (game.question.needs, game.trials) == (4, ["drive", "firecon", "a", "b"])
    game.answer([3, 3, 4, 1]).do("repair", unit="Kite", parties={})
    assert (again(game, 3).question.needs, game.trials) == (4, ["drive", "firecon", "b"])


@pytest.mark.parametrize(("row", "needs"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2)])
def test_each_row_is_one_worse_than_the_last(row, needs):
    game = duel(HAMMER, ship(hull=12, rows=6)).fix("Kite", hull_left=13 - 2 * row)
    assert again(game, 1).question.needs == needs


def test_a_row_that_is_not_finished_makes_no_check():
    assert struck(ship(hull=12), 2).actions == ()


def test_the_drive_is_halved_and_then_stopped():
    game = struck(ship(hull=12, thrust=5), 3, {"drive"}).do("repair", unit="Kite", parties={})
    assert game["Kite"].thrust == 2
    assert again(game, 3, {"drive"})["Kite"].thrust == 0


def test_a_magazine_is_one_system_and_a_spent_weapon_is_none():
    target = ship(hull=4, magazine=part("magazine", loads=5), pack=part("submunition"))
    game = duel(HAMMER, target).do("correct_system", unit="Kite", system="pack", spent=True)
    assert again(game, 1).trials == ["drive", "firecon", "magazine"]


def test_damage_marked_by_hand_can_be_followed_by_its_check():
    game = duel(theirs=ship(hull=12)).fix("Kite", hull_left=9).do("threshold", [1, 6], unit="Kite")
    assert game.out("Kite") == {"firecon"}
