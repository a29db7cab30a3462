import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.core.refusals import Malformed
from app.rulesets.full_thrust.movement.notation import helm, read_order
from tests.rulesets.full_thrust.story import Story, duel, part, ship

rule = pytest.mark.rule


def moved(order, speed=8, course=3, thrust=6, **settings):
    game = duel(ship(thrust=thrust), **settings).fix("Heron", speed=speed, course=course)
    return game.do("order", unit="Heron", order=order).to("move")["Heron"]


def legs(moved_ship):
    return [(leg.distance, leg.facing) for leg in moved_ship.move.legs]


@rule("ft.order")
@pytest.mark.parametrize(
    "typed",
    [
        "8P2+4: 12",
        "p2 +4",
        "+4 P2",
        " p2 + 4 ",
        "P 2, +4",
        "8 p2:12",
        "P2+4=12",
        "port 2 +4",
        "Ｐ２＋４",
    ],
)
def test_an_order_is_read_however_it_is_typed(typed):
    heron = moved(typed)
    assert (heron.speed, heron.course, heron.move.order) == (12, 1, "8 P2 +4 : 12")


@pytest.mark.parametrize(
    ("typed", "speed", "course"),
    [("S1", 8, 4), ("-3", 5, 3), ("−3", 5, 3), ("", 8, 3), ("8", 8, 3), ("0", 8, 3), (": 6", 6, 3)],
)
def test_any_part_of_an_order_is_enough(typed, speed, course):
    heron = moved(typed)
    assert (heron.speed, heron.course) == (speed, course)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("P9", "thrust 6, Heron .* can turn 3 points, not 9"),
        ("P3+4", "takes 7 thrust, and Heron .* has 6"),
        ("-5", "at speed 4, so it cannot slow by 5"),
        ("8P2", "at speed 4, not 8"),
        ("+2: 9", "at speed 6, not 9"),
        ("P1 S1", "one turn"),
        ("hard left", "cannot be read from “HARD LEFT”"),
        ("P2 4", "cannot be read from 4"),
        ("MD2", "cinematic movement"),
    ],
)
def test_an_illegal_order_is_refused_with_its_reason(typed, why):
    duel(ship(thrust=6)).refused(why, "order", unit="Heron", order=typed)


@given(st.text("0123456789PSTMDRps+-−:, .x²", max_size=14), st.booleans())
def test_the_reader_gives_an_order_that_reads_back_or_one_clear_refusal(typed, vector):
    try:
        order = read_order(typed, 5, vector).order
    except Malformed as refusal:
        message = str(refusal)
    else:
        message = ""
        assert read_order(helm(order), 5, vector).order == order
    assert message == "" or "order" in message


@pytest.mark.parametrize(("thrust", "most"), [(1, 1), (2, 1), (3, 1), (5, 2), (6, 3)])
def test_half_of_thrust_may_go_on_turning_but_thrust_one_turns_one(thrust, most):
    assert moved(f"S{most}", thrust=thrust).course == 3 + most
    duel(ship(thrust=thrust)).refused("can turn", "order", unit="Heron", order=f"S{most + 1}")


def test_a_ship_that_stays_at_rest_turns_to_any_course():
    game = duel(ship(thrust=2)).fix("Heron", speed=0)
    game.refused("can turn 1 point", "order", unit="Heron", order="S6+1")
    assert game.do("order", unit="Heron", order="S6").to("move")["Heron"].course == 9


def test_an_illegal_order_from_paper_counts_as_none_and_the_log_keeps_it_secret():
    game = duel().do("order", unit="Heron", order="P9", overrule=True)
    assert "9" not in game.log
    heron = game.to("move")["Heron"]
    assert (heron.speed, heron.course) == (4, 3)
    assert "Its order, P9, is illegal" in game.log


def test_orders_can_be_changed_until_all_are_in():
    game = duel().do("order", unit="Heron", order="P1")
    game.refused("already has its order", "order", unit="Heron", order="S1")
    game.do("order", unit="Heron", order="S1", change=True).do("order", unit="Kite")
    game.refused("before the initiative", "order", unit="Heron", order="P2", change=True)
    assert game.to("move")["Heron"].course == 4


def test_a_squadron_takes_one_order_if_all_of_it_can():
    game = Story(blue={"A": ship(), "B": ship(thrust=2), "C": ship()}, red={"Kite": ship()})
    game.fix("A", squadron="Van").fix("B", squadron="Van")
    game.refused("thrust 2, B", "order", unit="A", order="P2", squadron=True)
    game.do("order", unit="A", order="P1+1", squadron=True).to("move")
    assert [(game[name].speed, game[name].course) for name in "ABC"] == [(5, 2), (5, 2), (4, 3)]


@rule("ft.move")
def test_the_two_worked_moves():
    assert legs(moved("P3", speed=10, course=3)) == [(5, 2), (5, 12)]
    assert legs(moved("S1+5", speed=6, course=7)) == [(5, 7), (6, 8)]


def test_the_list_tells_the_table_how_to_move_the_model():
    assert [leg.text for leg in moved("P3", speed=10).move.legs] == [
        "pivot 1 to port, 5 MU on course 2",
        "pivot 2 to port, 5 MU on course 12",
    ]


@rule("ft.vector")
def test_the_worked_vector_order():
    heron = moved("TP3 MD6", speed=10, course=12, movement="vector")
    assert (heron.speed, heron.course, legs(heron)) == (12, 9, [(10, 12), (0, 9), (6, 9)])
    assert heron.heading == pytest.approx(360 - math.degrees(math.atan(6 / 10)))


def test_a_vector_order_is_carried_out_as_written_and_the_velocity_is_kept():
    assert moved("MD6 TP3", speed=10, movement="vector").speed == 16
    assert moved("TS6 MD4", speed=4, movement="vector").speed == 0
    game = duel(ship(thrust=6), movement="vector").do("order", unit="Heron", order="ps 3")
    heron = game.next_turn().to("move")["Heron"]  # 4 ahead and 3 to starboard, and again.
    assert (heron.speed, heron.course, round(heron.heading)) == (5, 3, 127)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("MD3 MD2", "5 main drive"),
        ("TP1 PP2", "3 thruster points, and Heron .* has 2"),
        ("TP1 TS1", "one rotation and one push"),
        ("PP1 PR1", "one rotation and one push"),
        ("P1", "vector movement"),
    ],
)
def test_a_vector_order_keeps_within_drive_and_thrusters(typed, why):
    duel(movement="vector").refused(why, "order", unit="Heron", order=typed)


def test_each_side_has_its_own_way_of_moving():
    game = duel().do("correct_side", side="red", movement="vector")
    game.do("order", unit="Heron", order="+1").do("order", unit="Kite", order="MD2").to("move")
    assert (game["Heron"].speed, game["Kite"].speed) == (5, 6)


@rule("ft.edge")
def test_a_ship_leaves_by_the_edge_unless_the_table_scrolls_or_by_ftl():
    duel(scrolling=True).to("move").refused("scrolls", "leave", unit="Heron")
    game = duel(theirs=ship(ftl=part("ftl"))).to("move")
    game.refused("no working FTL", "leave", unit="Heron", ftl=True)
    game.do("leave", unit="Kite", ftl=True).to("end")
    assert (game.state.result.winners, game.state.sides["blue"].score) == (("blue",), 0)


def test_a_fight_goes_on_to_its_end_aboard_a_ship_that_has_left():
    game = duel(theirs=ship(drive=None, firecon=None), core_systems=False).put("Kite", "blue", 2)
    game.to("move").do("leave", unit="Kite").to("fights").do("fight", 1, [1, 1], unit="Kite")
    assert (game.state.result, game.state.round) == (None, 2)
    game.to("fights").do("fight", 1, [4, 1], unit="Kite")
    assert (game["Kite"].side, game.state.result.winners) == ("blue", ("blue",))


def test_a_small_push_sideways_changes_direction_but_not_speed():
    heron = moved("PS2", speed=6, course=12, movement="vector")
    assert (heron.speed, heron.course, round(heron.drift)) == (6, 12, 18)


@rule("ft.roll")
@pytest.mark.parametrize("typed", ["P1+2 roll", "Roll over P1+2", "8 P1 +2 roll : 10", "p1roll+2"])
def test_a_roll_can_be_typed(typed):
    heron = moved(typed)
    assert (heron.rolled, heron.course, heron.move.order) == (True, 2, "8 P1 +2 roll : 10")


@rule("ft.jump")
@pytest.mark.parametrize("typed", ["FTL", "jump", "8 ftl: 8", "FTL jump."])
def test_a_jump_can_be_typed(typed):
    game = duel(ship(ftl=part("ftl"))).fix("Heron", speed=8)
    assert game.do("order", unit="Heron", order=typed).to("move")["Heron"].jumping


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("FTL", "no working FTL drive"),
        ("FTL +1", "can use no thrust"),
        ("roll roll", "twice"),
        ("rolling", "cannot be read"),
    ],
)
def test_typed_words_are_checked_like_the_buttons(typed, why):
    duel(ship()).refused(why, "order", unit="Heron", order=typed)
