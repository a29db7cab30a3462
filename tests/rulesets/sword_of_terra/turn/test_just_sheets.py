"""A round with no phases: marks, tools, and what its end brings."""

import pytest

from tests.rulesets.sword_of_terra.story import duel, gun, rack, ship

rule = pytest.mark.rule


def on_sheets(ours=None, theirs=None):
    """Heron against Kite, in round 2."""
    return duel(ours, theirs).do("play", play="sheets").end_round()


def mark(game, left):
    return game.do("correct_unit", unit="Kite", hull_left=left)["Kite"].checks_due


@rule("terra.sheets")
def test_each_box_crossed_out_past_the_threshold_is_due_an_effect():
    game = on_sheets(theirs=ship(threshold=2))
    assert [mark(game, left) for left in (4, 3, 1, 2)] == [0, 1, 3, 2]
    game.do("effects", 6, 8, "aft", unit="Kite", count=2)
    kite = game["Kite"]
    assert (kite.thrust, kite.armor_aft, kite.checks_due, kite.hull_left) == (7, 3, 0, 2)
    game.refused("not past its Threshold", "effects", unit="Heron")


@rule("terra.sheets")
def test_an_effect_for_the_next_round_lasts_for_that_round_alone():
    game = on_sheets(theirs=ship(threshold=0)).do("damage", 2, target="Kite", amount=1)
    game.do("damage", unit="Kite", target="Heron", amount=1).do("end_turn")
    game.refused("cannot attack this round", "damage", unit="Kite", target="Heron", amount=1)
    game.do("end_turn").do("damage", unit="Kite", target="Heron", amount=1)
    assert (game.state.round, game["Heron"].hull_lost) == (4, 2)


@rule("terra.sheets")
def test_a_destroyed_ship_attacks_until_the_round_ends_and_then_the_game_is_won():
    game = on_sheets().do("damage", unit="Heron", target="Kite", amount=6)
    game.do("damage", unit="Kite", target="Heron", amount=2)
    assert game.state.result is None
    game.do("end_turn")
    assert (game["Kite"].fate, game["Heron"].hull_lost) == ("wrecked", 2)
    assert game.state.result.winners == ("blue",)


@rule("terra.sheets")
def test_a_salvo_strikes_from_the_next_round_and_burns_out_after_its_third():
    game = on_sheets(ship(rack(), gun())).launch("Heron", "Kite")
    game.refused("first moves next round", "salvo_strike", salvo="m1", arc="aft")
    game.do("end_turn").launch("Heron", "Kite")
    game.do("salvo_strike", [1, 2, 9], salvo="m1", arc="aft")
    assert (game["Kite"].hull_lost, game["Heron"].weapons["w1"].salvos) == (2, 0)
    flying = [list(game.do("end_turn").state.salvos) for _ in range(4)]
    assert flying == [["m2"], ["m2"], ["m2"], []]


def test_a_salvo_flies_on_into_a_guided_round():
    game = on_sheets(ship(rack())).launch("Heron", "Kite").do("end_turn")
    game.do("play", play="guided").do("end_turn").to_attack("no")
    assert game.state.salvos["m1"].moves == 2


def test_a_ship_that_is_boarded_and_taken_changes_sides_as_the_round_ends():
    game = on_sheets(ship(marines=6), ship(marines=1)).board("Heron", "Kite", 6, 6)
    assert (game["Kite"].side, game["Kite"].captor) == ("red", "blue")
    assert game.do("end_turn")["Kite"].side == "blue"
