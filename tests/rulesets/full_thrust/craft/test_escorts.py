import pytest

from app.engine.core.position import Viewer
from app.rulesets.full_thrust.view import see_battle
from tests.rulesets.full_thrust.story import Story, duel, hangar, part, ship

rule = pytest.mark.rule


def escorted():
    """Kite's one group escorts it, and Heron has two to attack with."""
    game = duel(ship(a=hangar(), b=hangar()), ship(bay=hangar()))
    game.launch("Heron", "Herona", "Heronb").launch("Kite").to("fighters")
    return game.do("escort", unit="Kitea", target="Kite")


@rule("ft.escort")
def test_an_escort_has_to_be_taken_on_before_another_group_may_attack_its_ship():
    game = escorted().to("allocate")
    game.refused("must first take on", "engage", unit="Herona", target="Kite")
    game.do("engage", unit="Heronb", target="Kitea").do("engage", unit="Herona", target="Kite")
    game.to("orders", [1] * 6, [1] * 6, [4, 4, 1, 1, 1, 1])
    assert (game["Kite"].hull_lost, game["Kitea"].escorting) == (2, "Kite")


def test_an_escort_that_leaves_or_attacks_a_ship_or_is_wiped_out_shields_nothing():
    left = escorted().next_turn().to("fighters").do("fly", unit="Kitea").to("allocate")
    attacking = escorted().to("allocate").do("engage", unit="Kitea", target="Heron")
    dead = escorted().to("allocate").do("correct_group", unit="Kitea", craft=0)
    for game in (left, attacking, dead):
        assert game.do("engage", unit="Herona", target="Kite")["Herona"].target == "Kite"


def test_on_the_map_an_escort_keeps_up_at_any_speed_until_its_ship_leaves_the_table():
    fleet = {"Heron": ship(bay=hangar()), "Swift": ship(), "Far": ship()}
    game = Story(blue=fleet, red={"Kite": ship()}).fix("Swift", speed=40)
    game.plot(Heron=(5, 10, 90), Swift=(5, 20, 90), Far=(5, 30, 90), Kite=(5, 45, 90))
    game.launch("Heron").to("fighters")
    game.refused("only 12 MU", "escort", unit="Herona", target="Far")
    game.refused("not a friend", "escort", unit="Herona", target="Kite")
    game.do("escort", unit="Herona", target="Swift").next_turn()
    assert (game.where("Herona"), game["Herona"].endurance) == ((45, 20, 90), 6)
    game.next_turn()
    assert (game.where("Herona"), game["Herona"].escorting) == ((45, 20, 90), None)


def test_an_escort_does_not_give_away_a_ship_that_is_hidden():
    game = escorted().do("hide", unit="Kite", hidden=True)
    seen = see_battle(game.state, frozenset(), Viewer(role="seat", seat="blue"))
    assert [each.escorting for each in seen.units if each.id == "Kitea"] == [None]


def intercepting(role="standard", kind="rack"):
    """Kite has launched at Heron, whose group is up."""
    game = duel(ship(bay=hangar(role)), ship(rack=part(kind))).launch("Heron").to("salvos")
    return game.do("launch", unit="Kite", weapon="rack").to("allocate", "Heron")


@rule("ft.interception")
def test_fighters_kill_missiles_on_fives_and_may_be_caught_in_the_blast():
    game = intercepting().do("engage", unit="Herona", target="m1")
    game.to("orders", [4, 5, 6, 1, 1, 1], 5, [6, 5, 1], 5, [3, 4])
    assert (game["Herona"].craft, game["Herona"].endurance, game["Heron"].hull_lost) == (5, 5, 7)


def test_interceptors_add_one_and_six_kills_end_a_salvo():
    game = intercepting("interceptor").do("engage", unit="Herona", target="m1")
    game.to("orders", [4] * 6, [1] * 6)
    assert (game.actions, game.state.salvos, game["Heron"].hull_lost) == ((), {}, 0)


def test_a_heavy_missile_falls_only_to_a_six_and_to_no_craft_at_minus_two():
    game = intercepting(kind="heavy_missile").do("engage", unit="Herona", target="m1")
    game.to("orders", [6, 6, 5, 5, 5, 5], 1)
    assert (game.actions, game.state.salvos, game["Heron"].hull_lost) == ((), {}, 0)
    game = intercepting("graser", "heavy_missile")
    game.refused("cannot intercept", "engage", unit="Herona", target="m1")


@pytest.mark.parametrize("role", ["attack", "torpedo", "shuttle"])
def test_attack_fighters_and_their_like_may_not_intercept(role):
    intercepting(role).refused("cannot intercept missiles", "engage", unit="Herona", target="m1")


def test_the_log_says_that_an_escort_stays_and_goes_for_nothing():
    game = escorted().next_turn().to("fighters").do("done", unit="Kitea")
    assert "stays with Kite" in game.log
    assert "goes for nothing" in game.to("allocate").do("done", unit="Kitea").log
