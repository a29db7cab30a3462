from collections import Counter
from random import Random

import pytest
from fastapi.testclient import TestClient

from app.engine.history.command_run import CommandRun
from app.games.scenarios import options_of
from app.rulesets.full_thrust import FULL_THRUST
from app.settings import Settings
from app.web.application import create_app
from tests.rulesets.full_thrust.story import beam, part, ship
from tests.support.game_page import GamePage
from tests.support.random_play import Sitting, longest, nth_values, play_out, play_undo_and_redo
from tests.support.thorough import seeds

OPTIONS = options_of(FULL_THRUST)
GAMES = range(longest(OPTIONS))


def alive(battle):
    places = (battle.units, battle.groups, battle.salvos, battle.parties)
    ids = [bf.id for pieces in places for piece in pieces.values() for bf in piece.aboard]
    assert len(set(ids)) == len(ids)
    return len(ids)


@pytest.fixture(autouse=True)
def logged(monkeypatch):
    """Holds every action to losing just the BFs that it logs as lost. Gives its kinds and rules."""
    finish, seen = CommandRun._finish, Counter()

    def checked(play, action, state, facts):
        lost = sum(fact.amounts.get("bfs_lost", 0) for fact in facts)
        if action.command["type"] != "add_unit":
            assert alive(play.state) == alive(state) + lost, action.command
        seen.update((fact.kind, rule) for fact in facts for rule in fact.rules)
        finish(play, action, state, facts)

    monkeypatch.setattr(CommandRun, "_finish", checked)
    return seen


def test_the_games_below_cover_each_value_of_each_setting():
    played = {pair for n in GAMES for pair in nth_values(OPTIONS, n).items()}
    assert played == {(name, value) for name, each in OPTIONS.items() for value in each.values}


@pytest.mark.parametrize("n", seeds(1, len(GAMES)))
def test_the_skirmish_finishes_and_can_be_undone_and_redone(store, n):
    sitting = Sitting(store, "ft-skirmish", seed=n, **nth_values(OPTIONS, n))
    wanted = {"end_turn", "fire"} if sitting.game.state.on_sheets else {"order", "launch", "fire"}
    assert wanted <= set(play_undo_and_redo(sitting, seed=n))


def test_a_ship_with_much_to_do_has_twelve_offers_and_can_still_be_done(store):
    """At each of three targets it can fire all, add its PDS or aim, and it has four to link to."""
    sitting = Sitting(store, "ft-boarding", table="plotted", edition="continuum", free_fire=True)
    while sitting.view.phase != "fire":
        sitting.send(next(o for o in sitting.view.offers[::-1] if o.kind != "fire").command)
    for number, unit in enumerate(["u6", "u1", "u2", "u3", "u4"]):
        sitting.do("place", unit=unit, x=30, y=20 + number / 2, heading=0)
    kinds = [offer.kind for offer in sitting.view.offers if offer.unit == "u6"]
    assert (len(kinds), set(kinds), kinds[-1]) == (12, {"fire", "board", "done"}, "done")


@pytest.mark.parametrize("n", seeds(1, len(GAMES)))
def test_shelled_shrouded_and_stealthy_ships_finish_a_game(store, logged, n):
    options = {k: v for k, v in nth_values(OPTIONS, n + 1).items() if k != "play"}
    sitting = Sitting(store, "ft-skirmish", seed=n, **options)
    for unit in sitting.game.state.units:
        sitting.do("correct_armour", unit=unit, layer=1, boxes=3, regrowing=2, left=2)
        sitting.do("correct_armour", unit=unit, layer=2, boxes=2)
        sitting.do("correct_unit", unit=unit, stealth_hull=2, orientation="beta")
        for kind in ("shroud", "stealth_field"):
            sitting.send({"type": "correct_system", "unit": unit, "kind": kind})
    play_out(sitting, seed=n)
    assert ("regrow", "ft.regrow") in logged
    assert any(kind == "stance" for kind, _ in logged)


@pytest.mark.parametrize("n", seeds(1, len(GAMES)))
def test_turrets_emp_and_weapons_with_no_setting_finish_a_game(store, logged, n):
    sitting = Sitting(store, "ft-skirmish", seed=n, **nth_values(OPTIONS, n))
    guns = {kind: part(kind) for kind in ("pulser", "fusion_array", "ads", "pds", "turret")}
    design = ship(hull=12, **guns, emp=part("emp", rating=4), b=beam(2).but(turret="turret"))
    for seat in sitting.game.state.seats:
        sitting.do("add_unit", seat=seat, own_design=design.model_dump(mode="json"))
    play_out(sitting, seed=n)
    assert ("setting", "ft.pulser") in logged


@pytest.mark.thorough
def test_the_boarding_games_use_every_way_across_give_up_systems_and_take_ships(store, logged):
    for n in range(2 * len(GAMES)):
        sitting = Sitting(store, "ft-boarding", seed=n, **nth_values(OPTIONS, n))
        (play_undo_and_redo if n in GAMES else play_out)(sitting, seed=n)
    ways = {("board", f"board.{way}") for way in ("individual", "torpedo", "shuttle", "teleporter")}
    assert ways | {("system", "board.casualties"), ("capture", "board.capture")} <= set(logged)


@pytest.mark.thorough
def test_the_fleet_action_finishes_and_can_be_undone_and_redone(store, logged):
    options = nth_values(OPTIONS, 0) | {"dice": "app"}
    play_undo_and_redo(Sitting(store, "ft-fleet-action", seed=1, **options), seed=1)
    assert {("strike", "ft.fighter-attack"), ("strike", "ft.salvo")} <= set(logged)


@pytest.mark.parametrize("n", GAMES)
@pytest.mark.thorough
def test_every_button_that_shows_something_does_at_any_moment(store, n):
    options = nth_values(OPTIONS, n) | {"players": "act"}
    sitting, random = Sitting(store, "ft-boarding", seed=n, **options), Random(n)
    app, page = create_app(store, Settings(host="127.0.0.1")), f"/games/{sitting.id}"
    browsers = [TestClient(app) for _ in range(4)]
    for browser, link in zip(browsers, store.access.room(sitting.id).links, strict=True):
        browser.get(f"/join/{link.token}")

    def wander():
        browser = random.choice(browsers[:1] + browsers)
        if random.random() < 1 / 3:
            screen = GamePage(browser, page)
            for _ in range(3):
                controls = screen.controls(whole=random.random() < 1 / 3)
                if choices := [each for each in controls if not each.gives_a_command]:
                    assert screen.press(random.choice(choices)).status_code == 200

    play_out(sitting, n, wander)
