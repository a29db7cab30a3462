"""A turn with no steps: marks, tools, and what its end brings."""

import pytest

from tests.rulesets.full_thrust.story import NOTHING, PDS, Story, hangar, part, ship

RACK = part("rack")

rule = pytest.mark.rule


def on_sheets(ours=None, theirs=None, **settings):
    """Heron against Kite, in turn 2."""
    game = Story(settings, blue={"Heron": ours or ship()}, red={"Kite": theirs or ship()})
    return game.do("play", play="sheets").do("done").to("sheets")


@rule("ft.sheets")
def test_the_way_of_playing_changes_only_as_a_turn_ends():
    game = on_sheets()
    assert (game.state.round, game.state.phase, game.state.play) == (2, "sheets", "sheets")
    assert {each.activity for each in game.state.actors} == {"idle"}
    game.do("play", play="guided")
    assert game.state.step == "sheets"
    game.do("end_turn")
    assert (game.state.round, game.state.step, game["Kite"].activity) == (3, "orders", "waiting")
    game.refused("just the sheets", "end_turn")


def test_a_row_crossed_out_by_hand_is_due_its_check_until_it_is_rolled_mended_or_skipped():
    game = on_sheets().fix("Kite", hull_left=31)
    assert game["Kite"].checks_due == 0
    assert game.fix("Kite", hull_left=30)["Kite"].checks_due == 1
    assert game.do("end_turn")["Kite"].checks_due == 1
    assert game.fix("Kite", hull_left=31)["Kite"].checks_due == 0
    assert game.fix("Kite", hull_left=30).do("skip_checks", unit="Kite")["Kite"].checks_due == 0
    game.fix("Kite", hull_left=20).do("threshold", {"firecon"}, unit="Kite")
    assert (game["Kite"].checks_due, game.out("Kite")) == (0, {"firecon"})


@rule("ft.sheets")
def test_two_rows_crossed_out_together_add_one_to_each_die():
    game = on_sheets(core_systems=False).fix("Kite", hull_left=20)
    assert game["Kite"].checks_due == 2
    game.do("threshold", [3, 4], unit="Kite", extra_rows=1)
    assert game.out("Kite") == {"firecon"}
    game.refused("only 2 rows", "threshold", unit="Kite", extra_rows=2)


def test_a_ship_attacks_at_any_moment_and_as_often_as_its_player_says():
    game = on_sheets(theirs=ship(armour=2))
    game.do("damage", unit="Heron", target="Kite", amount=3, through=2)
    game.do("damage", unit="Heron", target="Kite", amount=3)
    assert (game["Kite"].armour_lost, game["Kite"].hull_lost) == (2, 4)


def test_an_open_roll_outlasts_marking_and_the_turn_ends_once_it_is_in():
    game = on_sheets(core_systems=False).do("damage", target="Kite", amount=10)
    game.do("answer", question=game.question_id, dice=[6], so_far=True)
    game.fix("Heron", hull_left=38).do("end_turn").fix("Heron", hull_left=37)
    assert (game.state.round, game.state.step) == (2, "closing")
    game.refused("already ending", "end_turn")
    game.answer([1])
    assert (game.state.round, game["Kite"].hull_lost, game.out("Kite")) == (3, 10, {"drive"})
    assert game["Heron"].hull_lost == 3


def test_a_mark_that_ends_an_open_roll_leaves_nothing_for_the_referee_to_do():
    game = on_sheets().do("damage", target="Kite", amount=10).fix("Kite", hull_left=0)
    assert not game.actions


@rule("ft.sheets")
def test_the_turns_end_counts_down_and_tests_the_core_but_repairs_nothing_unasked():
    game = on_sheets().knock_out("Heron", "firecon", "power_core")
    game.knock_out("Kite", "bridge").answer(2)
    game.do("end_turn", 4)
    assert (game.out("Heron"), game.out("Kite")) == ({"firecon", "power_core"}, {"bridge"})
    game.do("end_turn", 5)
    assert (game["Heron"].destroyed, game.out("Kite")) == (True, set())
    assert game.state.result.winners == ("red",)


def test_repairs_are_rolled_once_in_a_turn():
    game = on_sheets().knock_out("Heron", "firecon").do("repair", 5, unit="Heron")
    game.refused("nothing to repair", "repair", unit="Heron")
    game.do("end_turn").do("repair", 6, unit="Heron")
    assert game.out("Heron") == set()


def test_the_initiative_is_rolled_once_in_a_turn():
    game = on_sheets().do("initiative", 2, 5)
    assert (game.state.order, game.state.step) == (("blue", "red"), "sheets")
    game.refused("already settled", "initiative")
    assert game.do("end_turn").do("initiative", 6, 1).state.order == ("red", "blue")


@rule("ft.sheets")
def test_orders_are_revealed_together_and_once_in_a_turn():
    game = on_sheets().do("order", unit="Heron", order="P1+2")
    game.refused("yet to come from red", "reveal_orders")
    assert "P1" not in game.log
    game.do("done", seat="red").do("reveal_orders")
    assert [(s.speed, s.course) for s in game.state.units.values()] == [(6, 2), (4, 3)]
    game.do("order", unit="Heron", order="+1").do("done", seat="red")
    game.refused("for the next", "reveal_orders")
    assert game.do("end_turn").do("reveal_orders")["Heron"].speed == 7


def test_an_order_written_early_stands_when_the_next_turn_is_guided():
    game = on_sheets().do("order", unit="Heron", order="+2").do("play", play="guided")
    game.do("end_turn")
    assert (game["Heron"].activity, game["Kite"].activity) == ("done", "waiting")
    assert game.do("done").to("orders")["Heron"].speed == 6


def test_an_order_launches_a_group_which_can_then_attack():
    game = on_sheets(ship(bay=hangar())).launch("Heron").do("done").do("reveal_orders")
    game.do("damage", unit="Herona", target="Kite", amount=4)
    assert (game["Herona"].flying, game["Kite"].hull_lost) == (True, 4)


@rule("ft.sheets")
def test_salvos_that_strike_together_share_the_point_defence_and_one_check():
    game = on_sheets(ship(a=RACK, b=RACK), ship(pds=PDS), core_systems=False)
    game.do("launch", unit="Heron", weapon="a").do("launch", unit="Heron", weapon="b")
    game.do("salvo_strike", "fire", 2, 4, 1, [6], [5], NOTHING, salvos=["m1", "m2"], target="Kite")
    assert (game["Kite"].hull_lost, game.state.salvos, game.actions) == (11, {}, ())


def two_salvos_at(defender):
    game = on_sheets(ship(a=RACK, b=RACK), defender).do("standing_order", order="pause", on=False)
    return game.do("launch", unit="Heron", weapon="a").do("launch", unit="Heron", weapon="b")


@rule("ft.sheets")
def test_the_defender_changes_how_point_defence_is_shared_out():
    game = two_salvos_at(ship(a=PDS, b=PDS)).do("salvo_strike", salvos=["m1", "m2"], target="Kite")
    assert (game.question.seat, game.options) == ("red", ["fire", "change-Kite"])
    assert game.question.hint.count("1 × Point defence") == 2
    assert game.answer("change-Kite").options == game.answer("0").options == ["0", "1", "2"]
    # One missile of the first is unopposed. Two 4s kill both of the second's.
    game.answer("2", "fire", 1, 2, [4, 4], [5])
    assert (game["Kite"].hull_lost, game.actions) == (5, ())


@rule("ft.sheets")
def test_what_is_kept_back_fires_at_a_later_strike_which_leaves_no_choice():
    game = two_salvos_at(ship(a=PDS, b=PDS))
    game.do("salvo_strike", "change-Kite", "1", "fire", 1, [4], salvos=["m1"], target="Kite")
    game.do("salvo_strike", 1, salvos=["m2"], target="Kite")
    assert game.question.count == 1
    assert (game.answer([4])["Kite"].hull_lost, game.actions) == (0, ())


def test_a_scattergun_is_spent_only_if_its_owner_agrees():
    game = two_salvos_at(ship(gun=part("scattergun")))
    game.do("salvo_strike", "change-Kite", "0", "fire", 1, [3], salvos=["m1"], target="Kite")
    assert (game["Kite"].hull_lost, game["Kite"].systems["gun"].spent) == (3, False)


def test_a_standing_order_leaves_the_sharing_out_to_the_app():
    game = two_salvos_at(ship(a=PDS)).do("standing_order", order="defence", seat="red")
    assert game.do("salvo_strike", salvos=["m1", "m2"], target="Kite").question.purpose == "lock"


@pytest.mark.parametrize("defender", [ship(), ship(a=PDS)])
def test_with_closed_sheets_the_defender_is_asked_whatever_it_has(defender):
    game = two_salvos_at(defender).do("permit", sheets="closed")
    game.do("salvo_strike", salvos=["m1"], target="Kite")
    assert (game.question.seat, game.options[0]) == ("red", "fire")


@rule("ft.sheets")
def test_a_bolt_bursts_at_its_mark_on_friend_and_foe():
    game = on_sheets(ship(bolt=part("bolt_launcher", rating=2)), ship(pds=PDS))
    game.do("launch", unit="Heron", weapon="bolt")
    game.do("salvo_strike", {"Heron", "Kite"}, "fire", 6, 2, 5, salvos=["m1"])
    assert (game["Heron"].hull_lost, game["Kite"].hull_lost) == (2, 5)
    assert (game.state.salvos, game.actions) == ({}, ())


def test_an_antimatter_missile_takes_in_the_ships_near_its_target():
    game = on_sheets(ship(it=part("antimatter_missile"))).do("launch", unit="Heron", weapon="it")
    game.do("salvo_strike", {"Heron"}, "2", 4, [1, 2, 3], salvos=["m1"], target="Kite")
    assert (game["Heron"].hull_lost, game["Kite"].hull_lost, game.state.salvos) == (4, 6, {})


@rule("ft.sheets")
def test_rockets_stay_in_flight_while_another_salvo_strikes_their_target():
    game = on_sheets(ship(pod=part("rocket_pod", arcs=("F",)), heavy=part("heavy_missile")))
    game.do("launch", [6, 1], unit="Heron", weapon="pod", target="Kite", range=6)
    game.do("launch", unit="Heron", weapon="heavy")
    game.do("salvo_strike", [1, 1, 2], salvos=["m2"], target="Kite")
    assert (game["Kite"].hull_lost, list(game.state.salvos)) == (4, ["m1"])
    game.do("salvo_strike", 6, salvos=["m1"])
    assert (game["Kite"].hull_lost, game.state.salvos) == (7, {})


def test_a_layer_crossed_out_by_hand_counts_as_damage_taken():
    game = on_sheets(theirs=ship(armour=4)).do("correct_armour", unit="Kite", layer=1, left=1)
    assert game.facts[-1].amounts == {"marked": 3}


def test_missile_fighters_launch_their_salvo_at_any_moment():
    game = on_sheets(ship(bay=hangar("missile")), edition="continuum").launch("Heron").do("done")
    game.do("reveal_orders").do("launch_missiles", unit="Herona")
    game.do("salvo_strike", 2, [1, 3], salvos=["m1"], target="Kite")
    assert (game["Kite"].hull_lost, game["Herona"].torpedoes_spent) == (4, True)


def test_a_salvo_that_homes_needs_its_target():
    game = on_sheets(ship(a=RACK)).do("launch", unit="Heron", weapon="a")
    game.refused("Target is missing", "salvo_strike", salvos=["m1"])


def test_a_salvo_that_nobody_speaks_for_is_gone_with_the_turn():
    game = on_sheets(ship(a=RACK)).do("launch", unit="Heron", weapon="a")
    game.refused("does not go for", "salvo_strike", salvos=["m1"], target="Heron")
    assert game.do("end_turn").state.salvos == {}
    assert game["Heron"].systems["a"].spent


@rule("ft.sheets")
def test_boarders_are_put_aboard_and_fight_one_round_in_a_turn():
    game = on_sheets(ship(marines=3), ship(crew=2)).knock_out("Kite", "firecon")
    game.do("send_boarders", unit="Heron", target="Kite", marines=3)
    assert (game.people("Heron"), game.people("Kite", "blue")) == ((0, 1), (3, 0))
    game.refused("comes first", "repair", unit="Kite")
    game.do("fight", [1, 1], [1, 1, 1], unit="Kite")
    game.refused("has been fought", "fight", unit="Kite")
    game.put("Kite", "red").do("end_turn")
    assert (game["Kite"].side, game.state.result.winners) == ("blue", ("blue",))
