"""The edition, and the options that a group plays by."""

import pytest

from app.engine.core.position import REFEREE
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.full_thrust.odds import boarding_prospects
from tests.rulesets.full_thrust.combat.hammer import HAMMER, again
from tests.rulesets.full_thrust.story import PDS, TELEPORTER, beam, duel, hangar, ship
from tests.support.random_play import Sitting

rule = pytest.mark.rule


@rule("ft.arc")
@pytest.mark.parametrize("name", FULL_THRUST.scenarios)
def test_every_built_in_scenario_forbids_aft_fire(name):
    assert FULL_THRUST.scenarios[name].position.settings.aft_fire == "forbidden"


@rule("ft.edition")
@pytest.mark.parametrize(
    ("chosen", "free"),
    [
        ({}, False),
        ({"edition": "continuum"}, True),
        ({"edition": "continuum", "free_fire": False}, False),
    ],
)
def test_continuum_begins_with_free_fire_unless_that_too_is_chosen(store, chosen, free):
    assert Sitting(store, "ft-skirmish", **chosen).game.state.settings.free_fire is free


def test_a_change_of_edition_in_play_leaves_free_fire_alone():
    game = duel().do("settings", settings={"edition": "continuum"})
    assert (game.state.settings.edition, game.state.settings.free_fire) == ("continuum", False)


def test_in_continuum_a_ship_at_rest_pays_for_its_turn():
    game = duel(edition="continuum").fix("Heron", speed=0)
    game.refused("can turn 2 points, not 3", "order", unit="Heron", order="P3")
    assert game.do("order", unit="Heron", order="P2").to("move")["Heron"].course == 1
    game = duel().fix("Heron", speed=0).do("order", unit="Heron", order="P6")
    assert game.to("move")["Heron"].course == 9


@rule("ft.repair")
@pytest.mark.parametrize(
    ("edition", "parties", "mends"),
    [
        ("fleet-book", 1, {6}),
        ("fleet-book", 3, {4, 5, 6}),
        ("continuum", 1, {1}),
        ("continuum", 2, {1, 2}),
        ("continuum", 3, {1, 2, 3}),
    ],
)
def test_each_edition_repairs_on_its_own_faces(edition, parties, mends):
    def mended(face):
        game = duel(ship(crew=3, pds=PDS), edition=edition).knock_out("Heron", "pds").to("repairs")
        return not game.do("repair", [face], unit="Heron", parties={"pds": parties}).out("Heron")

    assert set(filter(mended, range(1, 7))) == mends


@rule("ft.options")
def test_with_rerolls_off_a_six_scores_two_and_no_more():
    game = duel(ship(gun=beam(2)), rerolls=False).to("fire").fire("Heron", "Kite", [6, 6])
    assert (game["Kite"].hull_lost, len(game.actions)) == (4, 0)


def test_with_rerolls_off_a_fight_s_odds_have_none_either():
    """A die scores 0, 1 or 2, with chances of a half, a third and a sixth."""
    game = duel(rerolls=False, core_systems=False).put("Kite", "red", crew=3).put("Kite", "blue", 1)
    game.knock_out("Kite", "firecon").do("correct_system", unit="Kite", system="drive", hits=2)
    one = (1 / 2 * 1 / 2) / (1 - 1 / 2 * 1 / 2)
    two = 1 / 4 * (1 / 3 * one + 1 / 6) / (1 - 1 / 4 * 1 / 2)
    three = 1 / 8 * (1 / 3 * two + 1 / 6 * one) / (1 - 1 / 8 * 1 / 2)
    outlook = boarding_prospects.fight(game.state, REFEREE, "Kite", 0)
    assert outlook.verdict.capture == pytest.approx(three)


def test_each_row_has_the_threshold_that_the_group_chose():
    game = again(duel(HAMMER, ship(hull=12, pds=PDS), threshold_1=4, core_systems=False), 3)
    assert game.trials == ["drive", "firecon", "pds"]
    assert game.answer([3, 4, 5]).out("Kite") == {"firecon", "pds"}


def test_with_boarding_off_nobody_leaves_a_ship():
    heron = ship(marines=2, bay=hangar("shuttle"), pad=TELEPORTER, gun=beam(1))
    game, launch = duel(heron, boarding=False), [{"group": "Herona", "marines": 1}]
    game.refused("Boarding is off", "order", unit="Heron", launch=launch)
    game.to("move").refused("Boarding is off", "cross", unit="Heron", target="Kite", marines=1)
    game.to("fire").refused("Boarding is off", "teleport", unit="Heron", target="Kite")
