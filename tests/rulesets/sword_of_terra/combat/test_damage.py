import pytest

from tests.rulesets.sword_of_terra.story import Story, duel, gun, ship


def suffers(*effect, theirs=None, facing="side", **settings):
    """Kite, with Threshold 0, takes one damaging hit and this effect. It has yet to fire."""
    target = (theirs or ship()).but(threshold=0)
    return duel(theirs=target, **settings).fire("Heron", "Kite", 10, 10, *effect, facing=facing)


def kite_needs(game):
    """What Kite needs to hit. It then misses, which ends the round."""
    needs = game.fire("Kite", "Heron").question.needs
    game.answer([1] * game.question.count)
    return needs


def kites_next_attack(game):
    return game.to_attack().do("done", side="blue")


def test_with_threshold_2_the_third_hull_point_brings_the_first_roll():
    game = duel(ship(gun(), gun(), gun()), ship(threshold=2)).fire("Heron", "Kite", 5, 5, 5, 5)
    assert game.question.rule == "terra.fire"
    assert game.answer(5, 5).question.rule == "terra.effect"
    assert game.question.seat == "blue"


def test_each_damaging_hit_past_the_threshold_rolls_once_whatever_its_damage():
    game = duel(ship(gun(count=2, damage=2)), ship(threshold=1))
    game.fire("Heron", "Kite", [5, 5], [5, 5], 6, 6)
    assert (game["Kite"].hull_left, game["Kite"].thrust, game.actions) == (2, 6, ())


def test_the_hit_that_destroys_a_ship_brings_no_roll():
    assert suffers(theirs=ship(hull_points=1)).actions == ()


def test_1_costs_accuracy_next_round_only():
    game = suffers(1)
    assert kite_needs(game) == 5
    assert kite_needs(kites_next_attack(game)) == 6
    assert kite_needs(kites_next_attack(game)) == 5


def test_2_stops_attacks_next_round_only():
    game = suffers(2, theirs=ship(marines=2))
    assert kite_needs(game) == 5
    assert game.end_round().to_movement()["Kite"].activity == "waiting"
    game.do("done").refused("cannot attack", "fire", unit="Kite", target="Heron")
    game.refused("cannot attack", "board", unit="Kite", target="Heron", marines=1)
    assert kite_needs(kites_next_attack(game.end_round())) == 5


def test_3_stops_movement_and_attacks_next_round_only():
    game = suffers(3).end_round().to_movement()
    game.refused("cannot move", "move", unit="Kite", legs="1")
    game.do("done").refused("cannot attack", "fire", unit="Kite", target="Heron")
    assert game.end_round().to_movement()["Kite"].activity == "waiting"


def test_4_raises_the_turning_cost_for_the_game():
    game = suffers(4).end_round().to_attack().end_round().to_movement().do("done", side="blue")
    game.refused("costs 9", "move", unit="Kite", legs="6, P90")


def test_5_costs_accuracy_for_the_game_but_not_in_this_phase():
    game = suffers(5)
    assert kite_needs(game) == 5
    assert kite_needs(kites_next_attack(game)) == 6
    assert kite_needs(kites_next_attack(game)) == 6


@pytest.mark.parametrize(("thrust", "left"), [(8, 7), (0, 0)])
def test_6_costs_thrust_but_not_below_0(thrust, left):
    assert suffers(6, theirs=ship(thrust=thrust))["Kite"].thrust == left


def test_7_lets_the_attacker_destroy_a_system():
    game = suffers(7, theirs=ship(systems={"s1": {"name": "Jump drive"}}))
    assert game.question.seat == "blue"
    assert game.answer("s1")["Kite"].systems["s1"].destroyed


def test_7_takes_one_weapon_of_a_battery_which_still_fires_in_this_phase():
    game = suffers(7, theirs=ship(gun(count=3))).fire("Kite", "Heron")
    assert game.question.count == 3
    assert kites_next_attack(game.answer([1, 1, 1])).fire("Kite", "Heron").question.count == 2


@pytest.mark.parametrize(
    ("facing", "armor"), [("fore", (7, 6, 4)), ("side", (8, 5, 4)), ("aft", (8, 6, 3))]
)
def test_8_weakens_the_facing_struck(facing, armor):
    kite = suffers(8, facing=facing)["Kite"]
    assert (kite.armor_fore, kite.armor_side, kite.armor_aft) == armor


def test_8_counts_against_the_very_next_attack():
    game = duel(ship(gun(), gun()), ship(threshold=0)).fire("Heron", "Kite", 5, 5, 8, 5)
    assert game.question.needs == 4


def test_9_kills_a_marine():
    assert suffers(9, theirs=ship(marines=2))["Kite"].marines == 1


def test_10_takes_one_more_hull_point_with_no_further_roll():
    game = suffers(10)
    assert (game["Kite"].hull_left, game.actions) == (4, ())
    assert suffers(10, theirs=ship(hull_points=2))["Kite"].destroyed


@pytest.mark.parametrize("effect", [6, 7, 9])
def test_a_result_with_nothing_to_harm_does_nothing(effect):
    game = suffers(effect, theirs=ship(weapons={}, thrust=0))
    assert "nothing is left for it to harm" in game.log
    assert (game["Kite"].marines, game["Kite"].thrust, game["Kite"].hull_left) == (0, 0, 5)


def test_effects_add_up():
    game = Story(blue={"Heron": ship(gun(count=3))}, red={"Kite": ship(threshold=0)}).to_attack()
    game.fire("Heron", "Kite", [5, 5, 5], [5, 5, 5], 1, 1, 5).end_round()
    assert kite_needs(kites_next_attack(game)) == 8


@pytest.mark.parametrize("row", [8, 9, 10])
def test_a_referees_own_row_is_pinned_on_the_ship_instead(row):
    kite = suffers(row, theirs=ship(marines=2), **{f"effect_{row}": "Fire aboard"})["Kite"]
    assert kite.reminders == ("Fire aboard",)
    assert (kite.armor_side, kite.marines, kite.hull_left) == (6, 2, 5)
