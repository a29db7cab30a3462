import pytest

from app.engine.core.position import REFEREE
from app.rulesets.sword_of_terra.captain.armament import guns_of
from app.rulesets.sword_of_terra.combat.fire import Fire, Shot
from app.rulesets.sword_of_terra.odds import live
from tests.rulesets.sword_of_terra.captain.positions import (
    NORTH,
    SOUTH,
    after_red,
    choice,
    decision,
    obeyed,
    table,
    to_attack,
)
from tests.rulesets.sword_of_terra.story import Story, duel, gun, rack, ship

HERE, AHEAD, ALONGSIDE = (30, 10, NORTH), (30, 18, SOUTH), (30, 10.9, SOUTH)
MISSIONS = {"boarding": "missions"}
HOLD_GOLD = [{"goal": "hold", "objective": "Gold", "round": 4}]


def pair(ours, theirs, its_place=AHEAD, **more):
    return table({"Heron": (ours, HERE)}, {"Kite": (theirs, its_place)}, **more)


@pytest.mark.parametrize("cloud", [False, True])
@pytest.mark.parametrize(("target_number", "armor"), [(6, 8), (12, 2), (2, 13)])
def test_its_means_are_those_of_the_exact_odds(target_number, armor, cloud):
    theirs = ship(target_number=target_number, armor_side=armor, hull_points=5, threshold=5)
    game = duel(ship(gun(count=4, damage=2)), theirs)
    mean, mode = guns_of(game.state, game["Heron"])[0].at(game["Kite"], armor, cloud)
    shot = Fire(unit="Heron", target="Kite", shots=(Shot(weapon="w1", mode=mode),), cloud=cloud)
    assert mean == pytest.approx(live.volley(game.state, REFEREE, shot).by_facing["side"].mean)


@pytest.mark.parametrize(
    ("theirs", "mode"),
    [({}, "each"), ({"target_number": 12}, "spread"), ({"armor_fore": 12}, "focused")],
)
def test_a_battery_spreads_or_focuses_when_single_guns_could_do_nothing(theirs, mode):
    game = to_attack(pair(ship(gun(count=3)), ship(**theirs)))
    assert choice(game).shots == (Shot(weapon="w1", mode=mode),)


def test_it_finishes_a_damaged_ship_before_a_nearer_whole_one():
    red = {"Kite": (ship(), (30, 14, SOUTH)), "Owl": (ship(), (31, 20, SOUTH))}
    game = table({"Heron": (ship(), HERE)}, red).do("correct_unit", unit="Owl", hull_left=2)
    assert choice(to_attack(game)).target == "Owl"


def test_each_gun_takes_the_target_that_it_can_hurt():
    red = {
        "Kite": (ship(target_number=3, armor_fore=12), (29, 18, SOUTH)),
        "Owl": (ship(target_number=11, armor_fore=3), (31, 18, SOUTH)),
    }
    ours = ship(gun(power=9, accuracy=0), gun(power=0, accuracy=4))
    game = to_attack(table({"Heron": (ours, HERE)}, red))
    first = choice(game)
    second = choice(obeyed(game).answer(1))
    assert [(c.target, c.shots[0].weapon) for c in (first, second)] == [
        ("Kite", "w1"),
        ("Owl", "w2"),
    ]


@pytest.mark.parametrize(("y", "kind"), [(22, "launch"), (47, "done")])
def test_it_launches_only_what_is_likely_to_arrive(y, kind):
    assert choice(to_attack(pair(ship(rack()), ship(), (30, y, NORTH)))).type == kind


def test_it_shoots_at_a_salvo_that_is_about_to_strike():
    game = (
        pair(ship(), ship(rack(damage=3)))
        .to_attack()
        .do("launch", unit="Kite", target="Heron", weapon="w1")
    )
    assert choice(to_attack(game.end_round())).target == "m1"


def test_by_tape_it_shoots_at_a_salvo_that_has_arrived_and_leaves_the_rest_to_the_table():
    game = Story(red={"Kite": ship(rack())}, blue={"Heron": ship(gun(power=-2))})
    game.to_attack().launch("Kite", "Heron")
    after_red(game)
    assert decision(game) is None
    game.end_round().to_attack("aft").do("done", side="red")
    assert choice(game).target == "m1"
    assert obeyed(game).question.title == "Gun to hit"


def test_a_damage_effect_takes_the_most_dangerous_weapon():
    theirs = ship(gun(range=3), gun(power=4, damage=2), rack(salvos=0), threshold=0)
    game = duel(theirs=theirs).fire("Heron", "Kite", 9, 9, 7)
    assert choice(game).option == "w2"


@pytest.mark.parametrize(("ours", "theirs", "kind"), [(10, 2, "board"), (2, 6, "fire")])
def test_it_boards_only_at_good_odds(ours, theirs, kind):
    game = to_attack(pair(ship(marines=ours), ship(marines=theirs), ALONGSIDE))
    assert choice(game).type == kind


def test_two_ships_join_for_odds_that_neither_has_alone():
    blue = {"Heron": (ship(marines=5), HERE), "Lark": (ship(marines=5), (30.8, 10.9, NORTH))}
    assert choice(to_attack(table(blue, {"Kite": (ship(marines=2), ALONGSIDE)}))).party == 10


def test_it_raids_for_an_objective_with_the_fewest_that_give_the_greatest_edge():
    theirs = ship(marines=4, objectives=("Gold",))
    game = to_attack(pair(ship(marines=12), theirs, ALONGSIDE, settings=MISSIONS, wins=HOLD_GOLD))
    assert (choice(game).mission, choice(game).objective, choice(game).marines) == (
        "raid",
        "Gold",
        7,
    )


def test_it_holds_its_fire_on_a_ship_that_it_needs_whole():
    game = to_attack(pair(ship(), ship(objectives=("Gold",)), wins=HOLD_GOLD))
    assert choice(game).type == "done"


def test_marines_stay_with_an_objective():
    ours = ship(marines=10, objectives=("Gold",))
    assert choice(to_attack(pair(ours, ship(marines=1), ALONGSIDE, wins=HOLD_GOLD))).type == "fire"


def test_marines_cross_to_a_friend_who_is_about_to_be_boarded():
    blue = {"Heron": (ship(marines=10), HERE), "Lark": (ship(points=300), (30.9, 10, NORTH))}
    game = to_attack(table(blue, {"Kite": (ship(marines=5, armor_fore=20), (30, 16, SOUTH))}))
    assert (choice(game).type, choice(game).target) == ("send_marines", "Lark")
