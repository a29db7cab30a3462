"""What EMP hits do at the turn's end (ft.emp)."""

import pytest

from tests.rulesets.full_thrust.story import PDS, SCREEN, Story, beam, duel, part, ship

EMP = part("emp", rating=2)


def struck(dice, target=None, sheets="open"):
    game = duel(ship(gun=EMP), target or ship(s=SCREEN, pds=PDS)).to("fire")
    game.state = game.state.but(sheets=sheets)
    return game.fire("Heron", "Kite", *dice).to("repairs")


@pytest.mark.parametrize(
    ("dice", "hits", "needs"), [(([4, 1],), 1, 6), (([4, 5],), 2, 5), (([4, 6], 4), 4, 4)]
)
def test_more_hits_make_more_tests_and_harder_ones(dice, hits, needs):
    game = struck(dice)
    assert (game.question.seat, game.options) == ("blue", ["firecon", "drive", "s"])
    game.answer({"s"})
    assert (game.question.seat, game.question.count) == ("red", hits)
    assert struck(dice).answer({"s"}, [needs - 1] * hits).out("Kite") == set()
    assert game.answer([needs] * hits)["Kite"].systems["s"].hits == 1


def test_hits_are_shared_out_and_a_drive_can_fail_twice():
    game = struck(([4, 6], 4)).answer({"drive", "s"}, [4, 3, 6, 1])
    assert (game.out("Kite"), game["Kite"].thrust) == ({"drive"}, 0)


def test_all_attackers_hits_add_up_and_a_row_lost_to_fire_adds_one():
    blue = {"A": ship(gun=EMP), "B": ship(gun=EMP, b=beam(1))}
    game = Story(blue=blue, red={"X": ship(hull=4, firecon=None)}).to("fire")
    game.fire("A", "X", [4, 1]).fire("B", "X", 4, [5, 1], 1).to("repairs")
    assert game.answer([3, 4])["X"].systems["drive"].hits == 1


@pytest.mark.parametrize(("picked", "out"), [("screen", {"s"}), ("ftl", set())])
def test_on_a_closed_sheet_the_attacker_names_sorts(picked, out):
    game = struck(([4, 1],), sheets="closed")
    assert game.options == struck(([4, 1],), ship(), sheets="closed").options
    assert game.answer({picked}, *[6] * len(out)).out("Kite") == out


def test_giving_a_ship_its_turn_back_leaves_its_hits():
    game = duel(ship(gun=EMP), ship(gun=beam(1))).to("fire").fire("Heron", "Kite", [4, 1])
    assert game.do("act_again", unit="Kite")["Kite"].used.disrupted == {"blue": 1}
