import pytest

from tests.rulesets.sword_of_terra.story import Story, duel, rack, ship, wing

rule = pytest.mark.rule

AT_KITE = {"unit": "Heron", "target": "Kite"}


@rule("terra.result")
def test_a_result_takes_hull_points_and_ends_the_units_attacks():
    game = duel().do("damage", **AT_KITE, amount=2)
    assert (game["Kite"].hull_left, game["Heron"].activity, game.state.turn) == (4, "done", "red")


@pytest.mark.parametrize(("hits", "effects"), [(None, 3), (5, 3), (2, 2), (1, 1)])
def test_each_hit_past_the_threshold_brings_an_effect(hits, effects):
    game = duel(theirs=ship(hull_points=9, threshold=2))
    game.do("damage", *[6] * effects, **AT_KITE, amount=5, hits=hits)
    assert (game["Kite"].hull_lost, game["Kite"].thrust, game.actions) == (5, 8 - effects, ())


def test_the_side_struck_is_asked_only_for_the_effect_that_needs_it():
    game = duel(theirs=ship(threshold=0)).do("damage", 8, "aft", **AT_KITE, amount=1)
    assert game["Kite"].armor_aft == 3
    game = duel(theirs=ship(threshold=0)).do("damage", 8, **AT_KITE, amount=1, facing="side")
    assert game["Kite"].armor_side == 5


def test_a_ship_destroyed_by_a_result_still_attacks():
    game = duel().do("damage", **AT_KITE, amount=6)
    assert game.do("damage", unit="Kite", target="Heron", amount=1)["Heron"].hull_lost == 1


def test_a_unit_can_give_results_at_two_targets():
    game = Story(blue={"Heron": ship()}, red={"Kite": ship(), "Wasps": wing(4)}).to_attack()
    game.do("damage", **AT_KITE, amount=1, finish=False)
    game.do("damage", unit="Heron", target="Wasps", amount=3)
    assert (game["Kite"].hull_lost, game["Wasps"].hull_left, game.state.turn) == (1, 1, "red")


def test_a_result_keeps_to_the_turn_and_has_to_add_up():
    game = duel()
    game.refused("turn of blue", "damage", unit="Kite", target="Heron", amount=1)
    game.refused("hits must be 1 to 2, not 3", "damage", **AT_KITE, amount=2, hits=3)
    game.refused("hits must be 1 to 2, not 0", "damage", **AT_KITE, amount=2, hits=0)
    game.do("damage", unit="Heron", amount=0)
    game.refused("already finished", "damage", **AT_KITE, amount=1)


def test_damage_from_nobody_uses_no_turn():
    game = duel().do("damage", target="Heron", amount=2)
    assert (game["Heron"].hull_lost, game["Heron"].activity) == (2, "waiting")


def arrived():
    game = duel(ship(rack()), ship(threshold=1)).launch("Heron", "Kite")
    return game.end_round().to_attack("aft")


def test_a_salvos_result_takes_the_place_of_its_dice():
    game = arrived().end_round().do("damage", unit="m1", target="Kite", amount=2)
    assert [question.asked.rule for a in game.actions for question in a.questions] == [
        "terra.effect"
    ]
    game.answer(8)
    assert (game["Kite"].hull_lost, game["Kite"].armor_aft, game.state.salvos) == (2, 3, {})
    assert "Called off" not in game.log


def test_a_result_at_a_salvo_shoots_missiles_down():
    game = arrived().do("done", side="blue").do("damage", unit="Kite", target="m1", amount=2)
    assert game.state.salvos["m1"].missiles == 1
