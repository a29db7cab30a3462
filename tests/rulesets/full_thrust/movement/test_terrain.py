"""Terrain in Full Thrust. Heron has thrust 4, and heads along y = 20 from x = 10."""

import pytest

from app.engine.core.position import REFEREE
from app.engine.core.words import plain
from app.rulesets.full_thrust.combat.fire import Fire, Shot
from app.rulesets.full_thrust.odds import live
from tests.rulesets.full_thrust.story import (
    SCREEN,
    TELEPORTER,
    Story,
    beam,
    duel,
    hangar,
    part,
    ship,
)
from tests.rulesets.full_thrust.test_panels import panel

rule = pytest.mark.rule


def table(kind, x=15, y=20, speed=8, ours=None, theirs=None, kite=(30, 40), settings=None, **more):
    game = Story(settings, blue={"Heron": ours or ship()}, red={"Kite": theirs or ship()})
    game.plot(Heron=(10, 20), Kite=kite).fix("Heron", speed=speed).fix("Kite", speed=0)
    return game.do("add_terrain", kind=kind, name="It", x=x, y=y, **{"radius": 2} | more)


def standing(kind, ours, x=15, y=20, **more):
    return table(kind, x, y, 0, ours, kite=(20, 20), **more)


@rule("ft.asteroid")
@pytest.mark.parametrize(("die", "destroyed"), [(3, True), (4, False)])
def test_a_ship_that_crosses_an_asteroid_must_roll_its_speed_less_its_thrust(die, destroyed):
    game = table("asteroid").to("move", die)
    assert game["Heron"].destroyed == destroyed


@rule("ft.asteroid")
def test_no_die_is_wanted_where_the_outcome_is_certain():
    assert "dodges It" in table("asteroid", speed=5).to("move").log
    assert table("asteroid", speed=11).to("move")["Heron"].destroyed
    nimble = ship(drive=part("drive", rating=4, advanced=True))
    assert table("asteroid", speed=11, ours=nimble).to("move").question.needs == 3


@rule("ft.asteroid")
def test_a_ship_that_dodges_and_ends_inside_is_put_at_the_edge():
    assert table("asteroid", speed=4).to("move").where("Heron") == (13, 20, 90)


@rule("ft.planet")
def test_a_planet_destroys_a_ship_that_enters_it_but_not_one_that_touches_it():
    assert table("planet", speed=4).to("move")["Heron"].destroyed
    assert not table("planet", speed=3).to("move")["Heron"].destroyed
    assert not table("planet", y=22).to("move")["Heron"].destroyed


@rule("ft.planet")
def test_a_cinematic_path_has_its_corner_and_a_vector_path_is_straight():
    """Either way there is a corner near the planet, and the straight line passes far from it."""
    turning = table("planet", 15.2, 23, 12, radius=0.5).do("order", unit="Heron", order="P2")
    assert turning.to("move")["Heron"].destroyed
    for x, y, destroyed in ((18, 20, False), (14, 22, True)):
        game = table("planet", x, y, radius=0.5, settings={"movement": "vector"})
        assert (
            game.do("order", unit="Heron", order="TP3 MD4").to("move")["Heron"].destroyed
            == destroyed
        )


@rule("ft.asteroid")
@pytest.mark.parametrize(
    ("x", "y", "meets"), [(10, 25, True), (18, 30, True), (14, 30, False), (14, 20, False)]
)
def test_a_drifting_body_matters_only_if_it_passes_over_the_ship_or_the_ship_ends_in_it(
    x, y, meets
):
    game = table("asteroid", x, y, radius=1, drift={"y": -10}).to("move")
    assert (bool(game.actions), game.state.terrain["t1"].y) == (meets, y - 10)


@rule("ft.field")
def test_a_field_does_a_die_of_hull_damage_for_each_full_six_of_speed_on_entering():
    game = table("field", speed=17, ours=ship(armour=4)).to("move", [2, 5])
    assert (game["Heron"].armour_lost, game["Heron"].hull_lost) == (0, 7)
    assert not table("field", speed=5).to("move").actions
    assert not table("field", x=11).to("move").actions
    assert table("field", 10, 25, drift={"y": -10}).to("move").question.count == 1


@rule("ft.field")
def test_a_ship_leaves_the_table_only_if_it_comes_through():
    for dice, fate in (([1, 1], "left"), ([6, 6], "in_play")):
        game = table("field", 68, speed=12, ours=ship(hull=8, rows=3)).do(
            "place", unit="Heron", x=64
        )
        assert game.to("move", dice)["Heron"].fate == fate


@rule("ft.cloud")
def test_a_ship_faster_than_twelve_takes_a_beam_die_that_standard_screens_do_not_stop():
    screened = ship(armour=2, screen=SCREEN)
    assert not table("cloud", speed=12).to("move").actions
    assert table("cloud", speed=13, ours=screened).to("move", 4)["Heron"].armour_lost == 1
    advanced = ship(armour=2, screen=part("screen", advanced=True))
    assert table("cloud", speed=13, ours=advanced).to("move", 4)["Heron"].armour_lost == 0


@rule("ft.cloud")
@pytest.mark.parametrize("x", [10, 20])
def test_fire_into_or_out_of_a_cloud_locks_on_with_a_four_and_meets_one_more_screen(x):
    game = standing("cloud", ship(gun=beam(2)), x).to("fire")
    assert game.do("fire", 4, [4, 5], unit="Heron", target="Kite")["Kite"].hull_lost == 1
    game = standing("cloud", ship(gun=beam(2)), x).to("fire")
    game.do("fire", 3, unit="Heron", target="Kite")
    assert (game["Kite"].hull_lost, game.actions) == (0, ())
    assert "cannot find Kite" in game.log


@rule("ft.cloud")
def test_a_cloud_that_only_lies_between_does_nothing_and_the_odds_count_the_lock():
    shot, gunned = Fire(unit="Heron", target="Kite", shots=(Shot(weapon="gun"),)), ship(gun=beam(1))
    for x, chance in ((15, 3 / 6), (20, 1 / 2 * 2 / 6)):
        game = standing("cloud", gunned, x).to("fire")
        assert live.volley(game.state, REFEREE, shot).damaged == pytest.approx(chance)


@rule("ft.asteroid")
def test_a_body_blocks_fire_teleporters_and_the_placing_of_ordnance():
    ours = ship(marines=2, gun=beam(2), beamer=TELEPORTER, rack=part("rack"))
    game = standing("asteroid", ours).to("salvos")
    aim = {"unit": "Heron", "weapon": "rack"}
    game.refused(
        "It lies between Heron .* and the aim point", "launch", aim={"x": 19, "y": 20}, **aim
    )
    game.do("launch", aim={"x": 12.9, "y": 20}, **aim)
    game.do("place", unit="Kite", x=17.5).to("move").do("done")
    assert "no ship found" in game.log
    assert "fire" not in {fact.phase for fact in game.to("orders").facts}
    game.do("correct_terrain", terrain="t1", y=22).to("fire")
    game.do("correct_terrain", terrain="t1", y=21)
    game.refused("It lies between", "teleport", unit="Heron", target="Kite")
    game.do("fire", [5, 1], unit="Heron", target="Kite", overrule=True)
    assert "overrules: It lies between" in game.log


@rule("ft.asteroid")
def test_fighters_fly_round_a_body_and_cannot_stop_in_it():
    game = standing("planet", ship(bay=hangar()), radius=4).launch("Heron").to("fighters")
    game.refused("cannot stop inside It", "fly", unit="Herona", to={"x": 15, "y": 21})
    # Two tangents of 3, and an arc of 4 × 1.855.
    game.refused("way round It is 13.5 MU", "fly", unit="Herona", to={"x": 20, "y": 20})
    game.do("correct_terrain", terrain="t1", radius=2)
    assert game.do("fly", unit="Herona", to={"x": 20, "y": 20}).where("Herona")[:2] == (20, 20)


@rule("ft.cloud")
def test_fighters_in_a_cloud_make_no_roll_to_lock_on_but_meet_one_more_screen():
    game = standing("cloud", ship(bay=hangar()), 20).launch("Heron").to("fighters")
    game.do("fly", unit="Herona", to={"x": 16, "y": 20}).to("allocate")
    game.do("engage", unit="Herona", target="Kite").next_turn([4, 4, 4, 5, 5, 1])
    assert game["Kite"].hull_lost == 2


@rule("ft.terrain")
def test_by_tape_terrain_asks_nothing_until_somebody_says_that_it_is_met():
    game = duel(ship(gun=beam(2))).fix("Heron", speed=6)
    game.do("add_terrain", kind="field").do("add_terrain", kind="cloud").to("move")
    game.refused("does nothing to Kite .* at speed 4", "meet_terrain", unit="Kite", terrain="t1")
    game.do("meet_terrain", 3, unit="Heron", terrain="t1").to("fire")
    game.fire("Heron", "Kite", 6, [4, 5], cloud=True)
    assert (game["Heron"].hull_lost, game["Kite"].hull_lost) == (3, 1)


@rule("ft.terrain")
def test_with_just_the_sheets_it_drifts_once_a_turn_whether_or_not_orders_are_revealed():
    game = table("field", 36, drift={"x": -4}).do("play", play="sheets").to("sheets")
    assert game.do("end_turn").state.terrain["t1"].x == 28
    game.do("done").do("reveal_orders", 5).do("end_turn")
    assert (game.state.terrain["t1"].x, game["Heron"].hull_lost) == (24, 5)


def test_the_pad_warns_of_this_order_and_of_ships_that_its_other_buttons_would_wreck():
    game = Story(blue={"Heron": ship(), "Egret": ship()}, red={"Kite": ship()})
    game.plot(Heron=(10, 20), Egret=(10, 23), Kite=(40, 40))
    game.do("add_terrain", kind="planet", x=16, y=22, radius=3)
    assert panel(game, unit="Heron", order="-1").warnings == ()
    pad = panel(game, unit="Heron", order="+2")
    assert pad.warnings == ("It meets Planet: certain destruction.",)
    assert [plain(each) for each in pad.dangers] == [
        "Going straight on, Egret (B2) meets Planet: certain destruction."
    ]


def test_the_orders_that_are_offered_keep_clear_of_a_body():
    game = table("planet", 19, kite=(60, 20))
    offered = [o for o in game.ruleset.offers(game.state, frozenset()) if o.unit == "Heron"]
    assert offered
    for offer in offered:
        tried = table("planet", 19, kite=(60, 20)).do(
            "order", unit="Heron", order=offer.command.order
        )
        assert not tried.to("move")["Heron"].destroyed


def test_the_target_list_leaves_out_a_ship_behind_a_body():
    game = Story(blue={"Heron": ship(gun=beam(2))}, red={"Kite": ship(), "Crow": ship()})
    game.plot(Heron=(10, 20), Kite=(20, 20), Crow=(20, 30))
    game.do("add_terrain", kind="asteroid", x=19, y=20.5).to("fire")
    assert [each.id for each in panel(game, unit="Heron").targets] == ["Crow"]
    assert len(panel(game, unit="Heron", anyway="1").targets) == 2


@rule("ft.planet")
def test_a_ship_that_fails_to_jump_meets_what_lies_on_the_rest_of_its_move():
    game = table("planet", 25, ours=ship(ftl=part("ftl")), kite=(22, 23), radius=1)
    game.do("order", unit="Heron", ftl=True).to("move").next_turn().next_turn(1)
    assert "fails to jump" in game.log
    assert game["Heron"].destroyed


def test_the_target_list_says_which_ships_in_range_a_body_hides():
    red = {name: ship() for name in ("Kite", "Crow", "Far", "Ghost")}
    game = Story(blue={"Heron": ship(gun=beam(2))}, red=red)
    game.plot(Heron=(10, 20), Kite=(20, 20), Crow=(20, 30), Far=(60, 20), Ghost=(24, 20))
    game.do("hide", unit="Ghost").do("add_terrain", kind="asteroid", x=19, y=20.5).to("fire")
    (why,) = panel(game, unit="Heron").blocked
    assert plain(why) == "Asteroid blocks the line to Kite (R1)."
    assert panel(game, unit="Heron", anyway="1").blocked == ()


@rule("ft.terrain")
def test_a_move_meets_a_piece_once_unless_the_referee_overrules():
    game = duel(ship()).fix("Heron", speed=6).do("add_terrain", kind="field").to("move")
    meeting = {"unit": "Heron", "terrain": "t1"}
    game.do("meet_terrain", 1, **meeting).refused("already met", "meet_terrain", **meeting)
    game.do("meet_terrain", 1, overrule=True, **meeting)
    game.next_turn().to("move").do("meet_terrain", 1, **meeting)
    assert game["Heron"].hull_lost == 3


@rule("ft.terrain")
def test_the_referee_spares_a_move_for_one_turn_and_can_think_again():
    game = table("planet").do("overrule_terrain", unit="Heron").to("move")
    assert (game["Heron"].destroyed, game.where("Heron")[0]) == (False, 18)
    assert game.do("correct_terrain", terrain="t1", x=22).next_turn().to("move")["Heron"].destroyed
    game = table("planet").do("overrule_terrain", unit="Heron")
    assert game.do("overrule_terrain", unit="Heron", spared=False).to("move")["Heron"].destroyed


@rule("ft.terrain")
@pytest.mark.parametrize("kind", ["asteroid", "field"])
def test_the_referee_does_away_with_a_roll_for_terrain(kind):
    game = table(kind).to("move")
    assert game.actions
    game.do("overrule_terrain", unit="Heron").do("play_on")
    assert (game.actions, game["Heron"].hull_lost) == ((), 0)
    assert "passes It unharmed" in game.log


@rule("ft.terrain")
def test_a_ship_that_did_not_hit_a_planet_after_all_comes_back_as_it_was():
    game = table("planet", speed=4, ours=ship(marines=2, bay=hangar())).fix("Heron", hull_left=9)
    before, craft = game["Heron"], game["Herona"].craft
    game.next_turn()
    assert game.state.result
    after = game.do("overrule_terrain", unit="Heron")["Heron"]
    assert (after.hull_left, after.aboard, game["Herona"].craft) == (9, before.aboard, craft)
    assert (game.state.result, game.where("Heron")[:2]) == (None, (13, 20))
    game.fix("Heron", hull_left=0).refused(
        "no asteroid or planet", "overrule_terrain", unit="Heron"
    )
