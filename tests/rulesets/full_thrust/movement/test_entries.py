"""Reinforcements that arrive by FTL."""

import pytest

from tests.rulesets.full_thrust.story import NOTHING, Story, part, ship
from tests.rulesets.sword_of_terra import story as terra

rule = pytest.mark.rule


def expected(at=None, advanced=False, **settings):
    """Tern is due by FTL in turn 2, whose orders are about to be written."""
    tern = ship(100, armour=5, ftl=part("ftl", advanced=advanced))
    game = Story(settings, blue={"Heron": ship(), "Tern": tern}, red={"Kite": ship(armour=5)})
    if at:
        game.plot(Heron=(2, 44, 90), Kite=(22, 20, 90), Tern=(*at, 90))
    game.do("hide", unit="Tern").do("set_due", unit="Tern", in_round=2, ftl=True)
    return game.next_turn()


@rule("ft.entry")
def test_it_is_announced_after_orders_and_scatters_once_the_others_have_moved():
    game = expected((50, 20))
    assert "coming in" not in game.log
    game.to("move")
    assert "A ship of blue is coming in by FTL, 50 " in game.log
    assert game["Tern"].hidden
    game.next_turn(6, 4)
    assert (game.where("Tern"), game["Tern"].hidden, game["Tern"].speed) == ((50, 16, 90), False, 4)


@rule("ft.entry")
@pytest.mark.parametrize(("dice", "damage"), [([5], 5), ([6, 3], 18)])
def test_an_advanced_drive_is_exact_and_arriving_too_near_hurts_both_ships(dice, damage):
    game = expected((36, 20), advanced=True).next_turn(*dice, [2, 6])
    assert (game.where("Tern"), game["Tern"].hull_lost) == ((36, 20, 90), damage)
    assert (game["Kite"].hull_lost, game["Kite"].armour_lost, game["Tern"].armour_lost) == (8, 0, 0)


@rule("ft.entry")
def test_only_wild_scatter_can_miss_the_table():
    assert expected((70, 20)).next_turn(3, 6).where("Tern") == (72, 20, 90)
    assert expected((50, 20), wild_scatter=True).next_turn(3, 6, 2).where("Tern")[0] == 62
    for game in (
        expected((50, 20), wild_scatter=True).next_turn(3, 6, 4),
        expected(wild_scatter=True).next_turn(3, 5, "no"),
    ):
        assert not game.next_turn().state.on_table(game["Tern"])
        assert not game["Tern"].escaped


@rule("ft.entry")
@pytest.mark.parametrize("command", ["reveal_orders", "end_turn"])
def test_with_just_the_sheets_it_comes_with_the_orders_or_the_end_of_the_turn(command):
    game = expected().do("set_due", unit="Tern", in_round=3).do("play", play="sheets").to("sheets")
    assert game["Tern"].hidden
    game.do("done").do(command, 12, 2, NOTHING)
    assert "comes out 2 MU from its point, toward 12" in game.log
    assert (game.state.on_table(game["Tern"]), game.actions) == (True, ())


def test_a_jump_is_instead_of_an_edge_and_only_in_full_thrust():
    game = expected()
    game.refused("not by an edge", "set_due", unit="Tern", ftl=True, edge="east")
    assert not game.do("set_due", unit="Tern", in_round=3, edge="east")["Tern"].due.ftl
    terra.duel().do("hide", unit="Kite").refused("No ship", "set_due", unit="Kite", ftl=True)


def test_an_arrival_and_a_nudge_speak_of_a_course():
    game = Story({}, blue={"Heron": ship(), "Tern": ship()}, red={"Kite": ship()})
    game.plot(Heron=(2, 44, 90), Kite=(22, 20, 90), Tern=(30, 0, 0)).do("hide", unit="Tern")
    game.do("set_due", unit="Tern", in_round=2).do("place", unit="Kite", course=7).next_turn()
    assert "and 0 from the south, course 12." in game.log
    assert "22.0, 20.0 in, course 7." in game.log
    assert "°" not in game.log
    game.refused("not both", "place", unit="Kite", course=7, heading=0)
