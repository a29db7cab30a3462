"""Advanced drives, and the weakest ordinary one."""

import pytest

from app.engine.space.geometry import Place
from app.rulesets.full_thrust.movement import manoeuvres, path_finder
from tests.rulesets.full_thrust.story import duel, part, ship

rule = pytest.mark.rule


def nimble(thrust=6, **settings):
    design = ship(drive=part("drive", rating=thrust, advanced=True))
    return duel(design, **settings).fix("Heron", course=12, speed=8)


@rule("ft.advanced-drive")
def test_all_its_thrust_may_go_on_turning():
    move = nimble().do("order", unit="Heron", order="S6").to("move")["Heron"].move
    assert [(leg.distance, leg.facing) for leg in move.legs] == [(4, 3), (4, 6)]


def test_turn_and_change_of_speed_still_share_its_thrust():
    game = nimble()
    game.refused("takes 7 thrust", "order", unit="Heron", order="S5+2")
    heron = game.do("order", unit="Heron", order="S4+2").to("move")["Heron"]
    assert (heron.course, heron.speed) == (4, 10)


def test_it_is_halved_like_any_drive():
    game = nimble().knock_out("Heron", "drive")
    game.refused("can turn 3 points, not 4", "order", unit="Heron", order="S4")


def test_under_vector_movement_it_is_an_ordinary_drive():
    nimble(movement="vector").refused("4 thruster points", "order", unit="Heron", order="PS4")


def test_the_path_finder_uses_the_whole_turn():
    heron, start = nimble()["Heron"], Place(x=20, y=20, heading=0)
    for turn in (6, -6, 5):
        order = path_finder.Order(turn=turn)
        goal = manoeuvres.track(start, manoeuvres.plot(heron, order))[-1]
        assert path_finder.order_to(heron, start, goal) == order


@rule("ft.order")
def test_thrust_one_cannot_turn_on_two_turns_running():
    game = duel(ship(thrust=1)).do("order", unit="Heron", order="P1").next_turn()
    game.refused("two turns running", "order", unit="Heron", order="S1")
    assert game.next_turn().do("order", unit="Heron", order="P1").to("move")["Heron"].course == 1
    game = nimble(1).do("order", unit="Heron", order="P1").next_turn()
    assert game.do("order", unit="Heron", order="P1").to("move")["Heron"].course == 10
