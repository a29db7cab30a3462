import pytest

from app.rulesets.full_thrust.state.designs import Craft
from tests.rulesets.full_thrust.story import PDS, SCREEN, duel, hangar, part, shelled, ship

rule = pytest.mark.rule

POINTS = {"standard": 18, "interceptor": 18, "attack": 24, "torpedo": 36, "graser": 42}
POINTS |= {"plasma": 42, "mkp": 36, "missile": 24, "multi_role": 30, "shuttle": 18}
POINTS |= {"light": 18, "light_interceptor": 18, "light_attack": 24}


@rule("ft.fighter-types")
@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
def test_a_type_costs_the_same_in_both_editions(edition):
    assert {role: Craft(role=role).points(edition) for role in POINTS} == POINTS


@pytest.mark.parametrize(
    ("option", "fleet_book", "continuum"),
    [
        ("heavy", 30, 36),
        ("fast", 24, 24),
        ("long_range", 24, 24),
        ("ftl", 24, 24),
        ("robot", 12, 12),
    ],
)
def test_only_heavy_craft_cost_more_in_continuum(option, fleet_book, continuum):
    craft = Craft(**{option: True})
    assert (craft.points("fleet-book"), craft.points("continuum")) == (fleet_book, continuum)


def test_a_light_group_has_eight_craft_and_four_endurance_and_may_not_be_heavy():
    group = duel(ship(bay=hangar("light_attack")))["Herona"]
    assert (group.craft, group.endurance) == (8, 4)
    assert Craft(role="light", fast=True).faults == []
    assert Craft(role="light", heavy=True).faults == ["The heavy option is not for light fighters."]


def over(target=None, edition="fleet-book", **craft):
    """Heron's group has launched, and is about to be given its target."""
    return duel(ship(bay=hangar(**craft)), target, edition=edition).launch("Heron").to("allocate")


def strike(game, *dice, **how):
    game.do("engage", unit="Herona", target="Kite", **how).to("orders", *dice)
    assert not game.actions
    return game["Kite"].armour_lost, game["Kite"].hull_lost


def test_graser_fighters_do_a_half_piercing_d3_for_each_hit_and_pay_two_endurance():
    game = over(ship(armour=9), role="graser")
    assert strike(game, [4, 5, 1, 1, 1, 1], [6, 3]) == (2 + 1, 1 + 1)
    assert game["Herona"].endurance == 4
    game.to("allocate").do("correct_group", unit="Herona", endurance=1)
    game.refused("takes 2 endurance", "engage", unit="Herona", target="Kite")


def test_plasma_fighters_do_their_face_less_two_and_less_the_screens():
    game = over(ship(armour=9, screen=SCREEN), role="plasma")
    assert strike(game, [1, 2, 3, 4, 5, 6], 5) == (1 + 2 + 3, 3)
    assert game["Herona"].endurance == 4


def test_mkp_fighters_pierce_each_shell_once_and_are_then_at_minus_two():
    game = over(shelled(8, 4, hull=80, screen=SCREEN), role="mkp")
    assert strike(game, [6, 4, 3, 1, 1, 1]) == (3 * 2, 3 * 2)
    assert strike(game.to("allocate"), [6, 5, 5, 5, 5, 5], 1) == (6, 6)


def test_guns_only_keeps_the_one_shot_for_another_turn():
    game = over(role="torpedo")
    assert strike(game, [6, 5, 4, 1, 1, 1], guns_only=True) == (0, 1)
    assert strike(game.to("allocate"), [5, 1, 1, 1, 1, 1]) == (0, 6)
    assert game["Herona"].torpedoes_spent


@pytest.mark.parametrize(("edition", "lost"), [("fleet-book", (5, 5)), ("continuum", (6, 4))])
def test_two_torpedoes_of_five_are_halved_together_or_in_continuum_one_by_one(edition, lost):
    assert strike(over(ship(armour=9), edition, role="torpedo"), [5, 5, 3, 1, 1, 1]) == lost


def test_advanced_screens_take_their_level_off_each_torpedo():
    game = over(ship(screen=part("screen", advanced=True)), role="torpedo")
    assert strike(game, [4, 6, 3, 1, 1, 1]) == (0, 3 + 5)


@pytest.mark.parametrize(("screens", "hull"), [({}, 1 + 1), ({"screen": SCREEN}, 0 + 1)])
def test_at_minus_two_a_six_is_a_four_that_any_screen_stops_but_it_rolls_again(screens, hull):
    game = over(ship(**screens), "continuum", role="interceptor")
    assert strike(game, [6, 5, 5, 4, 1, 1], 4) == (0, hull)


def test_point_defence_is_at_plus_one_against_light_fighters():
    game = over(ship(pds=PDS), role="light")
    assert strike(game, 5, [4, 1, 1, 1, 1, 1]) == (0, 1)
    assert game["Herona"].craft == 6


@pytest.mark.parametrize(
    ("edition", "ours", "theirs", "again", "kills"),
    [
        ("fleet-book", {}, {"role": "light"}, [1], 1 + 1 + 2 + 2),
        ("fleet-book", {}, {"heavy": True}, [1], 0 + 0 + 1 + 2),
        ("continuum", {}, {"heavy": True}, [1], 0 + 0 + 1 + 1),
        ("continuum", {"role": "interceptor"}, {"heavy": True}, [1], 0 + 1 + 1 + 2),
        ("continuum", {"role": "attack"}, {}, [4], 1 + 1),
        ("fleet-book", {"role": "graser"}, {"role": "light"}, [1], 0 + 0 + 1 + 1),
        ("fleet-book", {"cannon": True}, {}, [], 0 + 1 + 1 + 2),
    ],
)
def test_dogfight_dice_of_three_to_six(edition, ours, theirs, again, kills):
    game = duel(ship(bay=hangar(**ours)), ship(bay=hangar(**theirs)), edition=edition)
    size = game.launch("Heron").launch("Kite").to("allocate")["Kitea"].craft
    game.do("engage", unit="Herona", target="Kitea")
    game.do("done", [1, 2, 3, 4, 5, 6], *again, [1] * size)
    assert size - game["Kitea"].craft == kills


def test_multi_role_fighters_are_armed_afresh_at_each_launch():
    game = duel(ship(bay=hangar("multi_role"))).launch("Heron").to("allocate", "attack")
    assert strike(game, [3, 3, 1, 1, 1, 1]) == (0, 2)
    game.do("order", unit="Heron", recover=True).next_turn({"Herona"}).next_turn()
    game.launch("Heron").to("allocate", "interceptor")
    game.refused("Interceptors cannot harm ships", "engage", unit="Herona", target="Kite")
    game.refused("cannot be armed as", "correct_group", unit="Herona", armed_as="torpedo")
    game.do("correct_group", unit="Herona", armed_as="standard")
    assert strike(game, [3, 4, 1, 1, 1, 1]) == (0, 3)


def test_missile_fighters_launch_one_salvo_that_is_short_by_the_craft_lost():
    game = duel(ship(bay=hangar("missile"))).launch("Heron").to("salvos")
    game.do("correct_group", unit="Herona", craft=4).do("launch_missiles", unit="Herona")
    game.to("orders", "Kite", 5, [1, 2, 3])
    assert (game["Kite"].hull_lost, game["Herona"].endurance) == (6, 5)
    game.to("fighters").refused("only launch when", "launch_missiles", unit="Herona")
    assert game.do("done").state.step == "move"


def test_on_the_map_missile_fighters_need_an_enemy_and_their_aim_within_twelve():
    game = duel(ship(bay=hangar("missile"))).plot(Heron=(10, 10, 90), Kite=(40, 10, 90))
    game.launch("Heron").to("fighters").do("fly", unit="Herona", to={"x": 22, "y": 10})
    assert game.state.step != "salvos"
    game.to("orders").to("fighters").do("fly", unit="Herona", to={"x": 32, "y": 10})
    game.refused("within 12 MU", "launch_missiles", unit="Herona", aim={"x": 45, "y": 10})
    game.do("launch_missiles", unit="Herona", aim={"x": 44, "y": 10}).to("allocate")
    assert game["m1"].target == "Kite"


@rule("ft.fighter-options")
def test_cannon_ignore_standard_screens_and_never_roll_again():
    game = over(ship(screen=SCREEN, screen2=SCREEN), cannon=True)
    assert strike(game, [4, 5, 6, 1, 1, 1]) == (0, 4)
    game = over(ship(screen=part("screen", advanced=True)), cannon=True)
    assert strike(game, [4, 5, 6, 1, 1, 1]) == (0, 3)


def test_robots_make_their_secondary_move_before_ships_move():
    game = duel(ship(a=hangar(robot=True), b=hangar())).plot(Heron=(10, 10, 90), Kite=(32, 10, 90))
    far = {"x": 34, "y": 10}
    game.launch("Heron", "Herona", "Heronb").to("fighters")
    game.refused("only 12 MU", "fly", unit="Herona", to=far)
    game.refused("Only robots", "fly", unit="Heronb", to=far, secondary=True)
    assert game.do("fly", unit="Herona", to=far, secondary=True)["Herona"].endurance == 5
    game.to("allocate").refused("before ships move", "engage", unit="Herona", secondary=True)


def test_ftl_fighters_may_begin_in_flight_six_from_their_carrier_for_one_endurance():
    carrier = ship(a=hangar(ftl=True), b=hangar(), c=hangar(ftl=True))
    game = duel(carrier).plot(Heron=(10, 10, 90), Kite=(60, 40, 90))
    game.refused("no FTL drives", "deploy", unit="Heronb")
    game.do("deploy", unit="Herona").do("order", unit="Heron", order="+2").to("fighters")
    game.refused("only 30 MU", "fly", unit="Herona", to={"x": 41, "y": 10})
    assert game.do("fly", unit="Herona", to={"x": 40, "y": 10})["Herona"].endurance == 5
    game.to("orders").refused("first orders", "deploy", unit="Heronc")
    game.to("fighters").refused("only 24 MU", "fly", unit="Herona", to={"x": 65, "y": 10})


def test_beginning_in_flight_takes_a_group_out_of_a_secret_order_to_launch():
    game = duel(ship(a=hangar(ftl=True), b=hangar()))
    game.do("order", unit="Heron", launch=[{"group": "Herona"}, {"group": "Heronb"}])
    game.do("deploy", unit="Herona")
    assert [sortie.group for sortie in game["Heron"].order.launch] == ["Heronb"]
    assert (game["Herona"].flying, game["Herona"].endurance) == (True, 5)
