"""Terrain in Sword of Terra. Heron faces up the table, at Kite."""

from random import Random

import pytest

from app.engine.core.position import REFEREE
from app.engine.core.words import plain
from app.engine.space.geometry import Place, distance
from app.engine.space.terrain import Terrain
from app.rulesets.sword_of_terra.combat.fire import Fire, Shot
from app.rulesets.sword_of_terra.movement.moving import Move, plot, track
from app.rulesets.sword_of_terra.movement.path_finder import as_typed, path_to
from app.rulesets.sword_of_terra.odds import live
from tests.rulesets.sword_of_terra.story import Story, duel, gun, rack, ship, wing
from tests.rulesets.sword_of_terra.test_declarations import panel


def table(kind, y=15, radius=2, kite=(20, 20, 180), ours=None, **more):
    game = Story(blue={"Heron": ours or ship()}, red={"Kite": ship()})
    game.plot(Heron=(20, 10, 0), Kite=kite)
    return game.do(
        "add_terrain", kind=kind, name="It", **{"x": 20, "y": y, "radius": radius} | more
    )


@pytest.mark.parametrize("kind", ["asteroid", "planet"])
def test_a_body_blocks_fire_and_launches_unless_the_referee_overrules(kind):
    game = table(kind, ours=ship(gun(), rack())).do("add_terrain", kind="marker")
    game.do("add_unit", seat="red", design="cutter")
    game.do("place", unit=list(game.state.units)[-1], x=28, y=12)
    game.to_attack()
    why = r"It lies between Heron \(B1\) and Kite"
    game.refused(why, "fire", unit="Heron", target="Kite")
    game.refused(why, "launch", unit="Heron", target="Kite", weapon="w2")
    game.refused(why, "damage", unit="Heron", target="Kite", amount=1)
    game.do("fire", 5, 7, unit="Heron", target="Kite", overrule=True)
    assert game["Kite"].hull_lost == 1
    assert "The referee overrules: It lies between" in game.log


def test_nobody_is_waited_for_with_only_a_blocked_target_but_a_touching_line_is_clear():
    assert table("planet").to_attack().state.round == 2
    game = table("planet", x=22).to_attack().do("fire", 5, 7, unit="Heron", target="Kite")
    assert game["Kite"].hull_lost == 1


def test_a_body_blocks_boarding():
    game = table("asteroid", 10.5, 0.2, (20, 11, 180), ship(marines=4)).to_movement()
    game.refused("can only attack", "board", unit="Heron", target="Kite", marines=2)
    game.do("board", unit="Heron", target="Kite", marines=2, overrule=True)
    assert "overrules: It lies between" in "".join(each.text for each in game.actions[0].facts)


def test_no_move_crosses_a_body_but_a_unit_put_inside_may_come_out():
    game = table("planet").to_movement()
    game.refused("take Heron .* through It", "move", unit="Heron", legs="8")
    game.do("move", unit="Heron", legs="3")
    game.do("place", unit="Kite", y=15, heading=90).do("move", unit="Kite", legs="4")
    assert (game.where("Heron"), game.where("Kite")) == ((20, 13, 0), (24, 15, 90))


def test_a_salvo_is_lost_on_the_move_that_takes_it_into_a_body():
    game = table("asteroid", 25, x=30, kite=(20, 40, 180), ours=ship(rack())).to_attack()
    game.do("launch", unit="Heron", target="Kite", weapon="w1").end_round()
    game.do("correct_terrain", terrain="t1", x=20).to_attack()
    assert game.where("m1")[:2] == (20, 22)
    game.end_round().to_attack()
    assert not game.state.salvos
    assert "runs into It, and is lost" in game.log


def test_a_field_hits_a_unit_that_moves_more_than_half_its_thrust():
    assert not table("field").to_movement().do("move", unit="Heron", legs="4").actions
    for die, lost in ((5, 0), (6, 1)):  # Power +2 against fore Armor 8.
        game = table("field").to_movement().do("move", die, unit="Heron", legs="4.5")
        assert game["Heron"].hull_lost == lost


def test_a_unit_that_a_field_destroys_has_not_left_the_table():
    game = table("field", 2, ours=wing(1)).do("place", unit="Heron", y=6, heading=180)
    game.to_movement().do("move", unit="Heron", legs="8")  # Power +2 cannot fail against Armor 3.
    assert (game["Heron"].destroyed, game["Heron"].escaped) == (True, False)


@pytest.mark.parametrize("y", [10, 15, 20])
def test_a_cloud_takes_two_from_accuracy_into_out_of_and_through_it(y):
    game = table("cloud", y).to_attack()
    shot = Fire(unit="Heron", target="Kite", shots=(Shot(weapon="w1"),))
    assert live.volley(game.state, REFEREE, shot).hits.mean == pytest.approx(0.4)
    assert game.do("fire", unit="Heron", target="Kite").question.needs == 7


def test_the_referee_overrules_a_cloud():
    game = table("cloud").to_attack().do("fire", 5, 7, unit="Heron", target="Kite", cloud=False)
    assert game["Kite"].hull_lost == 1
    assert "overrules the map: the way is clear, not clouded" in game.log


def test_a_piece_drifts_once_a_round_before_ships_move_and_pushes_a_unit_to_its_edge():
    game = table("asteroid", 13, drift={"y": -2})
    assert game.state.terrain["t1"].y == 13
    game.to_movement()
    assert (game.state.terrain["t1"].y, game.where("Heron")) == (11, (20, 9, 0))
    assert "It drifts 2 in down the table." in game.log


def test_by_tape_terrain_asks_nothing_until_somebody_says_that_it_is_met():
    game = duel(ship(gun(), rack()))
    for kind in ("field", "cloud", "planet"):
        game.do("add_terrain", kind=kind)
    assert game.fire("Heron", "Kite", cloud=True).question.needs == 7
    game.answer(1).launch("Heron", "Kite", "w2")
    game.refused("only meet terrain as it moves", "meet_terrain", unit="Kite", terrain="t1")
    game.end_round().to_movement()
    game.refused("No move may cross Planet", "meet_terrain", unit="Heron", terrain="t3")
    game.do("meet_terrain", 6, unit="Heron", terrain="t1").do("done", "lost-t3")
    assert (game["Heron"].hull_lost, game.state.salvos) == (1, {})
    assert game.fire("Heron", "Kite").question.needs == 5


def test_with_just_the_sheets_it_drifts_each_round_and_can_be_met_at_any_time():
    game = duel().do("add_terrain", kind="field", x=0, drift={"x": 3}).do("play", play="sheets")
    game.end_round().do("meet_terrain", 6, unit="Kite", terrain="t1").do("end_turn")
    assert (game["Kite"].hull_lost, game.state.terrain["t1"].x) == (1, 6)


def rock(x, y, radius):
    return Terrain(id="t1", kind="asteroid", name="Rock", x=x, y=y, radius=radius)


def test_the_path_finder_goes_round_a_body():
    nimble = ship(thrust=16, turning_cost=1, turning_distance=1)
    start, goal, bodies = Place(x=0, y=0), Place(x=0, y=9), [rock(0, 4.5, 1.5)]
    for design in (nimble, wing(3)):
        path = track(start, path_to(duel(design)["Heron"], start, goal, bodies))
        assert distance(path[-1], goal) < 0.2
        assert not bodies[0].lies_on(path)


def test_every_path_that_is_found_is_legal_and_clear():
    random, start = Random(3), Place(x=0, y=0)
    units = [duel(design)["Heron"] for design in (ship(), ship(turning_distance=0), wing(3))]
    for _ in range(150):
        unit, goal = random.choice(units), Place(x=random.uniform(-9, 9), y=random.uniform(-3, 12))
        spots = ((random.uniform(-5, 5), random.uniform(-2, 8)) for _ in range(3))
        bodies = [b for at in spots if not (b := rock(*at, random.uniform(0.5, 3))).holds(start)]
        legs = Move(unit="Heron", legs=as_typed(path_to(unit, start, goal, bodies))).legs
        assert not plot(unit, legs).objections
        assert not any(body.lies_on(track(start, legs)) for body in bodies)


def test_a_move_meets_a_field_once():
    game, meeting = duel().do("add_terrain", kind="field"), {"unit": "Heron", "terrain": "t1"}
    game.end_round().to_movement().do("meet_terrain", 6, **meeting)
    game.refused("already met", "meet_terrain", **meeting)
    game.do("done").end_round().to_movement().do("meet_terrain", 6, **meeting)
    assert (game.state.round, game["Heron"].hull_lost) == (3, 2)


def test_the_target_list_says_which_ships_in_range_a_body_hides():
    game = Story(blue={"Heron": ship()}, red={"Kite": ship(), "Crow": ship(), "Far": ship()})
    game.plot(Heron=(20, 10, 0), Kite=(20, 20, 180), Crow=(26, 16, 180), Far=(20, 35, 180))
    game.do("add_terrain", kind="planet", x=20, y=15, radius=2).to_attack()
    aim = panel(game, unit="Heron", target="")
    assert [each.piece.id for each in aim.targets] == ["Crow"]
    assert [plain(each) for each in aim.blocked] == ["Planet blocks the line to Kite (R1)."]
