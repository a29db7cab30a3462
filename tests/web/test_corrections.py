"""The controls that corrections need, tapped as a referee would."""

import pytest

from tests.support.game_page import GamePage
from tests.support.random_play import Sitting
from tests.web.twins import Twin


def opened(store, client, scenario, **options):
    sitting = Sitting(store, scenario, **options)
    client.get(f"/join/{sitting.link.token}", follow_redirects=False)
    return sitting, lambda: GamePage(client, f"/games/{sitting.id}")


def press(page, wanted):
    control = next(each for each in page.controls() if wanted(each))
    assert page.press(control).status_code == 200


def gives(**fields):
    return lambda control: fields.items() <= control.meaning.get("command", {}).items()


@pytest.mark.parametrize("scenario", ["terra-skirmish", "ft-skirmish"])
def test_a_prize_is_taken_and_given_back_on_its_sheet(store, client, scenario):
    sitting, load = opened(store, client, scenario)
    before, page = sitting.position, load()
    page.choices = {"sheet": "u1"}
    press(page, lambda control: "f.captor" in control.fields)
    unit = sitting.game.state.units["u1"]
    assert unit.prize or unit.captor
    press(page, gives(captor=""))
    assert sitting.position == before


def test_back_from_the_tape_the_page_asks_for_each_heading_and_then_holds_play(store, client):
    sitting, load = opened(store, client, "terra-skirmish", table="plotted")
    sitting.do("settings", settings={"table": "tape"}).do("order_of_play", order=["league"])
    sitting.do("done").do("settings", settings={"table": "plotted"})
    sitting.do("size_table", width=500)
    for unit in sitting.game.state.units.values():
        sitting.do("place", unit=unit.id, x=1 if unit.side == "union" else 400)
        sitting.do("correct_unit", unit=unit.id, marines=0)
        for key in (key for key, weapon in unit.weapons.items() if weapon.is_launcher):
            sitting.do("correct_weapon", unit=unit.id, weapon=key, salvos=0)
    page = load()
    assert "Which way does it face?" in page.html
    press(page, gives(unit="u1", heading=135))
    for _ in list(sitting.game.state.to_place):
        press(page, lambda control: "right" in str(control.meaning.get("action")))
    state = sitting.game.state
    assert (state.units["u1"].place.heading, state.to_place, state.step) == (135, (), "attack")
    assert "Play is held" in page.html
    press(page, gives(type="play_on"))
    assert sitting.game.state.round == 2


def test_a_finished_game_shows_its_result_after_a_switch_to_the_map(store, client):
    sitting, load = opened(store, client, "terra-skirmish")
    sitting.do("order_of_play", order=["league"]).do("concede", side="league")
    sitting.do("settings", settings={"table": "plotted"})
    assert "Rematch" in load().html
    sitting.do("reopen")
    assert "Put the pieces back" in load().html


@pytest.mark.parametrize("scenario", ["terra-skirmish", "ft-skirmish"])
def test_who_held_a_zone_is_put_right_under_its_way_to_win(store, client, scenario):
    sitting, load = opened(store, client, scenario, play="sheets")
    side = next(iter(sitting.game.state.sides))
    sitting.do("add_terrain", kind="marker").do("add_condition", side=side, goal="zone", zone="t1")
    sitting.do("end_turn").answer(side)
    assert sitting.view.result.winners == (side,)
    page = load()
    page.choices = {"panel": "setup"}
    control = next(each for each in page.controls() if gives(type="correct_zone")(each))
    control.fields["f.side"] = ""
    assert page.press(control).status_code == 200
    assert (sitting.view.result, sitting.game.state.holdings[0].side) == (None, "")


def test_the_display_shows_the_last_roll_once(app, store):
    twin = Twin(app, store, "terra-boarding")
    twin.do("start")
    twin.do("roll", count=2)
    page = twin.read("spectator", "/GAME/display")
    assert ("The last roll" in page, "kind-roll" in page) == (True, False)
    twin.do("roll", count=3)
    assert twin.read("spectator", "/GAME/display").count("kind-roll") == 1
