"""Jumps, rams, rolls, and striking the colours."""

from random import Random

import pytest

from app.engine.actions.answers import ready_answers
from app.engine.core.position import Viewer
from app.engine.history.advancing import cup_for
from app.engine.history.command_run import CommandRun, owners
from app.engine.space.geometry import Place
from app.games.scenarios import SCENARIOS, deployed
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.combat.threats import adfcs
from app.rulesets.full_thrust.combat.threshold_checks import COLOURS
from app.rulesets.full_thrust.odds.ramming import ram_odds
from app.rulesets.full_thrust.systems.records import ARCS
from tests.rulesets.full_thrust.story import NOTHING, Story, beam, duel, hangar, part, ship

rule = pytest.mark.rule
FTL = part("ftl")


def charged(ours=None, theirs=None, **places):
    """Heron has ordered its jump, and is at the next turn's orders. Tern keeps the game going."""
    blue = {"Heron": ours or ship(armour=5, ftl=FTL), "Tern": ship()}
    game = Story(blue=blue, red={"Kite": theirs or ship(armour=5)})
    game = game.plot(Tern=(5, 40, 90), **places) if places else game
    return game.do("order", unit="Heron", ftl=True).next_turn()


@rule("ft.jump")
def test_a_ship_charges_for_a_turn_then_goes_half_its_speed_and_jumps():
    game = charged(Heron=(10, 10, 90), Kite=(14, 16.1, 90))
    assert (game["Heron"].jumping, game.where("Heron")[0]) == (True, 14)
    game.refused("no thrust", "order", unit="Heron", order="+1")
    assert game.to("move").where("Heron")[0] == 16
    assert game.next_turn()["Heron"].fate == "jumped"


@rule("ft.jump")
def test_a_charging_ship_makes_no_attack_and_has_no_adfc_but_defends_itself():
    game = duel(ship(ftl=FTL, gun=beam(2), adfc=part("adfc")), ship(gun=beam(2)))
    game.refused("no thrust", "order", unit="Heron", ftl=True, order="P1")
    game.refused("no working FTL", "order", unit="Kite", ftl=True)
    game.do("order", unit="Heron", ftl=True).to("fire")
    game.refused("makes no attack", "fire", unit="Heron", target="Kite", range=6, arc="F")
    assert (adfcs(game.state, game["Heron"]), game.state.may_fire(game["Heron"])) == (0, True)


@rule("ft.jump")
def test_an_order_to_jump_is_not_given_away_when_salvos_launch():
    def seen(ftl):
        game = duel(ship(ftl=FTL, rack=part("rack"))).do("order", unit="Heron", ftl=ftl)
        return game, FULL_THRUST.view(
            game.to("salvos").state, frozenset(), Viewer(role="seat", seat="red")
        )

    (plain, usual), (game, view) = seen(False), seen(True)
    assert (view, game.log) == (usual, plain.log)
    game.refused("makes no attack", "launch", unit="Heron", weapon="rack")


@rule("ft.jump")
@pytest.mark.parametrize(
    ("dice", "fate", "ours", "theirs"),
    [
        ([1], "in_play", 0, 0),
        ([2, 5], "jumped", 5, 0),
        ([4, 1], "jumped", 1, 0),
        ([5, [3, 4]], "in_play", 40, 7),
    ],
)
def test_jumping_too_near_a_ship(dice, fate, ours, theirs):
    game = charged().next_turn({"Kite"}, *dice)
    assert (game["Heron"].fate, game["Heron"].hull_lost, game["Kite"].hull_lost) == (
        fate,
        ours,
        theirs,
    )
    assert (game["Heron"].armour_lost, game["Kite"].armour_lost, game["Heron"].jumping) == (
        0,
        0,
        False,
    )


@rule("ft.jump")
def test_a_planet_six_mu_from_its_rim_is_too_near_and_a_failed_jump_finishes_the_move():
    game = charged(Heron=(10, 10, 90), Kite=(40, 40, 90))
    game.do("add_terrain", kind="planet", name="Ur", x=16, y=19, radius=3)
    assert game.next_turn(1).where("Heron")[0] == 18


@rule("ft.jump")
def test_a_jump_that_goes_wrong_destroys_the_fighters_near_it():
    game = charged(theirs=ship(bay=hangar())).launch("Kite")
    game.next_turn({"Tern"}, 6, {"Kitea"}, [1, 1])
    assert (game["Kitea"].craft, game["Tern"].hull_lost, game["Kite"].hull_lost) == (0, 2, 0)


@rule("ft.jump")
def test_losing_the_drive_calls_the_jump_off_and_so_can_the_referee():
    for game in (charged().knock_out("Heron", "ftl"), charged().fix("Heron", jumping=False)):
        game.do("order", unit="Heron", order="+1").next_turn()
        assert (game["Heron"].fate, game["Heron"].speed) == ("in_play", 5)


@rule("ft.jump")
def test_with_just_the_sheets_rams_and_jumps_follow_the_revealing_of_orders():
    game = charged().do("play", play="sheets").to("sheets", {"Kite"}, 1)
    game.fix("Heron", jumping=True).do("order", unit="Kite", ram="Tern").do("done")
    game.do("reveal_orders", "yes", 5, NOTHING)
    assert (game["Heron"].fate, game.actions, game.state.step) == ("jumped", (), "sheets")
    assert "will not go through" in game.log


def ramming(**settings):
    blue = {"Heron": ship(2, rows=1, thrust=6), "Tern": ship()}
    game = Story(settings, blue=blue, red={"Kite": ship(16, armour=3, rows=1)})
    return game.do("order", unit="Heron", ram="Kite")


@rule("ft.ram")
def test_each_ship_does_a_die_times_the_hull_that_it_had():
    game = ramming()
    assert "ram" not in game.log
    game.next_turn("yes", 6, 2, 3, 4, 3)
    assert (game["Kite"].armour_lost, game["Kite"].hull_lost, game["Heron"].destroyed) == (
        3,
        5,
        True,
    )
    assert "does 48 damage" in game.log


@rule("ft.ram")
@pytest.mark.parametrize(
    "answers", [["no"], ["yes", 5], ["yes", 6, 1, 3]], ids=["far", "nerve", "tie"]
)
def test_a_ram_that_fails_harms_nobody(answers):
    game = ramming().next_turn(*answers)
    assert (game.state.round, game["Kite"].armour_lost, game["Heron"].hull_lost) == (2, 0, 0)


@rule("ft.ram")
def test_the_map_measures_a_ram_and_a_setting_eases_it():
    for y, asked in ((12, True), (12.1, False)):
        game = ramming(ram_nerve=4).plot(Heron=(10, 10, 90), Kite=(10, y, 90), Tern=(5, 40, 90))
        assert bool(game.next_turn().actions) == asked
        assert not asked or game.question.needs == 4


@rule("ft.ram")
def test_the_odds_of_a_ram():
    game = ramming()  # With 2 more thrust, the rammer wins 26 of the 36 throws.
    odds = ram_odds(game.state, Viewer(role="seat", seat="blue"), game["Heron"], game["Kite"])
    assert odds == (pytest.approx(26 / 36 / 6), 2, 16)
    closed = game.state.but(sheets="closed")
    assert ram_odds(closed, Viewer(role="seat", seat="blue"), game["Heron"], game["Kite"]) is None


@rule("ft.ram")
def test_what_cannot_be_rammed():
    ramming().refused("same side", "order", unit="Tern", ram="Heron")
    duel(ramming=False).refused("without ramming", "order", unit="Heron", ram="Kite")
    duel(ship(ftl=FTL)).refused("both ram and jump", "order", unit="Heron", ram="Kite", ftl=True)


@rule("ft.ram")
def test_a_ship_on_paper_is_asked_for_its_thrust_and_hull():
    game = duel().do("add_paper_target", seat="red", name="Owl")
    owl = list(game.state.units)[-1]
    game.do("order", unit="Heron", ram=owl).next_turn("yes", 6, "0", 1, 4, 1, "9", 1)
    assert (game["Heron"].hull_lost, game[owl].hull_lost) == (9, 40)


@rule("ft.roll")
def test_a_roll_takes_one_from_turning_and_swaps_the_arcs_until_it_rolls_back():
    game = duel(ship(gun=beam(1, "FP", "AP")))
    game.refused("takes 1 thrust from turning", "order", unit="Heron", order="P2", roll=True)
    game.refused("takes 5 thrust", "order", unit="Heron", order="P1+3", roll=True)
    game.do("order", unit="Heron", order="P1+2", roll=True).to("fire")
    assert (game["Heron"].course, set(game["Heron"].systems["gun"].bears)) == (2, {"FS", "AS"})
    game.fire("Heron", "Kite", [4], arc="FS").next_turn()
    assert game["Kite"].hull_lost == 1
    game.do("order", unit="Heron", roll=True).to("move")
    assert set(game["Heron"].systems["gun"].bears) == {"FP", "AP"}


def test_a_survivor_comes_to_its_next_battle_upright_and_with_its_drive_at_rest():
    game = duel(ship(ftl=FTL, gun=beam(1, "FP")))
    before = FULL_THRUST.shipyard.record(game.state, "Heron")
    game.fix("Heron", rolled=True, jumping=True)
    assert FULL_THRUST.shipyard.record(game.state, "Heron") == before


@rule("ft.roll")
def test_under_vector_movement_a_roll_takes_a_thruster_point():
    game = duel(movement="vector")
    game.refused("3 thruster points", "order", unit="Heron", order="PP2", roll=True)
    assert game.do("order", unit="Heron", order="PP1 MD4", roll=True).to("move")["Heron"].rolled


@rule("ft.roll")
@pytest.mark.parametrize("orientation", ["alpha", "beta"])
def test_a_rolled_ship_bears_on_the_mirror_image_of_what_it_did(orientation):
    def bearing(ours, x, y):
        arcs = measuring.arcs_from(ours, Place(x=20 + x, y=20 + y))
        return {key for key, gun in ours.systems.items() if set(gun.bears) & set(arcs)}

    game = duel(ship(**{arc: beam(1, arc) for arc in ARCS})).plot(Heron=(20, 20, 0))
    upright = game.fix("Heron", orientation=orientation)["Heron"]
    rolled, dice = game.fix("Heron", rolled=True)["Heron"], Random(1)
    for x, y in ((dice.uniform(-9, 9), dice.uniform(-9, 9)) for _ in range(100)):
        assert bearing(upright, x, y) == bearing(rolled, -x, y)


@rule("ft.colours")
@pytest.mark.parametrize(
    ("option", "damage", "face", "fate"),
    [
        ("system", 10, 6, "surrendered"),
        ("system", 10, 5, "in_play"),
        ("core", 20, 5, "surrendered"),
        ("core", 20, 4, "in_play"),
    ],
)
def test_the_colours_fail_as_a_system_or_a_core_system_would(option, damage, face, fate):
    game = duel(strike_colours=option).do("damage", target="Kite", amount=damage)
    game.answer([face if trial == COLOURS else 1 for trial in game.trials])
    assert game["Kite"].fate == fate


@rule("ft.colours")
@pytest.mark.parametrize("option", ["never", "core"])
def test_the_first_row_brings_no_die_for_the_colours_unless_they_fail_as_a_system(option):
    assert COLOURS not in duel(strike_colours=option).do("damage", target="Kite", amount=10).trials


@pytest.mark.parametrize("table", ["tape", "plotted"])
@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(2, 12))]
)
def test_games_full_of_special_moves_come_to_an_end(table, seed):
    options = {
        "table": table,
        "seed": seed,
        "dice": "app",
        "ram_nerve": 1,
        "strike_colours": "system",
    }
    state = deployed(*SCENARIOS["ft-boarding" if seed % 2 else "ft-first-contact"], options)
    actions, random, given = (), Random(seed), 0
    for version in range(1, 3000):
        if state.result:
            break
        offers = list(FULL_THRUST.offers(state, owners(actions)))
        commands = [
            a for open in actions for q in open.questions for _, a in ready_answers(open, q)
        ]
        if not commands and state.step == "orders" and state.round > 1:
            listed = FULL_THRUST.actions(state, frozenset(), offers[0].unit)
            orders = (each.command for each in listed if each.command.type == "order")
            commands = [each for each in orders if each.ftl or each.ram or each.roll]
            given += bool(commands)
        run = CommandRun(FULL_THRUST, state, actions, version, cup_for(str(seed), version))
        run.command(random.choice(commands or [each.command for each in offers]), "referee")
        state, actions = run.state, tuple(run.actions.values())
    assert (bool(state.result), given > 3) == (True, True)


@rule("ft.jump")
def test_an_offered_launch_is_accepted_from_a_ship_that_is_to_jump_and_launches_nothing():
    for ftl, salvos in ((True, 0), (False, 1)):
        game = duel(ship(ftl=FTL, rack=part("rack"))).do("order", unit="Heron", ftl=ftl)
        offers = FULL_THRUST.offers(game.to("salvos").state, frozenset())
        launch = next(offer.command for offer in offers if offer.kind == "launch")
        assert FULL_THRUST.seat_may(game.state, "blue", launch) != ftl
        game.do("launch", **launch.model_dump(exclude={"type"}))
        assert (game.state.salvos_made, game.state.step) == (salvos, "move")


@rule("ft.jump")
@pytest.mark.parametrize("order", ["ftl", "shroud"])
def test_with_just_the_sheets_an_order_for_the_next_turn_does_not_stop_fire_in_this(order):
    game = duel(ship(ftl=FTL, gun=beam(1), veil=part("shroud"))).do("play", play="sheets")
    game.to("sheets").do("done").do("reveal_orders").do("order", unit="Heron", **{order: True})
    assert game.fire("Heron", "Kite", 4)["Kite"].hull_lost == 1
    game.do("end_turn").refused("this turn", "fire", unit="Heron", target="Kite")


def test_a_turn_that_is_given_back_keeps_the_ram_and_the_jump_that_were_ordered():
    game = ramming().to("move").do("done", unit="Heron").do("act_again", unit="Heron")
    assert "within 2 MU" in game.do("done").question.text
    game = duel(ship(ftl=FTL)).fix("Heron", jumping=True).to("move").do("done", unit="Heron")
    assert game.do("act_again", unit="Heron").do("done", NOTHING)["Heron"].fate == "jumped"
