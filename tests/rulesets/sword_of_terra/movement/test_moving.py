import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.core.refusals import Malformed
from app.rulesets.sword_of_terra import SWORD_OF_TERRA
from tests.rulesets.sword_of_terra.story import Story, ship, wing


def moving(design=None):
    """Heron has Thrust 8, Turning Cost 2 and Turning Distance 3."""
    return Story(blue={"Heron": design or ship()}, red={"Kite": ship()}).to_movement()


def next_round(game):
    return game.do("done").end_round().to_movement()


def legs(written):
    move = SWORD_OF_TERRA.read({"type": "move", "unit": "u1", "legs": written})
    return [(leg.turn, leg.ahead) for leg in move.legs]


def test_two_inches_a_turn_and_four_inches_is_legal():
    assert "8 of 8 Thrust" in moving().do("move", unit="Heron", legs="2, P90, 4").log


def test_the_straight_run_carries_over_to_the_next_round():
    game = moving().do("move", unit="Heron", legs="P90, 3, P90, 1")
    assert "8 of 8 Thrust" in game.log
    next_round(game).refused("2″ more", "move", unit="Heron", legs="S90")
    game.refused("1″ more", "move", unit="Heron", legs="1, S90")
    assert game.do("move", unit="Heron", legs="2, S90")["Heron"].activity == "done"


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("P90, 2, P90", "needs 3″ between turns"),
        ("7, S30", "costs 9"),
        ("P120", "at most 90°"),
        ("8.5", "costs 8.5"),
    ],
)
def test_refused_moves(written, why):
    moving().refused(why, "move", unit="Heron", legs=written)


def test_a_move_only_marked_done_leaves_the_ship_free_to_turn():
    game = next_round(moving().do("move", unit="Heron", legs="P90"))
    assert game["Heron"].run_owed == 3
    assert game.do("done", unit="Heron")["Heron"].run_owed == 0


def test_staying_put_keeps_the_run_that_is_owed():
    game = next_round(moving().do("move", unit="Heron", legs="P90, 1")).do("move", unit="Heron")
    assert game["Heron"].run_owed == 2
    assert "stays put" in game.log


def test_a_ship_moves_once_a_round():
    moving().do("move", unit="Heron", legs="1").refused("already", "move", unit="Heron", legs="1")


def test_a_wing_turns_for_nothing_and_goes_as_far_as_its_thrust():
    moving(wing(3)).refused("costs 13", "move", unit="Heron", legs="13")
    assert "12 of 12" in moving(wing(3)).do("move", unit="Heron", legs="P180 1 S170 11").log


def test_a_station_does_not_move():
    game = moving(ship(kind="station", thrust=0))
    assert game.state.turn == "red"
    game.refused("no Thrust", "move", unit="Heron", legs="1")


@pytest.mark.parametrize("way", ["leave", "surrender"])
def test_a_unit_that_leaves_or_surrenders_takes_no_further_part(way):
    game = Story(blue={"Heron": ship(), "Egret": ship()}, red={"Kite": ship()}).to_movement()
    game.do(way, unit="Heron").do("done")
    game.refused("no further part", "fire", unit="Heron", target="Kite")
    game.do("done", side="blue").refused("out of the game", "fire", unit="Kite", target="Heron")


@pytest.mark.parametrize(
    "written",
    ["2, P90, 4", "2 p90 4", '2", port, 4"', "2″; turn port 90°; 4″", " 2in  L  4 ", "2 port 90 4"],
)
def test_legs_as_people_jot_them_down(written):
    assert legs(written) == [(0, 2), (-90, 0), (0, 4)]


def test_legs_that_cannot_be_read_are_named():
    with pytest.raises(Malformed, match="“up 3”"):
        legs("2, up 3")


@given(st.lists(st.integers(1, 10), min_size=1, max_size=8))
def test_tenths_of_an_inch_that_add_up_to_the_thrust_are_legal(tenths):
    run = [{"ahead": each / 10} for each in [*tenths, 80 - sum(tenths)]]
    assert "8 of 8 Thrust" in moving().do("move", unit="Heron", legs=run).log
