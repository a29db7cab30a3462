"""Shrouds, stealth and screens: what a ship orders, and what it then counts as."""

import pytest

from tests.rulesets.full_thrust.story import SCREEN, Story, beam, duel, part, ship

rule = pytest.mark.rule
SHROUD, FIELD = part("shroud"), part("stealth_field")


@rule("ft.shroud")
def test_a_shrouded_ship_fires_nothing_and_only_for_that_turn():
    heron = ship(veil=SHROUD, gun=beam(1), rack=part("rack"))
    game = duel(heron, ship(gun=beam(1), rack=part("rack")))
    game.do("order", unit="Heron", shroud=True).to("salvos")
    game.refused("shroud up", "launch", unit="Heron", weapon="rack")
    game.to("fire").refused("shroud up", "fire", unit="Heron", target="Kite", range=1)
    game.refused("shroud up", "damage", unit="Heron", target="Kite", amount=1)
    game.next_turn().to("fire").fire("Heron", "Kite", [4])
    assert (game["Kite"].hull_lost, game["Heron"].screens) == (1, 0)


def test_a_shroud_is_secret_until_ships_move():
    game = duel(ship(veil=SHROUD), ship(rack=part("rack")))
    game.do("order", unit="Heron", shroud=True).to("salvos")
    assert (game.state.step, game["Heron"].screens, "shroud" in game.log) == ("salvos", 0, False)
    assert (game.to("move")["Heron"].screens, "raises its shroud" in game.log) == (2, True)


def test_a_shroud_that_is_knocked_out_lasts_the_turn_and_cannot_be_raised_again():
    game = duel(ship(veil=SHROUD)).put("Heron", "blue", marines=1)
    game.do("order", unit="Heron", shroud=True).to("move").knock_out("Heron", "veil")
    assert game["Heron"].screens == 2
    game.next_turn().refused("no working shroud", "order", unit="Heron", shroud=True)


def test_a_squadron_order_raises_the_shrouds_of_those_that_have_one():
    game = Story(
        blue={"A": ship(veil=SHROUD), "B": ship(veil=SHROUD), "C": ship()}, red={"X": ship()}
    )
    for name in "ABC":
        game.fix(name, squadron="Van")
    game.do("order", unit="A", order="+1", shroud=True, squadron=True).to("move")
    assert [(game[n].speed, game[n].shrouded) for n in "ABC"] == [(5, True), (5, True), (5, False)]


@rule("ft.stealth")
@pytest.mark.parametrize(("level", "by_rows_lost"), [(1, [1, 1, 0, 0]), (2, [2, 1, 1, 0])])
def test_a_stealth_hull_wears_away_with_the_rows(level, by_rows_lost):
    game = duel(ship(hull=12).but(stealth=level))
    levels = [game.fix("Heron", hull_left=left)["Heron"].stealth for left in (10, 9, 6, 3)]
    assert levels == by_rows_lost


def test_fields_add_to_the_hull_up_to_two_and_can_be_switched_off():
    game = duel(ship(a=FIELD, b=FIELD).but(stealth=1))
    assert game["Heron"].stealth == 2
    assert game.do("order", unit="Heron", fields_off=True).to("move")["Heron"].stealth == 1
    assert game.next_turn()["Heron"].stealth == 2


def test_at_level_two_a_ship_fires_only_to_24_unless_it_goes_active():
    game, shots = duel(ship(gun=beam(3)).but(stealth=2)).to("fire"), [{"weapon": "gun"}]
    game.refused("only to 24 MU", "fire", unit="Heron", target="Kite", range=25, shots=shots)
    game.next_turn().refused("active already", "order", unit="Kite", active=True)
    game.do("order", unit="Heron", active=True).to("fire")
    assert game["Heron"].stealth == 1
    assert game.fire("Heron", "Kite", [4], range=25)["Kite"].hull_lost == 1


@rule("ft.advanced-screen")
def test_an_advanced_screen_is_a_screen_against_beams_until_it_is_knocked_out():
    kite = ship(a=SCREEN.but(advanced=True), b=SCREEN.but(advanced=True))
    game = duel(ship(gun=beam(3)), kite).to("fire").fire("Heron", "Kite", [4, 5, 6], [1])
    assert (game["Kite"].hull_lost, game["Kite"].advanced_screens) == (2, 2)
    assert game.knock_out("Kite", "a")["Kite"].advanced_screens == 1
