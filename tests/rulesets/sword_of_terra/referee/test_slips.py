"""Slips that are put right later, and corrections that stand for an event."""

import pytest

from app.engine.core.position import Viewer
from tests.rulesets.sword_of_terra.story import Story, duel, gun, rack, ship


def pair(ours=None, theirs=None, **settings):
    """Red has a second ship, so that the game outlasts Kite."""
    red = {"Kite": theirs or ship(), "Hawk": ship()}
    return Story(settings, blue={"Heron": ours or ship()}, red=red)


def fix(game, unit="Kite", **fields):
    return game.do("correct_unit", unit=unit, **fields)


def scores(game):
    return [side.score for side in game.state.sides.values()]


def captured():
    """12 of Heron's 14 marines take Kite from its 2, at no loss."""
    game = pair(ship(marines=14), ship(marines=2), boarding="missions").to_attack()
    assert game.board("Heron", "Kite", 12, 10, mission="capture")["Kite"].marines == 12
    return game


def test_a_wreck_that_is_mended_has_its_marines_objectives_and_salvos_back():
    game = pair(ship(rack()), ship(marines=4, objectives=("The Envoy",))).to_attack()
    fix(game.launch("Heron", "Kite"), hull_left=0).end_round()
    assert (game["Kite"].fate, game["Kite"].marines, game.state.salvos) == ("wrecked", 0, {})
    kite = fix(game, hull_left=1)["Kite"]
    assert (kite.fate, kite.marines, kite.objectives) == ("in_play", 4, ("The Envoy",))
    assert (game.state.salvos["m1"].missiles, scores(game)) == (3, [0, 0])


def test_a_prize_that_was_wrecked_by_a_slip_goes_to_its_captor():
    game = fix(captured(), hull_left=0).end_round()
    kite = fix(game, hull_left=6)["Kite"]
    assert (kite.side, kite.marines, scores(game)) == ("blue", 12, [200, 0])


@pytest.mark.parametrize(
    ("slip", "right"),
    [({"fate": "left"}, {"fate": "in_play"}), ({"seat": "blue"}, {"seat": "red"})],
)
def test_a_salvo_comes_back_with_its_target(slip, right):
    game = fix(pair(ship(rack())).to_attack().launch("Heron", "Kite"), **slip)
    assert not game.state.salvos
    assert list(fix(game, **right).state.salvos) == ["m1"]


def test_a_salvo_waits_unseen_while_its_target_is_hidden():
    game = pair(ship(rack())).to_attack().launch("Heron", "Kite").do("hide", unit="Kite")
    game.end_round().to_attack()
    assert (game.state.step, game.state.salvos["m1"].moves) == ("attack", 0)
    seen = {
        side: game.ruleset.view(game.state, frozenset(), seat(side)) for side in ("blue", "red")
    }
    assert (len(seen["blue"].salvos), len(seen["red"].salvos)) == (0, 1)
    game.do("hide", unit="Kite", hidden=False).end_round().to_attack("aft")
    assert game.state.salvos["m1"].arrived == "aft"


def seat(name):
    return Viewer(role="seat", seat=name)


def test_a_ship_given_to_another_side_is_no_prize():
    game = fix(pair().to_attack(), seat="blue")
    assert (game["Kite"].side, game["Kite"].prize, scores(game)) == ("blue", False, [0, 0])
    assert scores(fix(game, hull_left=0)) == [0, 100]


def test_a_prize_is_taken_by_hand_and_given_back():
    game = fix(pair(theirs=ship(marines=3)).to_attack(), captor="blue").end_round()
    assert (game["Kite"].side, game["Kite"].marines, scores(game)) == ("blue", 0, [200, 0])
    fix(game, captor="")
    assert (game["Kite"].side, game["Kite"].marines, scores(game)) == ("red", 3, [0, 0])


@pytest.mark.parametrize("later", [False, True])
def test_the_party_goes_home_from_a_ship_that_was_not_taken(later):
    game = captured()
    fix(game.end_round() if later else game, captor="")
    assert (game["Heron"].marines, game["Kite"].marines, game["Kite"].side) == (14, 0, "red")
    assert scores(game) == [0, 0]


def test_a_turn_given_back_owes_what_it_did_before_the_move():
    game = fix(pair(), "Heron", run_owed=1).to_movement().do("move", unit="Heron", legs="2, P90")
    assert game["Heron"].run_owed == 3
    assert game.do("act_again", unit="Heron")["Heron"].run_owed == 1


def test_on_the_map_a_turn_given_back_starts_from_where_it_did():
    game = pair().plot(Heron=(5, 5, 0), Kite=(9, 9, 0), Hawk=(9, 12, 0)).to_movement()
    game.do("move", unit="Heron", legs="2, P90").do("act_again", unit="Heron")
    assert game.where("Heron") == (5, 5, 0)


def test_a_weapon_and_accuracy_lost_by_hand_in_the_attack_phase_last_until_it_ends():
    game = fix(duel().do("correct_weapon", unit="Heron", weapon="w1", lost=1), "Heron", accuracy=-2)
    assert game.fire("Heron", "Kite").question.needs == 5
    game.answer(1).end_round().to_attack()
    game.refused("nothing left to fire", "fire", unit="Heron", target="Kite")


def test_calling_off_the_second_weapon_leaves_the_firsts_damage():
    game = duel(ship(gun(), gun(name="Lance"))).fire("Heron", "Kite", 5, 5, 6)
    game.do("cancel", action=game.actions[0].id)
    assert (game["Kite"].hull_left, game["Heron"].used.shots, game.actions) == (5, {"w1": 1}, ())
    assert "The weapons that had finished stand" in game.facts[-1].text
    assert [[die.face for die in roll.dice] for roll in game.facts[-1].rolls] == [[6]]


def test_a_correction_does_not_end_a_phase():
    game = duel().do("done", side="blue").do("hide", unit="Kite")
    assert (game.state.round, game.state.step) == (1, "attack")
    assert game.do("note", text="Hm").do("hide", unit="Kite", hidden=False).state.turn == "red"
    game.refused("not being held", "play_on")
    assert fix(game, this_round=["adrift"]).do("play_on").state.round == 2


def test_back_from_the_tape_play_waits_for_each_ships_place_and_heading():
    game = pair().plot(Heron=(5, 5, 90), Kite=(40, 5, 270), Hawk=(40, 9, 180))
    game.do("settings", settings={"table": "tape"}).to_attack()
    game.do("settings", settings={"table": "plotted"})
    assert (game.where("Heron"), game.where("Hawk")) == ((5, 5, 90), (40, 9, 180))
    game.do("place", unit="Kite", x=9, y=5).do("place", unit="Heron", heading=90)
    assert (game.state.to_place, game.where("Kite")) == (("Kite", "Hawk"), (9, 5, 270))
    game.refused("Play is held", "done")
    game.do("place", unit="Kite", x=30, heading=0).do("place", unit="Hawk", heading=0)
    assert (game.state.round, game.state.step, game.state.to_place) == (1, "attack", ())
    assert game.do("place", unit="Kite", x=9).state.turn == "blue"


def test_calling_off_a_damage_effect_leaves_the_damage_and_fires_no_more():
    game = fix(duel(ship(gun(), gun(name="Lance"))), threshold=0).fire("Heron", "Kite", 5, 5)
    assert game.question.title == "Damage effect"
    game.do("cancel", action=game.actions[0].id)
    assert (game["Kite"].hull_left, game["Heron"].used.shots, game.actions) == (5, {"w1": 1}, ())
