"""The scenario editor's form, worked as a browser would work it."""

import json
import re

import pytest

from app.engine.shipyard.staging import settings_of
from app.rulesets import RULESETS
from tests.engine.shipyard.test_arrivals import SQUADRON, entries
from tests.fleets.ship_files import read

BUILT_IN = {
    key: text for game in RULESETS.values() for key, text in game.shipyard.scenario_files.items()
}
BLUE, ORANGE = "sides.0.seats.0.ships", "sides.1.seats.0.ships"


def with_everything(ruleset):
    jumps = {"ftl": True} if ruleset == "full-thrust" else {}
    place = {"x": 1.23456789, "y": -2, "heading": 33.3333}
    ships = [
        {"name": "A", "id": "first one", "place": place, "objectives": ["The Seal"]},
        {"name": "B", "id": "b", "hidden": True, "due": {"after": "first one", "delay": 3}},
        {"name": "C", "id": "unnamed", "place": place, "due": {"round": 4} | jumps},
        {"name": "C", "due": {"round": 2, "edge": "west"}, "tag": "C2", "squadron": "Van"},
    ]
    wins = [
        {"goal": "escape", "ships": ["b", "first one"], "count": 7, "edge": "east", "ftl": False},
        {"goal": "escape", "ship": "b"},
        {"goal": "escape", "ship": "b", "ftl": False, "points": 5},
        {"goal": "defeat", "ships": ["b"], "round": 3, "share": 20},
        {"goal": "hold", "objective": "the seal"},
        {"goal": "zone", "zone": "rock", "round": 2, "points": 40},
        {"goal": "break", "share": 35, "ships": ["b"], "edge": "north"},
        {"goal": "otherwise"},
        {"goal": "points", "round": 4},
    ]
    ships = [ship | {"design": "frigate"} for ship in ships]
    return {
        "format": "starboard-scenario",
        "version": 2,
        "ruleset": ruleset,
        "name": "All",
        "briefing": "One\n\n<two>",
        "plays_on": True,
        "player_dice": False,
        "sheets": "closed",
        "terrain": [
            {"kind": "marker", "x": 0, "y": 1, "radius": 0.12345, "drift": {"x": -1}},
            {"kind": "asteroid", "id": "rock", "name": "Rock", "x": 5, "y": 5, "radius": 1},
            {"kind": "cloud", "id": "t1", "x": 9, "y": 9, "radius": 2},
        ],
        "sides": [
            {
                "name": "Us",
                "wins": wins,
                "seats": [{"name": "Van", "id": "us-van", "ships": ships}],
            },
            {"name": "Them", "seats": [{"name": "Them"}, {"name": "Them"}]},
        ],
    }


@pytest.mark.parametrize("key", BUILT_IN)
def test_a_built_in_scenario_is_saved_as_it_was(visitor, key):
    page = visitor.tap(visitor.open(f"/shipyard/papers/{key}"), "save")
    assert_alike(visitor.document(page), read(BUILT_IN[key]).documents[0])


def assert_alike(saved, opened):
    """The form spells out every setting, which changes no meaning."""
    shipyard = next(
        g.shipyard for g in RULESETS.values() if type(saved) is g.shipyard.scenario_model
    )
    assert saved.but(settings={}) == opened.but(settings={})
    assert settings_of(shipyard, saved) == settings_of(shipyard, opened)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_whatever_a_file_can_say_survives_a_redraw_and_a_save(visitor, ruleset):
    page = visitor.tap(visitor.keep(with_everything(ruleset)), "")
    page = visitor.tap(page, "save")
    assert "Saved ✓" in page.text
    assert_alike(visitor.document(page), read(with_everything(ruleset)).documents[0])


def new(visitor, *taps):
    page = visitor.open("/shipyard/new?ruleset=full-thrust&kind=scenario")
    frigates = [f"add {to} full-thrust-frigate" for to in (BLUE, BLUE, ORANGE)]
    return visitor.tap(page, [*frigates, *taps])


def typed(where, value):
    return f"type {where} {json.dumps(value)}"


def test_a_reinforcement_and_a_zone_are_made_from_menus(visitor):
    page = new(visitor, "add terrain marker", "add sides.0.wins zone")
    assert "“Hold a zone” needs a zone" in page.text
    late = {"held_back": "true", "round": "", "after": "u1", "delay": "2", "entry": "ftl"}
    edits = [typed(f"{BLUE}.1.{name}", value) for name, value in late.items()]
    edits.append(typed("sides.0.wins.1.zone", page.fields["f.terrain.0.id"][0]))
    saved = visitor.document(visitor.tap(page, [*edits, "save"]))
    assert dict(saved.ships[1].due) == {
        "round": None,
        "after": saved.ships[0].id,
        "delay": 2,
        "ftl": True,
        "edge": "",
    }
    way = saved.sides[0].wins[1]
    assert (way.zone, way.round) == (saved.terrain[0].id, 6)
    assert [bool(ship.id) for ship in saved.ships] == [True, False, False]


def test_a_tick_on_a_ship_that_has_just_been_removed_reaches_no_other(visitor):
    page = new(visitor, "add sides.0.wins escape")
    taps = [f"remove {BLUE}.1", f"add {BLUE} full-thrust-freighter"]
    taps += [typed("sides.0.wins.1.ships", ticks) for ticks in (["", "u2"], ["", "u1", "u2"])]
    saved = visitor.document(visitor.tap(page, [*taps, "save"]))
    assert saved.sides[0].wins[1].ships == (saved.ships[0].id,)


def test_a_copy_keeps_its_course_but_is_not_put_under_its_original(visitor):
    start = [typed(f"{BLUE}.0.{name}", "3") for name in ("x", "y", "course")]
    saved = visitor.document(visitor.tap(new(visitor), [*start, f"copy {BLUE}.0", "save"]))
    assert [(bool(ship.place), ship.course) for ship in saved.ships[:2]] == [(True, 3), (False, 3)]


@pytest.mark.parametrize("wrong", ["wide", "nan", "inf", "-4", "1e99"])
def test_the_map_and_what_was_typed_stay_while_a_number_is_wrong(visitor, wrong):
    page = new(visitor, "add terrain planet")
    page = visitor.tap(page, "save", f__width=wrong, f__terrain__0__radius=wrong)
    assert "Not saved." in page.text
    assert "terrain-planet" in page.text
    assert page.fields["f.width"] == page.fields["f.terrain.0.radius"] == [wrong]


def test_undo_past_a_save_brings_back_a_ship_whose_design_was_nowhere_else(visitor):
    file = json.loads(BUILT_IN["terra-skirmish"])
    for side, name in zip(file["sides"], ("Rare", "Rarer"), strict=True):
        side["seats"][0]["ships"][0]["design"] = entries(SQUADRON)[0]["design"] | {"design": name}
    visitor.keep(file)
    listed = visitor.get("/shipyard?ruleset=sword-of-terra").text
    whole = visitor.open(re.findall(r"/shipyard/papers/[0-9a-f]{16}", listed)[0])
    was = visitor.document(whole)
    fewer = visitor.tap(whole, ["remove sides.0.seats.0.ships.0", "save"])
    visitor.tap(fewer, ["remove sides.1.seats.0.ships.0", "save"])
    assert len(visitor.document(whole).ships) == len(was.ships) - 2
    assert visitor.document(visitor.tap(whole, "save")) == was
