import pytest

from app.engine.core.position import REFEREE
from app.rulesets.full_thrust.craft.flying import allowance
from app.rulesets.full_thrust.odds import live
from tests.rulesets.full_thrust.story import PDS, SCREEN, duel, hangar, ship

rule = pytest.mark.rule


def attacking(target=None, *answers, **craft):
    game = duel(ship(bay=hangar(**craft)), target).launch("Heron").to("allocate")
    return _attack(game, answers)


def _attack(game, answers):
    return game.do("engage", unit="Herona", target="Kite").to("orders", *answers)


def both_up(ours, theirs):
    return duel(ship(bay=ours), ship(bay=theirs)).launch("Heron").launch("Kite").to("allocate")


@rule("ft.fighter")
def test_a_carrier_keeps_its_course_and_speed_and_needs_its_hangar():
    game, launch = duel(ship(bay=hangar())), [{"group": "Herona"}]
    game.refused("keep its course and speed", "order", unit="Heron", order="+1", launch=launch)
    game.refused("keep its course and speed", "order", unit="Heron", order="P1", recover=True)
    game.knock_out("Heron", "bay").refused("not in a hangar", "order", unit="Heron", launch=launch)
    game.refused("no working hangar", "order", unit="Heron", recover=True)


@pytest.mark.parametrize(
    ("extras", "first", "then", "endurance"),
    [({}, 12, 24, 6), ({"fast": True}, 18, 36, 6), ({"long_range": True}, 12, 24, 9)],
)
def test_a_group_moves_half_as_far_on_the_turn_it_launches(extras, first, then, endurance):
    game = duel(ship(bay=hangar(**extras))).launch("Heron").to("fighters")
    assert (allowance(game.state, game["Herona"]), game["Herona"].endurance) == (first, endurance)
    assert allowance(game.next_turn().to("fighters").state, game["Herona"]) == then


def test_combat_and_a_secondary_move_each_cost_endurance():
    game = duel(ship(bay=hangar())).launch("Heron").to("allocate")
    game.do("correct_group", unit="Herona", endurance=1)
    game.refused("takes 2 endurance", "engage", unit="Herona", target="Kite", secondary=True)
    game.do("correct_group", unit="Herona", endurance=5)
    assert game.do("engage", unit="Herona", target="Kite", secondary=True)["Herona"].endurance == 3


def test_a_group_that_lands_refills_and_launches_in_the_second_turn_after():
    game = attacking(None, [1] * 6).do("order", unit="Heron", recover=True).next_turn({"Herona"})
    assert (game.state.round, game["Herona"].flying, game["Herona"].endurance) == (3, False, 6)
    game.refused("until turn 4", "order", unit="Heron", launch=[{"group": "Herona"}])
    assert game.next_turn().launch("Heron").to("fighters")["Herona"].flying


def test_a_ship_with_three_hangars_lands_two_groups_in_a_turn():
    game = duel(ship(a=hangar(), b=hangar(), c=hangar()))
    game.launch("Heron", "Herona", "Heronb", "Heronc").next_turn()
    game.do("order", unit="Heron", recover=True).to("fire")
    assert (game.question.budget, game.options) == (2, ["Herona", "Heronb", "Heronc"])
    game.answer({"Herona", "Heronc"})
    assert [game[f"Heron{mark}"].flying for mark in "abc"] == [False, True, False]


def test_a_group_in_its_hangar_dies_with_the_ship():
    assert duel(ship(bay=hangar())).fix("Heron", hull_left=0)["Herona"].craft == 0


@rule("ft.fighter-attack")
def test_survivors_of_point_defence_roll_as_class_one_beams():
    game = attacking(ship(armour=9, pds=PDS, screen=SCREEN), 6, 1, [4, 5, 6, 1], 4)
    assert (game["Herona"].craft, game["Kite"].armour_lost, game["Kite"].hull_lost) == (4, 3, 1)


def test_the_armourys_fighters_lose_one_to_point_defence_and_do_three_through_screens():
    game = attacking(ship(pds=PDS, pds2=PDS, screen=SCREEN), [4, 2], [1, 3, 4, 5, 6], 2)
    assert (game["Herona"].craft, game["Kite"].hull_lost) == (5, 3)


def test_continuums_dogfight_of_five_against_four_leaves_three_against_one():
    game = both_up(hangar(), hangar())
    game.do("correct_group", unit="Herona", craft=5).do("correct_group", unit="Kitea", craft=4)
    game.do("engage", unit="Herona", target="Kitea").do("done", [2, 2, 6, 4, 1], 3, [3, 1, 5, 5])
    assert (game["Herona"].craft, game["Kitea"].craft) == (3, 1)


def test_attack_fighters_add_one_but_only_a_natural_six_rolls_again():
    game = attacking(None, [2, 3, 4, 5, 6, 1], 3, role="attack")
    assert game["Kite"].hull_lost == 0 + 1 + 1 + 2 + 2


def test_torpedo_fighters_make_one_run_and_then_hit_only_on_sixes():
    game = attacking(ship(armour=20, screen=SCREEN), [1, 2, 3, 4, 5, 6], role="torpedo")
    assert (game["Kite"].armour_lost, game["Kite"].hull_lost) == (8, 7)
    _attack(game.to("allocate"), [[1, 2, 3, 4, 5, 6]])
    assert (game["Kite"].armour_lost, game["Kite"].hull_lost) == (9, 7)


def test_interceptors_cannot_harm_ships():
    game = duel(ship(bay=hangar("interceptor"))).launch("Heron").to("allocate")
    game.refused("cannot harm ships", "engage", unit="Herona", target="Kite")


def test_heavy_craft_shrug_off_fours_from_point_defence():
    assert attacking(ship(a=PDS, b=PDS), [4, 5], [1] * 5, heavy=True)["Herona"].craft == 5


@pytest.mark.parametrize(
    ("ours", "theirs", "rerolls", "kills"),
    [
        (hangar(), hangar(), [1], 4),
        (hangar("interceptor"), hangar(), [3], 6),
        (hangar(), hangar(heavy=True), [1], 3),
        (hangar("attack"), hangar(), [], 1),
        (hangar("torpedo"), hangar(), [], 1),
        (hangar("shuttle"), hangar(), [], 1),
    ],
)
def test_dogfight_dice_by_type(ours, theirs, rerolls, kills):
    game = both_up(ours, theirs).do("engage", unit="Herona", target="Kitea")
    game.next_turn([1, 2, 3, 4, 5, 6], *rerolls, [5, 5, 1, 1, 1, 1])
    assert (game["Kitea"].craft, game["Herona"].craft) == (6 - kills, 4)
    assert (game["Kitea"].endurance, game["Herona"].endurance) == (5, 5)


def test_a_group_with_no_endurance_defends_itself_on_sixes():
    game = both_up(hangar(), hangar()).do("correct_group", unit="Kitea", endurance=0)
    game.refused("takes 1 endurance", "engage", unit="Kitea", target="Heron")
    game.do("engage", unit="Herona", target="Kitea").next_turn([1] * 6, [4, 5, 6, 1, 1, 1])
    assert game["Herona"].craft == 5


def test_each_craft_that_starts_a_dogfight_ties_up_one():
    game = both_up(hangar(), hangar()).do("correct_group", unit="Herona", craft=2)
    game.do("engage", unit="Herona", target="Kitea").do("engage", unit="Kitea", target="Heron")
    game.answer([4, 1], [4, 4, 1, 1, 1, 1])
    assert (game.question.count, game.answer([1] * 3)["Herona"].craft) == (3, 0)


def test_two_groups_that_choose_each_other_have_one_dogfight():
    game = both_up(hangar(), hangar()).do("engage", unit="Herona", target="Kitea")
    game.do("engage", [4] * 6, [5] * 6, unit="Kitea", target="Herona")
    assert (game["Herona"].craft, game["Kitea"].craft, game.state.round) == (0, 0, 2)


def test_with_rerolls_off_a_dogfight_s_odds_have_none_either():
    """One craft against six kills 0, 1 or 2, with chances of a half, a third and a sixth."""
    game = duel(ship(bay=hangar()), ship(bay=hangar()), rerolls=False)
    game.launch("Heron").launch("Kite").to("allocate").do("correct_group", unit="Herona", craft=1)
    odds = live.engagement(game.state, REFEREE, "Herona", "Kitea")
    assert odds == pytest.approx((1 / 3 + 2 / 6, 1 - 1 / 2**6))
