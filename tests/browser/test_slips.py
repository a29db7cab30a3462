"""Bouncing fingers, typing errors, and other screens."""

import time

import pytest
from playwright.sync_api import expect


def at_the_pad(picket):
    """Steadfast's three Laser turrets are about to roll to hit."""
    t = picket().give_initiative_and_move("League")
    return t.tap("Long Winter", "5–14″").pick("Arc", "Port").tap("Fire all")


def test_a_double_tap_acts_once_though_the_next_button_is_already_there(picket):
    t = picket().tap("League")
    box = t.button("has moved").bounding_box()
    spot = {"x": box["x"] + 60, "y": box["y"] + 20}
    touchscreen = t.context.new_cdp_session(t.page)

    def touch_at(when):
        for offset, kind, points in ((0, "touchStart", [spot]), (0.03, "touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": when + offset}
            touchscreen.send("Input.dispatchTouchEvent", event)

    # The touches carry their own times, so the test does not depend on this machine's speed.
    first = time.time() + 0.5
    time.sleep(0.6)
    touch_at(first)
    t.shows("Halberd U2 moves", "h1")
    touch_at(first + 0.15)
    t.tap("Tools", within="header").tap("Back to the game").shows("Halberd U2 moves", "h1")


@pytest.mark.thorough
def test_a_reload_and_a_restart_in_the_middle_of_a_roll(picket, shared_server):
    t = at_the_pad(picket).roll(9)
    t.page.reload()
    t.shows("9", ".slots").roll(2)
    shared_server.kill()
    t.shows("no connection", "header", timeout=15_000)
    shared_server.start()
    t.shows("live", "header", timeout=15_000).roll(1).tap("Aft").roll(10).has_hull("Long Winter", 6)


def test_a_refused_number_is_explained_and_stays_in_its_box(tablet):
    t = tablet.begin("Picket at Tannis Gap").open_sheet("Halberd")
    marines = t.page.get_by_role("textbox", name="Marines")
    marines.fill("-3")
    marines.press("Enter")
    t.shows("Marines must be 0 or more, not -3", ".notice")
    assert marines.input_value() == "-3"
    expect(t.page.locator("#undo")).to_contain_text("The start of the game")
    t.button("OK", ".notice").tap()
    expect(marines).to_have_value("3")


def test_a_tap_that_leaves_a_bad_field_does_not_hide_its_refusal(tablet):
    t = tablet.tap("Picket at Tannis Gap")
    t.page.get_by_label("Command Rating").first.fill("3x")
    t.tap("real dice").shows("Command rating must be a whole number", ".notice").shows("Set-up")


def test_a_stepper_steps_from_what_was_just_typed(picket):
    t = picket().open_sheet("Halberd")
    t.page.get_by_role("textbox", name="Marines").fill("10")
    t.tap("Marines: one more").shows("marines 10 → 11")


def test_half_a_note_outlasts_a_look_at_a_sheet_and_legs_are_checked_as_typed(picket):
    t = picket().tap("League").tap("Tools", within="header")
    t.page.get_by_label("Note", exact=True).fill("Half a thou")
    t.open_sheet("Halberd").tap("Tools", within="header")
    expect(t.page.get_by_label("Note", exact=True)).to_have_value("Half a thou")
    t.tap("Back to the game", "leg by leg").page.get_by_label("Legs").fill("7, P90")
    t.shows("costs 9 Thrust", ".verdict")


def test_an_update_from_another_screen_arrives_and_wipes_nothing(picket, device):
    t, other = picket(), device()
    other.context.add_cookies(t.context.cookies())
    other.page.goto(t.page.url)
    t.tap("Tools", within="header").page.get_by_label("Note").fill("Half a thou")
    other.open_sheet("Halberd").tap("Hull box 2")
    t.has_hull("Halberd", 3)
    expect(t.page.get_by_label("Note")).to_have_value("Half a thou")
    expect(t.page.get_by_label("Note")).to_be_focused()


def test_a_tap_before_the_scripts_have_arrived_counts_once(tablet):
    t, held, posted = tablet.tap("Picket at Tannis Gap"), [], []
    t.page.route("**/taps.js", lambda route: held.append(route))
    t.page.on("request", lambda request: request.method == "POST" and posted.append(request))
    with t.page.expect_request_finished(lambda request: "early" in request.url):
        t.page.reload(wait_until="commit")
    t.button("real dice").tap()
    held[0].continue_()
    t.shows("Round 1")
    assert sum(len(each.post_data_json["taps"]) for each in posted) == 1


def test_a_page_that_loses_a_script_on_the_way_loads_again(tablet):
    t = tablet.tap("Picket at Tannis Gap")
    t.page.route("**/outbox.js", lambda route: route.abort())
    t.page.reload()
    t.page.unroute("**/outbox.js")
    t.page.locator("#board[aria-busy]").wait_for()
    t.tap("real dice").shows("Round 1")


def test_a_box_that_still_has_the_focus_follows_the_game(picket, device):
    t, other = picket().open_sheet("Halberd"), device()
    other.context.add_cookies(t.context.cookies())
    other.page.goto(t.page.url)
    marines = t.page.get_by_role("textbox", name="Marines")
    marines.fill("7")
    marines.press("Enter")
    other.shows("marines 3 → 7").undo()
    expect(marines).to_have_value("3")


def test_half_a_typed_point_gives_way_to_a_tap_on_the_map(tablet):
    t = tablet.tap("Picket at Tannis Gap", "Plotted map", "real dice", "League")
    t.page.locator("#point-x").fill("1")
    t.page.locator("#point-x").blur()
    t.tap_map((18, 7))
    assert float(t.page.locator("#point-x").input_value()) == pytest.approx(18, abs=0.1)
