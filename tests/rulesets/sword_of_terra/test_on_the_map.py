"""The plain ship has Thrust 8, and a gun of range 12 that damages on 7 fore, 5 side or 3 aft."""

import pytest

from tests.rulesets.sword_of_terra.story import Story, duel, gun, rack, ship, wing


def facing(ours=None, theirs=None, heron=(20, 10, 0), kite=(20, 20, 180)):
    game = Story(blue={"Heron": ours or ship()}, red={"Kite": theirs or ship()})
    return game.plot(Heron=heron, Kite=kite)


def test_a_move_goes_leg_by_leg_and_leaves_a_trail():
    game = facing().to_movement().do("move", unit="Heron", legs="2, P90, 4")
    assert (game.where("Heron"), game["Heron"].trail[0].y) == ((16, 12, 270), 10)


def test_a_wing_goes_in_any_direction():
    assert facing(wing(3)).to_movement().do("move", unit="Heron", legs="S180, 9").where("Heron")[
        :2
    ] == (20, 1)


def test_on_the_map_done_is_staying_put_and_does_not_free_a_ship_to_turn():
    game = facing().to_movement().do("move", unit="Heron", legs="S90, 1").do("done").end_round()
    assert game.to_attack()["Heron"].run_owed == 2


def test_a_move_off_the_table_leaves_the_game_and_no_other_way_does_from_the_middle():
    facing(heron=(20, 20, 0)).to_movement().refused("too far from any edge", "leave", unit="Heron")
    assert (
        facing(heron=(20, 3, 180)).to_movement().do("move", unit="Heron", legs="4")["Heron"].fate
        == "left"
    )


@pytest.mark.parametrize(("heading", "needs"), [(180, 7), (90, 5), (0, 3), (135, 7), (45, 5)])
def test_the_map_gives_range_arc_and_facing_without_a_question(heading, needs):
    game = facing(ship(gun(arcs=["fore"], range=10)), kite=(20, 20, heading)).to_attack()
    assert game.do("fire", 9, unit="Heron", target="Kite").question.needs == needs


def test_a_ship_with_nothing_in_reach_is_not_waited_for():
    game = facing(ship(gun(arcs=["aft"])), ship(gun(range=10))).to_attack()
    assert (game["Heron"].activity, game.state.turn) == ("idle", "red")
    assert facing(kite=(20, 22.01, 0)).to_attack().state.round == 2


def test_on_the_line_between_arcs_the_firer_takes_the_better_one():
    game = facing(ship(gun(arcs=["starboard"])), kite=(25, 15, 0)).to_attack()
    assert game.do("fire", unit="Heron", target="Kite").question.title == "Gun to hit"


def test_the_referee_overrules_one_measurement_and_the_log_says_so():
    game = facing().to_attack().do("fire", 9, 3, unit="Heron", target="Kite", facing="aft")
    assert game["Kite"].hull_lost == 1
    assert "overrules the map: the side struck is aft, not fore" in game.log


def test_boarding_takes_exactly_an_inch_or_less():
    party = {"unit": "Heron", "target": "Kite", "marines": 2}
    facing(ship(marines=2), kite=(20.6, 10.81, 0)).to_attack().refused(
        "within 1″", "board", **party
    )
    assert (
        facing(ship(marines=2), kite=(20.6, 10.8, 0))
        .to_attack()
        .do("board", **party)
        .question.sides
        == 6
    )


def test_a_salvo_flies_straight_at_its_target_and_strikes_the_side_that_it_came_in_on():
    game = facing(ship(rack()), kite=(20, 30, 90)).to_attack()
    game.do("launch", unit="Heron", weapon="w1", target="Kite").to_attack()
    assert (game.where("m1")[:2], game.state.salvos["m1"].arrived) == ((20, 22), None)
    game.end_round().to_attack()
    assert game.state.salvos["m1"].arrived == "starboard"


def test_ships_on_the_same_spot_can_do_everything():
    game = facing(
        ship(gun(arcs=["aft"]), rack(arcs=["port"]), marines=1), kite=(20, 10, 77)
    ).to_attack()
    game.do("fire", 9, 1, unit="Heron", target="Kite").do(
        "launch", unit="Heron", weapon="w2", target="Kite"
    )
    game.do("board", 1, unit="Heron", target="Kite", marines=1).end_round().to_attack()
    assert game.state.salvos["m1"].arrived == "fore"


def test_the_tape_uses_no_places_and_what_is_unplaced_is_asked_about():
    game = facing().to_attack().do("settings", settings={"table": "tape"})
    assert (game["Heron"].place, game["Kite"].place) == (None, None)
    game.refused("by tape measure", "place", unit="Heron", x=1, y=1)
    assert game.plot().where("Kite") == (20, 20, 180)  # Nobody had acted meanwhile.
    game = duel().plot(Heron=(1, 1, 0)).do("fire", unit="Heron", target="Kite")
    assert "How far" in game.question.text
    assert game.do("place", unit="Kite", x=1, y=5).question.title == "Gun to hit"


def test_a_nudge_is_logged_in_the_tables_own_units():
    game = facing().do("settings", settings={"distances": "centimetres"})
    game.do("place", unit="Heron", x=" 25,4 ", by_ruler=True).do("place", unit="Heron", heading=-90)
    assert game.where("Heron") == (10, 10, 270)
    assert "The referee turns Heron (B1): 25.4, 25.4 cm, heading 270°" in game.log
