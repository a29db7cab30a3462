import pytest

from tests.rulesets.full_thrust.combat.hammer import HAMMER, again
from tests.rulesets.full_thrust.story import PDS, beam, duel, hangar, ship

rule = pytest.mark.rule


@rule("ft.core")
def test_core_systems_take_one_off_the_die():
    game = duel(HAMMER, ship(hull=12)).fix("Kite", hull_left=7)
    assert again(game, 1).trials == ["drive", "firecon", "bridge", "life_support", "power_core"]
    assert game.answer([1, 5, 5, 5, 6]).out("Kite") == {"firecon", "power_core"}


def losing(system, *answers, **parts):
    """Kite loses it in turn 1, and has nobody to repair it."""
    game = duel(HAMMER, ship(hull=12, marines=1, **parts)).put("Kite", "red", marines=1)
    return again(game, 6, {system}, *answers)


def test_a_lost_bridge_stops_orders_and_fire_for_that_many_turns_counting_this_one():
    game = losing("bridge", 3, gun=beam(1))
    for turn in (2, 3):
        assert game.state.round == turn
        game.refused("lost its bridge", "order", unit="Kite", order="+1")
        game.to("fire").refused("lost its bridge", "fire", unit="Kite", target="Heron", range=1)
        game.next_turn()
    assert (game.state.round, game["Kite"].activity) == (4, "waiting")


def test_a_bridge_lost_on_a_six_is_beyond_repair_and_takes_point_defence_with_it():
    game = losing("bridge", 6, pds=PDS).put("Kite", "red", crew=1).fix("Heron", speed=4)
    game.put("Heron", "blue", marines=1).to("allocate")
    game.do("cross", unit="Heron", target="Kite", marines=1).to("fights")
    assert (game.state.round, game.out("Kite")) == (2, {"bridge"})
    assert (game["Kite"].systems["bridge"].repairable, game.people("Kite", "blue")) == (
        False,
        (1, 0),
    )


def test_when_life_support_runs_out_the_ship_is_a_hulk():
    game = losing("life_support", 1)
    assert (game.state.round, game["Kite"].hulk) == (2, False)
    game.next_turn()
    assert (game["Kite"].hulk, game["Kite"].aboard, game.state.result.winners) == (
        True,
        (),
        ("blue",),
    )


def test_a_lost_power_core_is_rolled_for_at_the_end_of_every_turn():
    game = losing("power_core", 4)
    assert (game.state.round, game["Kite"].destroyed) == (2, False)
    assert game.next_turn(5)["Kite"].destroyed


@rule("ft.fighter")
def test_a_lost_hangar_loses_the_craft_inside_and_a_repair_does_not_bring_them_back():
    game = losing("bay", bay=hangar())
    assert (game["Kitea"].craft, "with its hangar: 6 craft" in game.log) == (0, True)
    game.put("Kite", "red", crew=1).next_turn([6])
    assert (game.out("Kite"), game["Kitea"].craft, game["Kite"].lost_in_hangars) == (set(), 0, {})


def test_a_group_in_flight_outlives_its_hangar():
    game = duel(ship(bay=hangar())).launch("Heron").to("move").knock_out("Heron", "bay")
    assert game["Herona"].craft == 6


def test_a_hangar_knocked_out_by_mistake_gets_its_craft_back():
    game = duel(ship(bay=hangar())).knock_out("Heron", "bay")
    assert game["Herona"].craft == 0
    assert game.do("correct_system", unit="Heron", system="bay", hits=0)["Herona"].craft == 6
