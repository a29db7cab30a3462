import pytest

from tests.rulesets.full_thrust.combat.hammer import HAMMER, again
from tests.rulesets.full_thrust.story import PDS, beam, duel, ship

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


def test_a_bridge_lost_on_a_six_is_beyond_repair_but_point_defence_works():
    game = losing("bridge", 6, pds=PDS).put("Kite", "red", crew=1).fix("Heron", speed=4)
    game.put("Heron", "blue", marines=1).to("allocate").do(
        "cross", unit="Heron", target="Kite", marines=1
    )
    game.next_turn(4)
    assert (game.state.round, game.out("Kite"), game.people("Kite", "blue")) == (
        3,
        {"bridge"},
        (0, 0),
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
