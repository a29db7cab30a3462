"""All start at speed 4 on course 3, which is to the right."""

import pytest

from app.engine.space.geometry import Place
from app.rulesets.full_thrust.movement import notation, path_finder
from tests.rulesets.full_thrust.story import PDS, TELEPORTER, Story, beam, duel, hangar, part, ship

RACK = part("rack", arcs=("FP", "F", "FS"))


def apart(gap, ours=None, theirs=None, **settings):
    return duel(ours, theirs, **settings).plot(Heron=(10.1, 20, 90), Kite=(10.1 + gap, 20, 90))


@pytest.mark.rule("ft.map")
def test_orders_are_carried_out_for_all_ships_at_once():
    game = apart(9, ship(thrust=6)).fix("Heron", speed=10).do("order", unit="Heron", order="P3")
    assert game.where("Heron") == (10.1, 20, 90)
    game.to("move")  # 5 on course 2, and 5 on course 12.
    assert (game.where("Heron"), game.where("Kite")) == ((14.43, 27.5, 0), (23.1, 20, 90))


def test_a_vector_ship_drifts_and_then_burns():
    game = apart(9, ship(thrust=6), movement="vector").do("order", unit="Heron", order="TP3 MD6")
    assert game.to("move").where("Heron") == (14.1, 26, 0)


@pytest.mark.parametrize(("scrolling", "fate"), [(False, "left"), (True, "in_play")])
def test_a_move_that_ends_off_the_table(scrolling, fate):
    assert apart(58, scrolling=scrolling).to("move")["Kite"].fate == fate


def test_a_nudged_ship_takes_the_nearest_course_and_a_new_course_turns_its_model():
    game = apart(9).do("place", unit="Heron", heading=350)
    assert (game["Heron"].course, game.where("Heron")[2]) == (12, 0)
    assert game.fix("Heron", course=7).where("Heron")[2] == 210


@pytest.mark.parametrize(("gap", "dice"), [(12, 3), (12.001, 2), (0, 3)])
def test_the_map_gives_the_band_and_the_arc(gap, dice):
    game = apart(gap, ship(fore=beam(3, "F"), aft=beam(1, "A"))).to("fire")
    assert game.do("fire", unit="Heron", target="Kite").question.count == dice


def test_the_referee_overrules_a_range():
    game = (
        apart(13, ship(gun=beam(2)))
        .to("fire")
        .do("fire", [1, 1], unit="Heron", target="Kite", range=12)
    )
    assert "overrules the map: the range is 12, not 13" in game.log


def test_a_salvo_goes_for_the_nearest_ship_within_six_of_its_aim_point():
    def aimed(x, y):
        game = Story(blue={"Heron": ship(rack=RACK)}, red={"Kite": ship(), "Hawk": ship()})
        game.plot(Heron=(10, 20, 90), Kite=(20, 20, 90), Hawk=(20, 24, 90)).to("salvos")
        game.refused("needs an aim point", "launch", unit="Heron", weapon="rack")
        game.refused("within 24", "launch", unit="Heron", weapon="rack", aim={"x": 34.1, "y": 20})
        game.refused("bears only", "launch", unit="Heron", weapon="rack", aim={"x": 5, "y": 20})
        return game.do("launch", unit="Heron", weapon="rack", aim={"x": x, "y": y}).next_turn()

    assert [aimed(*at).state.salvos["m1"].target for at in ((24, 22.1), (30, 20))] == [
        "Hawk",
        "Kite",
    ]
    assert "wasted" in aimed(30.01, 20).log
    assert aimed(24, 22).options == ["Kite", "Hawk"]


def test_a_group_flies_attacks_and_lands_by_the_map():
    game = apart(26, ship(bay=hangar())).launch("Heron").to("fighters")
    game.refused("only 12 MU", "fly", unit="Herona", to={"x": 22.2, "y": 20})
    game.do("fly", unit="Herona", to={"x": 22.1, "y": 20}).to("allocate")
    game.refused("within 6 MU", "engage", unit="Herona", target="Kite")
    dash = {"unit": "Herona", "target": "Kite", "secondary": True}
    game.refused("only 12 MU", "engage", **dash, to={"x": 34.2, "y": 20})
    game.do("engage", [4] * 6, **dash, to={"x": 34.1, "y": 20})
    assert game["Kite"].hull_lost == 6
    game.do("order", unit="Heron", recover=True).next_turn()
    assert game["Herona"].flying
    game.do("order", unit="Heron", recover=True).to("fighters").do(
        "fly", unit="Herona", to={"x": 28.1, "y": 20}
    )
    assert game.next_turn({"Herona"})["Herona"].place is None


@pytest.mark.parametrize(
    ("gap", "step"), [(6, "allocate"), (6.01, "fire"), (12, "fire"), (12.01, "orders")]
)
def test_boarding_is_waited_for_only_where_it_is_possible(gap, step):
    game = apart(gap, ship(marines=1, pad=TELEPORTER)).to("move").do("done")
    assert game.state.step == step
    if step == "fire":
        game.refused(
            "within 6 MU|ships have moved", "cross", unit="Heron", target="Kite", marines=1
        )


@pytest.mark.parametrize(("gap", "covered"), [(6, True), (6.1, False)])
def test_an_adfc_covers_by_the_map(gap, covered):
    game = Story(
        blue={"Heron": ship(rack=RACK)},
        red={"Kite": ship(), "Hawk": ship(a=PDS, adfc=part("adfc"))},
    )
    game.plot(Heron=(10, 20, 90), Kite=(20, 20, 90), Hawk=(20, 20 + gap, 90)).to("salvos")
    game.do("launch", unit="Heron", weapon="rack", aim={"x": 24, "y": 20}).next_turn(3)
    assert ("Point defence of Hawk" in game.question.title) == covered


@pytest.mark.parametrize(
    ("movement", "goal", "order"),
    [
        ("cinematic", (18, 20), "+4"),
        ("cinematic", (12.7, 22.7), "P2"),
        ("vector", (14.1, 23), "TP3 MD3"),
    ],
)
def test_a_tap_on_the_map_gives_the_nearest_legal_order(movement, goal, order):
    heron = apart(30, movement=movement)["Heron"]
    assert (
        notation.helm(path_finder.order_to(heron, heron.place, Place(x=goal[0], y=goal[1])))
        == order
    )


def test_a_ship_that_is_put_on_the_map_keeps_its_course():
    assert duel().plot(Heron=(5, 5))["Heron"].course == 3
