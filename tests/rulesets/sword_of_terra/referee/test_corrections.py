import pytest

from tests.rulesets.sword_of_terra.story import Story, duel, gun, rack, ship


def test_a_correction_stays_when_the_round_turns():
    changes = {
        "thrust": 3,
        "marines": 7,
        "armor_aft": 9,
        "accuracy": -2,
        "hull_left": 2,
        "tag": "X9",
    }
    game = duel().do("correct_unit", unit="Kite", reason="picked up a lifeboat", **changes)
    game.do("correct_weapon", unit="Kite", weapon="w1", power=4)
    kite = game.end_round().to_attack().end_round()["Kite"]
    assert {field: getattr(kite, field) for field in changes} == changes
    assert kite.weapons["w1"].power == 4
    assert "marines 0 → 7" in game.log
    assert "“picked up a lifeboat”" in game.log


def test_an_effect_taken_off_by_hand_does_not_come_back():
    game = duel(theirs=ship(threshold=0)).fire("Heron", "Kite", 5, 5, 3)
    game.do("correct_unit", unit="Kite", next_round=[]).end_round().to_movement()
    assert game["Kite"].activity == "waiting"


@pytest.mark.parametrize("typed", [2, 2.0, "2", " 2 ", "+2", "2.0", "2,0", "２", '2"'])
def test_numbers_as_people_type_them(typed):
    assert duel().do("correct_unit", unit="Kite", thrust=typed)["Kite"].thrust == 2


@pytest.mark.parametrize("typed", ["-1", "−1", "–1", "- 1"])
def test_minus_signs_as_people_type_them(typed):
    assert duel().do("correct_unit", unit="Kite", accuracy=typed)["Kite"].accuracy == -1


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"marines": -2}, "Marines must be 0 or more, not -2"),
        ({"marines": "two"}, "Marines must be a whole number, not “two”"),
        ({"marines": True}, "Marines must be a number"),
        ({"thrust": 2.5}, "Thrust must be a whole number, not 2.5"),
        ({"hull_points": 10**9}, "Hull points must be 99 or less"),
        ({"hull_left": 7}, "only 6 Hull Points"),
        ({"name": "x" * 10_000}, "Name is too long: 10,000 characters. The most is 60"),
        ({"name": " \u200b "}, "Name cannot be empty"),
        ({"seat": "nobody"}, "no seat “nobody”"),
        ({"tag": "b1"}, "already has the tag B1"),
        ({"colour": "red"}, "“colour” is not something"),
    ],
)
def test_a_bad_correction_names_its_cause(change, why):
    duel().refused(why, "correct_unit", unit="Kite", **change)


def test_a_name_cannot_pose_as_a_mention():
    game = duel().do("correct_unit", unit="Kite", name="A\x02blue\x03\n B")
    assert game["Kite"].name == "Ablue B"


def test_a_ship_destroyed_by_hand_is_out_and_can_be_brought_back():
    game = Story(blue={"Heron": ship()}, red={"Kite": ship(), "Hawk": ship()}).to_movement()
    assert game.do("correct_unit", unit="Kite", hull_left=0)["Kite"].activity == "idle"
    assert game.do("done").end_round()["Kite"].fate == "wrecked"
    game.do("correct_unit", unit="Kite", hull_left=1)
    assert (game.to_movement()["Kite"].activity, game.state.sides["blue"].score) == ("waiting", 0)


def test_damage_marked_by_hand_in_the_attack_phase_is_pending():
    game = Story(blue={"Heron": ship()}, red={"Kite": ship(), "Hawk": ship()}).to_attack()
    assert game.do("correct_unit", unit="Kite", hull_left=0)["Kite"].activity == "waiting"


def test_a_weapon_mended_while_its_loss_is_pending_fires_only_once():
    game = duel(theirs=ship(gun(count=2), threshold=0)).fire("Heron", "Kite", 5, 5, 7)
    game.do("correct_weapon", unit="Kite", weapon="w1", lost=0)
    assert game.fire("Kite", "Heron").question.count == 2


def test_a_unit_can_be_given_its_turn_back():
    game = duel().fire("Heron", "Kite", 1).do("act_again", unit="Heron").do("done", side="red")
    assert game.fire("Heron", "Kite", 5, 5)["Kite"].hull_left == 5


def test_weapons_and_systems_can_be_added_and_removed():
    game = duel().do("correct_weapon", unit="Heron", name="Lance", range=3, accuracy=9, power=9)
    game.do("correct_weapon", unit="Heron", weapon="w1", remove=True)
    game.do("correct_system", unit="Heron", name="Cloak").fire("Heron", "Kite")
    assert (game["Kite"].hull_left, game["Heron"].systems["s1"].name) == (5, "Cloak")


def test_a_salvo_can_be_corrected_or_removed():
    game = duel(ship(rack(count=2))).launch("Heron", "Kite").launch("Heron", "Kite")
    game.do("correct_salvo", salvo="m1", missiles=0).do("correct_salvo", salvo="m2", arrived="aft")
    assert game.end_round([2, 2, 1])["Kite"].hull_left == 4


def test_a_reinforcement_acts_in_the_phase_that_it_arrives_without_taking_anyones_turn():
    game = duel().do("done", side="blue").fire("Kite", "Heron", 5)
    game.do("add_unit", seat="blue", design="frigate", name="Relief")
    assert game.answer(5)["Heron"].hull_left == 5
    *_, relief = game.state.units.values()
    assert (game.state.turn, relief.name, relief.tag) == ("blue", "Relief", "B2")


def test_a_side_that_joins_in_mid_round_gets_its_turn():
    game = duel().do("add_side", name="Pirates").do("add_unit", seat="side3", design="cutter")
    assert game.do("done", side="blue").state.turn == "side3"


def test_removing_a_unit_takes_its_conditions_and_salvos_with_it():
    wins = {"blue": [{"goal": "defeat", "unit": "Kite"}]}
    game = Story(wins=wins, blue={"Heron": ship(rack())}, red={"Kite": ship(), "Hawk": ship()})
    game.to_attack().launch("Heron", "Kite").do("remove_unit", unit="Kite").end_round()
    assert (game.state.salvos, game.state.sides["blue"].conditions) == ({}, ())


def test_a_new_last_round_replaces_the_old_one_for_every_side():
    game = duel().do("add_condition", side="red", goal="points", from_round=1)
    game.do("add_condition", side="red", goal="points", from_round=2).end_round()
    assert game.state.result is None
    assert game.to_attack().end_round().state.result.winners == ("blue", "red")


def test_a_measurement_can_be_overruled():
    game = duel().fire("Heron", "Kite", 5, 5, range=13, overrule=True)
    assert game["Kite"].hull_left == 5
    assert game.log.count("The referee overrules: Gun reaches only 12″.") == 1
