from random import Random

import pytest

from app.engine.captain.plane import spot
from app.engine.space.geometry import distance
from app.rulesets.sword_of_terra.captain.courses import courses
from app.rulesets.sword_of_terra.combat import measuring
from app.rulesets.sword_of_terra.movement.moving import plot, track
from tests.rulesets.sword_of_terra.captain.positions import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    choice,
    decision,
    obeyed,
    sailed,
    table,
    to_move,
)
from tests.rulesets.sword_of_terra.story import gun, ship, wing

HULK = ship(gun(range=0), thrust=0)
ESCAPE_EAST = [{"goal": "escape", "unit": "Heron", "edge": "east"}]


def pair(ours, at, theirs, its_place, **more):
    return table({"Heron": (ours, at)}, {"Kite": (theirs, its_place)}, **more)


def apart(game):
    return distance(game["Heron"].place, game["Kite"].place)


@pytest.mark.parametrize("seed", range(12))
def test_every_course_that_it_weighs_is_legal_and_ends_where_the_rule_says(seed):
    random = Random(seed)
    unit = pair(ship(), (30, 20, random.uniform(0, 360)), HULK, (5, 5, 0))["Heron"].but(
        kind=random.choice(["ship", "ship", "wing"]),
        thrust=random.randint(1, 12),
        turning_cost=random.randint(0, 4),
        turning_distance=random.choice([0, 1, 2.25, 4]),
    )
    unit = unit.but(run_owed=0 if unit.is_wing else random.choice([0, 0.33, 3]))
    mark, *goals = (complex(random.uniform(10, 30), random.uniform(20, 40)) for _ in range(4))
    for course in courses(unit, goals, mark):
        assert plot(unit, course.written).objections == ()
        assert plot(unit, course.written).run_owed == pytest.approx(course.owed)
        assert spot(track(unit.place, course.written)[-1]) == pytest.approx(course.at)


def test_it_comes_to_where_its_gun_reaches_and_the_enemys_does_not():
    game = pair(ship(gun(range=14)), (30, 10, NORTH), ship(gun(range=10)), (30, 27, SOUTH))
    assert 10 < apart(obeyed(to_move(game))) <= 14


def test_it_goes_for_the_stern():
    game = obeyed(to_move(pair(ship(), (30, 20, NORTH), HULK, (30.5, 23, SOUTH))))
    assert measuring.facing_struck(game["Heron"], game["Kite"]) == "aft"


@pytest.mark.parametrize("arc", ["fore", "port", "starboard"])
def test_it_turns_to_bring_its_gun_to_bear(arc):
    game = pair(ship(gun(arcs=[arc]), thrust=2), (30, 20, NORTH), HULK, (36, 27, SOUTH))
    obeyed(to_move(game))
    assert measuring.arc_to(game["Heron"], game["Kite"], ["w1"]) == arc


def test_it_shows_its_best_armor():
    game = obeyed(to_move(pair(ship(thrust=2), (30, 20, EAST), ship(), (30, 28, SOUTH))))
    assert measuring.facing_struck(game["Kite"], game["Heron"]) == "fore"


def test_a_bold_captain_takes_an_exchange_that_a_cautious_one_declines():
    def range_of(temper):
        theirs = ship(gun(range=12, power=3), thrust=0)
        game = pair(ship(gun(range=6)), (30, 10, NORTH), theirs, (30, 23, SOUTH))
        return apart(obeyed(to_move(game), temper))

    assert range_of("bold") <= 6
    assert range_of("cautious") > 12


def test_a_wing_flies_to_the_stern_of_a_ship():
    game = pair(wing(3, gun(range=3)), (30, 12, SOUTH), HULK, (30, 20, SOUTH))
    obeyed(to_move(game))
    assert apart(game) <= 3
    assert measuring.facing_struck(game["Heron"], game["Kite"]) == "aft"


def test_it_turns_from_the_edge_and_comes_back_to_the_fight():
    game = sailed(pair(ship(), (70, 20, EAST), HULK, (45, 20, NORTH)), 4)
    assert game["Heron"].fate == "in_play"
    assert apart(game) <= 12


def test_it_goes_round_a_planet_to_get_a_shot():
    game = pair(ship(), (30, 10, NORTH), HULK, (30, 26, NORTH))
    sailed(game.do("add_terrain", kind="planet", x=30, y=18, radius=4), 3)
    assert not game.state.terrain["t1"].crosses(game["Heron"].place, game["Kite"].place)
    assert apart(game) <= 12


def test_with_one_hull_point_it_does_not_rush_through_a_field():
    game = pair(ship(hull_points=1, threshold=1), (30, 10, NORTH), HULK, (30, 45, NORTH))
    game.do("add_terrain", kind="field", x=30, y=12, radius=8)
    assert sum(leg.ahead for leg in choice(to_move(game)).legs) == 4


def test_a_ship_that_has_to_escape_passes_a_near_edge_and_a_planet_for_the_right_edge():
    game = pair(ship(), (45, 3, SOUTH), HULK, (10, 30, NORTH), wins=ESCAPE_EAST)
    sailed(game.do("add_terrain", kind="planet", x=58, y=3, radius=4), 6)
    assert (game["Heron"].left_by, game.state.result.winners) == ("east", ("blue",))


def test_it_makes_for_a_zone_that_it_has_to_hold():
    game = pair(ship(), (30, 10, NORTH), HULK, (30, 40, NORTH))
    game.do("add_terrain", kind="marker", x=48, y=10, radius=3)
    game.do("add_condition", side="blue", goal="zone", zone="t1", from_round=3)
    assert sailed(game, 3).state.result.winners == ("blue",)


@pytest.mark.parametrize(("friends", "fate"), [({}, "in_play"), ({"Lark": (HULK, (9, 9))}, "left")])
def test_it_carries_an_objective_off_the_table_unless_it_is_the_last_ship(friends, fate):
    blue = {"Heron": (ship(objectives=("Gold",)), (68, 20, EAST))} | friends
    wins = [{"goal": "hold", "objective": "Gold", "round": 4}]
    game = table(blue, {"Kite": (ship(), (50, 20, EAST))}, wins=wins)
    assert obeyed(to_move(game))["Heron"].fate == fate


def test_a_ship_full_of_marines_comes_alongside():
    game = to_move(pair(ship(marines=10), (30, 10, NORTH), ship(marines=1), (32, 14, WEST)))
    assert "board" in decision(game).reason
    assert apart(obeyed(game)) <= 1
