"""Fire, ordnance, craft, boarding and damage control."""

import pytest

from app.engine.autoplay.briefing import brief
from app.engine.battle.conditions import Condition
from app.engine.captain.wording import a_chance
from app.engine.core.words import plain
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.full_thrust.captain import gunnery, wording
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.odds import firepower
from app.rulesets.full_thrust.systems.beam_dice import Cover
from app.rulesets.full_thrust.systems.registry import SYSTEMS
from tests.rulesets.full_thrust.captain.positions import (
    EAST,
    WEST,
    choice,
    decision,
    facing,
    obeyed,
    with_way,
)
from tests.rulesets.full_thrust.story import (
    FIRECON,
    PDS,
    SCREEN,
    TELEPORTER,
    beam,
    duel,
    hangar,
    part,
    ship,
)

HERE = (10, 24, EAST)


def off(gap, design=None, across=0):
    """It keeps pace with Heron."""
    return design, (10 + gap, 24 + across, EAST)


def fired(command):
    return command.target, [shot.weapon for shot in command.shots]


def test_a_table_has_the_exact_mean_of_each_band():
    """A beam die is 4/6, and a sixth of itself again: 0.8. Level 1 screens take off a sixth."""
    attack = SYSTEMS["beam"].attack
    table = firepower.by_range(attack, 2, Cover(), True)
    assert [table[far] for far in (0, 12, 13, 24, 25)] == pytest.approx([1.6, 1.6, 0.8, 0.8, 0])
    assert firepower.by_range(attack, 1, Cover(screens=1), True)[5] == pytest.approx(0.8 - 1 / 6)


def test_it_finishes_a_hurt_ship_and_not_the_nearest():
    game = facing(ship(gun=beam(3)), HERE, Kite=off(4), Hawk=off(10))
    game.state = game.state.with_unit(game["Hawk"].but(hull_lost=38))
    assert fired(choice(game.to("fire"))) == ("Hawk", ["gun"])


def test_beams_go_for_the_ship_without_screens():
    game = facing(ship(gun=beam(3)), HERE, Kite=off(4, ship(a=SCREEN, b=SCREEN)), Hawk=off(10))
    assert choice(game.to("fire")).target == "Hawk"


@pytest.mark.parametrize(("second", "guns"), [(None, 4), (FIRECON, 2)])
def test_a_second_fire_control_saves_guns_from_overkill(second, guns):
    ours = ship(second=second, **{f"gun{n}": beam(3) for n in range(4)})
    game = facing(ours, HERE, Kite=off(4, ship(1, rows=1)), Hawk=off(10))
    target, weapons = fired(choice(game.to("fire")))
    assert (target, len(weapons)) == ("Kite", guns)


@pytest.mark.parametrize(("gap", "last", "fires"), [(5, 9, True), (17, 9, False), (17, 1, True)])
def test_a_one_shot_waits_for_close_range_or_the_last_turn(gap, last, fires):
    game = facing(ship(pack=part("submunition")), HERE, Kite=off(gap))
    command = choice(with_way(game, goal="points", round=last).to("fire"))
    assert command.type == ("fire" if fires else "done")


def test_a_needle_goes_for_the_only_fire_control():
    game = facing(ship(needle=part("needle", arcs=("F",))), HERE, Kite=off(6)).to("fire")
    assert [shot.system for shot in choice(game).shots] == ["firecon"]


def test_it_does_not_fire_on_a_ship_that_its_boarders_are_taking():
    game = facing(ship(gun=beam(3)), HERE, Kite=off(8)).put("Kite", "blue", marines=6)
    assert choice(game.to("fire")).type == "done"


@pytest.mark.parametrize(("goal", "kind"), [("points", "fire"), ("last_side", "done")])
def test_it_fires_on_its_own_drifting_ship_only_to_deny_the_captor_a_score(goal, kind):
    game = facing(ship(gun=beam(3)), HERE, {"prizes": "drift"}, Kite=off(8), Hawk=off(50))
    red = game.state.sides["red"].but(conditions=(Condition(goal=goal, round=9),))
    game.state = game.state.with_side(red).with_unit(game["Kite"].but(first_side="blue"))
    command, reason = decision(game.to("fire"))
    assert (command.type, "deny the enemy its prize" in reason) == (kind, kind == "fire")


def test_a_reason_tells_nothing_of_a_hidden_friend():
    def reasons(with_friend):
        game = facing(ship(gun=beam(1)), HERE, Kite=off(8, ship(4)), Wren=off(2, ship(gun=beam(3))))
        wren = game["Wren"].but(side="blue", first_side="blue", seat="blue", hidden=True)
        game.state = game.state.with_unit(wren if with_friend else wren.but(hull_lost=wren.hull))
        now = Situation(brief(FULL_THRUST, game.to("fire").state, (), "blue"))
        return gunnery.shoot(now, now.battle.unit("Heron")).reason

    assert reasons(with_friend=True) == reasons(with_friend=False)


@pytest.mark.parametrize(
    ("chance", "words"), [(0.8, "an 80%"), (0.18, "an 18%"), (0.7, "a 70%"), (0.999, "a 99%")]
)
def test_a_chance_is_said_as_it_is_spoken(chance, words):
    assert a_chance(chance) == f"{words} chance"


def test_a_salvo_leads_its_target():
    game = facing(ship(rack=part("rack")), HERE, Kite=(ship(thrust=0), (40, 24, WEST)))
    aim = choice(game.fix("Kite", speed=10).to("salvos")).aim
    assert (aim.x, aim.y) == (30, 24)


def test_a_salvo_is_kept_while_nothing_can_be_caught():
    game = facing(ship(rack=part("rack")), HERE, Kite=off(32))
    assert choice(game.to("salvos")).type == "done"


@pytest.mark.parametrize(("gap", "kind"), [(3, "done"), (15, "launch")])
def test_a_bolt_is_not_put_where_it_would_burn_its_own_ship(gap, kind):
    game = facing(ship(bolt=part("bolt_launcher", rating=2)), HERE, Kite=off(gap, ship(thrust=0)))
    assert choice(game.to("salvos")).type == kind


def test_fighters_fly_to_where_the_less_guarded_ship_will_be_and_attack_it():
    guarded = ship(thrust=0, **{f"pds{n}": PDS for n in range(6)})
    game = facing(
        ship(bay=hangar()), HERE, Kite=off(4, guarded, 6), Hawk=off(4, ship(thrust=0), -6)
    )
    obeyed(game.launch("Heron").to("fighters"))
    assert game.where("Herona")[:2] == (18, 18)
    assert choice(game.to("allocate")).target == "Hawk"


def test_a_spent_group_goes_home_and_lands():
    game = facing(ship(bay=hangar()), HERE, Kite=off(50, across=20))
    game.launch("Heron").to("fighters").do("fly", unit="Herona", to={"x": 10, "y": 34}).to("orders")
    game.do("correct_group", unit="Herona", endurance=0)
    assert choice(game).recover
    obeyed(obeyed(obeyed(game).to("fighters")))
    assert not game["Herona"].flying


@pytest.mark.parametrize(("gap", "beams"), [(8, 0), (20, 1)])
def test_a_gun_defends_when_it_has_no_ship_to_fire_at(gap, beams):
    theirs = ship(4, thrust=0, rack=part("rack"))
    game = facing(ship(pds=PDS, gun=beam(1)), HERE, Kite=off(gap, theirs)).to("salvos")
    game.do("launch", unit="Kite", weapon="rack", aim={"x": 14, "y": 24}).to("defence")
    words = wording.describe(brief(FULL_THRUST, game.state, (), "blue"), choice(game))
    assert (" at salvo (M1)" in plain(words)) == bool(beams)
    assert obeyed(game).state.salvos["m1"].target == "Heron"
    assert game["Heron"].used.guard["m1"].beams == beams


@pytest.mark.parametrize(("defenders", "kind"), [(0, "cross"), (12, "done")])
def test_marines_cross_only_to_a_fight_that_they_can_win(defenders, kind):
    game = facing(ship(marines=4), HERE, Kite=off(3, ship(marines=defenders)))
    assert choice(game.to("allocate")).type == kind


def test_it_fires_before_it_teleports_and_sends_only_marines():
    ours = ship(crew=4, marines=2, gun=beam(1), a=TELEPORTER, b=TELEPORTER)
    game = obeyed(facing(ours, HERE, Kite=off(10)).to("fire")).answer([1])
    obeyed(obeyed(game).answer([5, 6], [1]))
    assert game.people("Kite", "blue") == (2, 0)


def test_by_tape_it_leaves_orders_to_the_table_but_mends_its_fire_control_first():
    game = duel(ship(pds=PDS, gun=beam(2))).knock_out("Heron", "pds", "gun", "firecon")
    assert decision(game) is None
    assert choice(game.to("repairs")).parties == {"firecon": 1}


def test_a_ship_that_must_escape_mends_its_drive_first():
    game = duel(ship(gun=beam(2))).knock_out("Heron", "drive", "firecon")
    assert choice(with_way(game, goal="escape", unit="Heron").to("repairs")).parties == {"drive": 1}


def test_it_gives_up_its_least_useful_system_to_save_a_defender():
    game = duel(ship(crew=2, gun=beam(3), ftl=part("ftl"))).put("Heron", "red", marines=2)
    obeyed(game.to("fights")).answer([1, 1], [4, 1])
    assert choice(game).picked == ("ftl",)


@pytest.mark.parametrize(("temper", "setting"), [("bold", "short"), ("cautious", "medium")])
def test_pulsers_are_set_for_the_range_that_it_means_to_keep(temper, setting):
    assert choice(duel(ship(gun=part("pulser"))), temper).option == setting
