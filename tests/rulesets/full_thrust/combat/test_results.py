import pytest

from tests.rulesets.full_thrust.story import (
    FIRECON,
    NOTHING,
    PDS,
    Story,
    beam,
    duel,
    hangar,
    part,
    ship,
)

rule = pytest.mark.rule

RACK = part("rack")
AT_KITE = {"unit": "Heron", "target": "Kite"}


def armed(**fields):
    return ship(gun=beam(2), **fields)


def boxes(game, name="Kite"):
    return game[name].armour_lost, game[name].hull_lost


@rule("ft.result")
@pytest.mark.parametrize(
    ("amount", "through", "lost"), [(3, 0, (3, 0)), (6, 0, (4, 2)), (5, 2, (3, 2)), (2, 2, (0, 2))]
)
def test_a_result_fills_armour_first_but_for_what_goes_through(amount, through, lost):
    game = duel(armed(), armed(armour=4)).to("fire")
    game.do("damage", **AT_KITE, amount=amount, through=through)
    assert boxes(game) == lost
    assert (game["Heron"].activity, game.state.turn) == ("done", "red")


def test_a_lost_row_brings_its_check():
    game = duel(armed(), armed()).to("fire").do("damage", {"gun"}, **AT_KITE, amount=10)
    assert (game["Kite"].hull_lost, game.out("Kite")) == (10, {"gun"})


def test_an_attack_that_did_nothing_needs_no_target():
    game = duel(armed(), armed()).to("fire")
    game.refused("Target is missing", "damage", unit="Heron", amount=1)
    game.do("damage", unit="Heron", amount=0)
    assert game.state.turn == "red"
    assert "fires: no damage" in game.log


def test_each_target_takes_a_fire_control():
    red = {"Kite": armed(), "Hawk": armed(), "Owl": armed()}
    game = Story(blue={"Heron": armed(second=FIRECON)}, red=red).to("fire")
    game.do("damage", **AT_KITE, amount=1, finish=False)
    game.refused("already fired at", "damage", **AT_KITE, amount=1)
    game.do("damage", unit="Heron", target="Hawk", amount=2, finish=False)
    assert (game["Hawk"].hull_lost, game["Heron"].activity) == (2, "done")


def test_a_result_keeps_to_the_order_of_fire():
    game = duel(armed(), armed())
    game.refused("when ships fire", "damage", **AT_KITE, amount=1)
    game.to("fire").refused("turn of blue", "damage", unit="Kite", target="Heron", amount=1)
    game.refused("1 at most, not 2", "damage", **AT_KITE, amount=1, through=2)
    game.refused("own target", "damage", unit="Heron", target="Heron", amount=1)


def test_on_the_map_something_has_to_bear():
    red = {"Kite": armed(), "Hawk": armed()}
    game = Story(blue={"Heron": armed()}, red=red).to("fire")
    game.plot(Heron=(0, 0, 90), Kite=(40, 0, 90), Hawk=(5, 0, 90))
    game.refused("Nothing on .*Heron.* bears", "damage", **AT_KITE, amount=1)


def test_a_one_shot_weapon_is_spent_only_if_it_is_named():
    game = duel(armed(a=part("submunition"), b=part("submunition")), armed()).to("fire")
    game.refused("not a one-shot", "damage", **AT_KITE, amount=1, spent=["gun"])
    game.do("damage", **AT_KITE, amount=1, spent=["a"])
    assert [game["Heron"].systems[key].spent for key in "ab"] == [True, False]


def test_under_free_fire_results_are_pending_and_share_one_check():
    blue = {"Heron": armed(), "Egret": armed()}
    game = Story({"free_fire": True}, blue=blue, red={"Kite": armed()}).to("fire")
    game.do("damage", **AT_KITE, amount=10).do("damage", unit="Egret", target="Kite", amount=10)
    assert (game["Kite"].hull_lost, game["Kite"].pending.total) == (0, 20)
    game.do("damage", unit="Kite", amount=0)
    assert (game.question.needs, game.question.target.amount) == (4, 5)


def test_damage_from_nobody_comes_at_any_time_and_uses_no_turn():
    game = duel(armed(), armed()).do("damage", NOTHING, target="Kite", amount=10)
    assert (game["Kite"].hull_lost, game["Kite"].activity) == (10, "waiting")


def two_salvos(target):
    game = duel(ship(a=RACK, b=RACK), target).to("salvos")
    game.do("launch", unit="Heron", weapon="a").do("launch", unit="Heron", weapon="b")
    return game.to("fire", "Kite", "Kite"), *game.state.salvos


def test_salvos_given_as_results_ask_for_no_dice_and_share_one_check():
    game, first, second = two_salvos(ship(hull=12, a=PDS, b=PDS))
    game.do("damage", unit=first, target="Kite", amount=3)
    game.refused("already struck", "damage", unit=first, target="Kite", amount=3)
    game.do("damage", unit=second, target="Kite", amount=3)
    assert (game.question.needs, game.question.target.amount) == (4, 5)
    game.answer(NOTHING)
    assert (game["Kite"].hull_lost, game["Kite"].pending.total, game.state.salvos) == (6, 0, {})


def test_one_salvo_can_be_a_result_and_the_other_rolled():
    game, first, _ = two_salvos(ship())
    game.do("damage", 2, [1, 2], unit=first, target="Kite", amount=4)
    assert game["Kite"].hull_lost == 7


def test_a_salvos_result_also_says_which_ship_it_found():
    game = duel(ship(a=RACK)).to("salvos").do("launch", unit="Heron", weapon="a").to("fire")
    game.do("damage", unit=next(iter(game.state.salvos)), target="Kite", amount=4)
    assert game["Kite"].hull_lost == 4
    assert "Called off" not in game.log


def test_a_group_that_gives_its_result_is_still_fired_at_and_spends_its_torpedoes():
    game = duel(ship(bay=hangar("torpedo")), ship(a=PDS)).launch("Heron").to("allocate")
    game.refused("has not declared", "damage", unit="Herona", target="Kite", amount=5)
    game.do("engage", unit="Herona", target="Kite").to("fire")
    game.do("damage", 4, unit="Herona", target="Kite", amount=5)
    group = game["Herona"]
    assert (game["Kite"].hull_lost, group.craft, group.torpedoes_spent) == (5, 5, True)
    assert not game.next_turn()["Herona"].struck
