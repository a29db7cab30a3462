"""Setting up by touch: a whole side's start, one's own designs, and deploying in a hurry."""

import json

from playwright.sync_api import expect

from tests.support.api_game import ApiGame
from tests.support.tablet import faults_on


def unfold(t, words, within):
    t.page.locator(within).locator("summary", has_text=words).first.tap()
    t.taps += 1
    return t


def start_of(t, ship):
    t.tap(ship)
    words = t.page.locator("main h2 .muted").first.inner_text()
    t.tap("Back to set-up")
    return words


def test_a_sides_speed_and_course_take_three_taps_and_a_squadrons_four(tablet):
    t = tablet.touch(tablet.page.locator('[value="ft-fleet-action"]').first)
    card = t.page.locator('[id^="side-"]').first
    side = card.locator("h2 .who").inner_text()
    squadron = card.locator("details details summary").last.text_content().split("\n")[1].strip()
    before, within = t.taps, f"#{card.get_attribute('id')}"
    unfold(t, "Speed and course", within).pick(f"Speed of {side}", "0")
    t.shows("All its ships start at speed 0", within).pick(f"Course of {side}", "7")
    assert t.taps - before == 3
    before = t.taps - 1  # The side's fold is open already.
    unfold(t, squadron, within).pick(f"Speed of {squadron}", "12")
    t.pick(f"Course of {squadron}", "5")
    assert t.taps - before == 4
    assert faults_on(t, "set-up") == []
    ships = card.locator(".switch > button:first-child:visible").all_inner_texts()
    first, last = (ships[n].split("\n")[0] for n in (0, -1))
    assert "speed 0, course 7" in start_of(t, first)
    assert "speed 12, course 5" in start_of(t, last)


def test_a_design_from_the_shipyard_is_found_added_and_shows_its_notes(tablet):
    design = {"design": "Zephyr gunboat", "mass": 10, "hull": 2, "notes": "Ram <b>bow</b>"}
    file = {"format": "starboard-design", "version": 1, "ruleset": "full-thrust", "design": design}
    t = tablet
    t.page.goto("/shipyard?ruleset=full-thrust")
    upload = {"name": "z.json", "mimeType": "text/plain", "buffer": json.dumps(file).encode()}
    t.page.locator('input[type="file"]').set_input_files(upload)
    t.tap("Keep in the shipyard")
    t.page.goto("/")
    t.tap("Contact off Sable Reach")
    menu, search = (t.page.get_by_label(f"{each} Concord") for each in ("to add to", "designs for"))
    search.fill("no such thing")
    t.shows("No such design", "#side-concord")
    search.fill("GUN zeph")
    expect(menu.locator("option")).to_have_count(1)
    t.tap("Add to Concord").tap("Zephyr gunboat").shows("Notes Ram <b>bow</b>", "main")
    t.shows("speed 8, course 3", "main")


def test_hurried_taps_put_each_ship_down_once(device, link, shared_server):
    game = ApiGame(shared_server.client, "ft-skirmish", table="plotted")
    new = [game.do("add_unit", seat="concord", design="frigate") for _ in range(3)]
    ids = [unit["id"] for unit in new[-1]["state"]["units"] if not unit["place"]]
    t = device(link)
    t.page.goto(f"/join/{game.tokens['referee']}")
    t.tap("Nudge", within="body").shows("3 to place")
    first, second = t.on_screen((30, 30)), t.on_screen((40, 10))
    link.round_trip = 0.4
    t.page.mouse.dblclick(*first)
    t.page.mouse.click(*second)
    t.shows("1 to place").settle()
    placed = {unit["id"]: unit["place"] for unit in game.view()["state"]["units"]}
    spots = [placed[key] and (round(placed[key]["x"]), round(placed[key]["y"])) for key in ids]
    assert spots == [(30, 30), (40, 10), None]
