"""The table is 72 by 48."""

from random import Random

import pytest

from app.engine.autoplay.briefing import brief
from app.engine.captain.plane import spot
from app.engine.space.geometry import Place, distance
from app.games.captains.simulating import on_the_map
from app.games.scenarios import SCENARIOS
from app.rulesets.full_thrust.captain import courses
from app.rulesets.full_thrust.combat import targeting
from app.rulesets.full_thrust.movement import manoeuvres
from tests.rulesets.full_thrust.captain.positions import (
    EAST,
    NORTH,
    WEST,
    choice,
    decision,
    facing,
    obeyed,
    sailed,
    with_terrain,
    with_way,
    worth_100,
)
from tests.rulesets.full_thrust.story import Story, beam, duel, hangar, part, ship

HULK = ship(thrust=0)
"""It has no guns, and can only go straight on."""


def test_its_quick_moves_are_legal_and_end_where_the_rule_says():
    dice, heron = Random(1), duel()["Heron"]
    for _ in range(120):
        vector, course = dice.random() < 0.5, dice.randint(1, 12)
        tried = heron.with_system("drive", rating=dice.randint(0, 8), advanced=dice.random() < 0.3)
        tried = tried.but(
            place=Place(x=30, y=20, heading=course * 30 % 360),
            speed=dice.choice([0, 1, 5, 12]),
            course=course,
            vector=vector,
            drift=dice.uniform(0, 360) if vector else None,
            has_turned=dice.random() < 0.5,
            turns_at_rest=dice.random() < 0.5,
        )
        handling, start = courses.handling_of(tried), courses.pose_of(tried)
        for helm in handling.helms(start) + handling.extremes(start):
            order, end = handling.order(helm), handling.after(start, helm)
            assert not any(manoeuvres.objections(tried, order))
            move = manoeuvres.plot(tried, order)
            assert (end.speed, end.course) == (move.speed, move.course % 12)
            assert abs(end.at - spot(manoeuvres.track(tried.place, move)[-1])) < 1e-6


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_it_turns_to_bring_a_gun_to_bear(movement):
    ours = ship(gun=beam(2, "F"))
    game = facing(ours, (20, 20, EAST), {"movement": movement}, Kite=(HULK, (24, 30, EAST)))
    obeyed(game).to("fire")
    assert targeting.known_bearing(game.state, game["Heron"], game["Kite"]).arc == "F"


def test_a_long_gun_keeps_out_of_reach_of_short_ones():
    brawler = ship(thrust=0, **{f"gun{n}": beam(1) for n in range(12)})
    game = facing(ship(gun=beam(3)), (10, 24, EAST), Kite=(brawler, (30, 24, EAST)))
    game.fix("Kite", speed=0)
    for _ in range(4):
        assert 12 < distance(sailed(game, 1)["Heron"].place, game["Kite"].place) <= 24


def test_a_bold_captain_goes_where_a_cautious_one_will_not():
    def gap(temper):
        theirs = ship(thrust=0, gun=beam(2), other=beam(1))
        game = facing(ship(gun=beam(3)), (10, 24, EAST), Kite=(theirs, (30, 24, EAST)))
        sailed(game.fix("Kite", speed=0), 3, temper)
        return distance(game["Heron"].place, game["Kite"].place)

    assert gap("bold") <= 12 < gap("cautious")


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_it_stays_on_the_table(movement):
    game = facing(ship(), (52, 24, EAST), {"movement": movement}, Kite=(HULK, (5, 5, NORTH)))
    assert sailed(game.fix("Heron", speed=12), 5)["Heron"].fate == "in_play"


def test_it_goes_round_a_planet():
    game = facing(ship(gun=beam(1)), (10, 24, EAST), Kite=(HULK, (50, 24, EAST)))
    with_terrain(game.fix("Heron", speed=10).fix("Kite", speed=0), "planet", 24, 24, 5)
    assert decision(game).reason == "It steers clear of Cinder."
    heron = sailed(game, 4)["Heron"]
    assert not heron.destroyed
    assert heron.place.x > 29


def test_it_is_not_where_a_salvo_would_expect_it():
    archer = ship(thrust=0, **{f"rack{n}": part("rack") for n in range(2)})
    game = facing(ship(12, thrust=6, gun=beam(2)), (10, 24, EAST), Kite=(archer, (40, 24, WEST)))
    sailed(game.fix("Heron", speed=10), 1)
    assert distance(game["Heron"].place, Place(x=20, y=24)) > 6


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_a_freighter_runs_for_its_own_edge_round_a_field(movement):
    game = facing(
        ship(8, thrust=2), (30, 40, EAST), {"movement": movement}, Kite=(HULK, (5, 5, NORTH))
    )
    with_way(game.fix("Heron", speed=8), goal="escape", unit="Heron", edge="east")
    heron = sailed(with_terrain(game, "field", 52, 41, 4), 6)["Heron"]
    assert (heron.left_by, heron.hull_lost, game.state.result.winners) == ("east", 0, ("blue",))


def test_it_jumps_if_that_counts_and_is_quicker():
    game = facing(ship(thrust=1, ftl=part("ftl")), (30, 24, EAST), Kite=(HULK, (5, 5, NORTH)))
    assert not choice(game).ftl
    assert choice(with_way(game, goal="escape", unit="Heron", ftl=True)).ftl


def test_it_is_in_a_zone_when_that_counts():
    game = facing(ship(gun=beam(1)), (10, 10, EAST), Kite=(HULK, (50, 5, EAST)))
    with_way(with_terrain(game, "marker", 26, 26, 5), goal="zone", zone="it", round=4)
    assert sailed(game, 4).state.result.winners == ("blue",)


@pytest.mark.parametrize(("temper", "fate"), [("steady", "left"), ("bold", "in_play")])
def test_a_cripple_leaves_while_a_friend_fights_on(temper, fate):
    armed = ship(gun=beam(1))
    game = Story({}, (), blue={"Heron": armed, "Crane": armed}, red={"Kite": HULK})
    game.plot(Heron=(62, 24, EAST), Crane=(10, 9, EAST), Kite=(30, 9, EAST))
    worth_100(game).state = game.state.with_unit(game["Heron"].but(hull_lost=35))
    assert sailed(game, 2, temper)["Heron"].fate == fate


def test_a_carrier_holds_its_course_to_launch():
    command = choice(facing(ship(bay=hangar()), (10, 24, EAST), Kite=(None, (50, 30, WEST))))
    assert (command.order, [each.group for each in command.launch]) == ("", ["Herona"])


@pytest.mark.parametrize(("ours", "shroud"), [(1, True), (4, False)])
def test_the_shroud_goes_up_only_when_it_cannot_answer(ours, shroud):
    shy = ship(thrust=1, gun=beam(ours), shroud=part("shroud"))
    game = facing(shy, (10, 24, EAST), Kite=(ship(thrust=0, gun=beam(4)), (48, 24, WEST)))
    assert choice(game).shroud is shroud


def test_a_turret_is_turned_to_the_enemy():
    ours = ship(thrust=0, mount=part("turret"), gun=part("beam", rating=2, turret="mount"))
    game = facing(ours, (20, 20, EAST), Kite=(HULK, (25, 29, EAST)))
    assert choice(game).mounts == {"mount": "FP"}


def test_it_does_not_claim_to_dodge_a_salvo_that_cannot_reach_it():
    ruleset, scenario = SCENARIOS["ft-skirmish"]
    known = brief(ruleset, on_the_map(ruleset, scenario), (), "concord")
    assert "gathers speed" in ruleset.captains.best.act(known).reason
