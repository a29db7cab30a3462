"""Taps over a link that delays, stalls and cuts: each counts once, in order, or says why not."""

import time

import pytest
from playwright.sync_api import expect

from tests.faults import failing_saves


@pytest.fixture
def sheet(device, link):
    """Halberd's, which has 3 marines."""
    return device(link).begin("Picket at Tannis Gap").open_sheet("Halberd")


def marines(t):
    return t.page.get_by_role("textbox", name="Marines")


def beside(device, t):
    """The same referee's other screen, on a good link."""
    other = device()
    other.context.add_cookies(t.context.cookies())
    other.page.goto(t.path)
    return other


def test_a_tap_shows_at_once_as_on_its_way(sheet, link):
    link.stalled = True
    more = sheet.button("Marines: one more")
    sheet.quickly(more, more)
    assert marines(sheet).input_value() == "5"
    expect(more).to_contain_class("on-its-way")
    sheet.shows("2 taps are waiting", "#outbox")
    link.mend()
    sheet.settle().shows("marines 4 → 5", "#recent")
    expect(sheet.page.locator(".on-its-way, #outbox:visible")).to_have_count(0)


def test_two_taps_while_offline_are_both_sent_by_themselves(sheet, link):
    link.cut()
    sheet.quickly(sheet.button("Marines: one less"), sheet.button("Hull box 2"))
    sheet.shows("2 taps are waiting. The server cannot be reached.", "#outbox")
    link.mend()
    sheet.settle().has_hull("Halberd", 3)
    expect(marines(sheet)).to_have_value("2")
    expect(sheet.page.locator("#outbox")).to_be_hidden()


def test_waiting_taps_outlast_a_reload(sheet, link):
    sheet.page.route("**/taps", lambda route: route.abort())
    sheet.quickly(*[sheet.button("Marines: one more")] * 2)
    sheet.page.reload()
    sheet.shows("2 taps are waiting", "#outbox")
    sheet.page.unroute("**/taps")
    expect(marines(sheet)).to_have_value("5")
    sheet.page.reload()
    expect(marines(sheet.settle())).to_have_value("5")


def test_a_tap_that_times_out_is_not_overtaken_by_the_next(sheet):
    held = []
    sheet.page.route("**/taps", lambda route: held.append(route), times=1)
    sheet.quickly(sheet.button("Marines: one more"), sheet.button("Hull box 2"))
    sheet.shows("2 taps are waiting", "#outbox")
    sheet.settle().has_hull("Halberd", 3)
    assert len(held) == 1
    expect(sheet.page.locator(".told").nth(1)).to_contain_text("marines 3 → 4")


def test_a_tap_whose_answer_is_lost_clears_and_passes_no_other_ships_turn(device, link):
    t = device(link).begin("Picket at Tannis Gap").tap("League")
    link.deaf = True
    t.tap("Steadfast has moved").shows("Halberd U2 moves", "h1")
    expect(t.page.locator("#outbox")).to_be_hidden()
    link.mend()
    t.page.reload()
    t.settle().shows("Halberd U2 moves", "h1")


def test_a_tap_that_is_saved_while_no_answer_at_all_comes_back_acts_once(sheet, link):
    sheet.page.route("**/events*", lambda route: route.abort())
    link.cut()
    link.mend()
    link.deaf = True
    sheet.quickly(sheet.button("Marines: one more")).shows("1 tap is waiting", "#outbox")
    assert "not saved" not in sheet.page.locator("body").inner_text().lower()
    time.sleep(0.5)  # It is sent again meanwhile.
    link.mend()
    sheet.page.unroute("**/events*")
    expect(marines(sheet.settle())).to_have_value("4")


def test_a_save_that_fails_says_why_and_goes_through_when_it_can(device, own_server):
    t = device(own_server).begin("Picket at Tannis Gap", "app’s dice")
    with failing_saves(own_server.database):
        t.quickly(t.button("Roll initiative")).shows("disk is full", "#outbox")
        t.shows("who has the initiative")
    t.settle().shows("Initiative to")
    expect(t.page.locator("#outbox")).to_be_hidden()


def test_giving_up_on_a_tap_says_that_its_fate_is_unknown(sheet, link):
    link.cut()
    sheet.quickly(sheet.button("Marines: one more"), sheet.button("Stop trying", "#outbox"))
    sheet.shows("Marines: one more", ".notice").shows("may or may not have been saved", ".notice")
    link.mend()
    expect(marines(sheet.settle())).to_have_value("3")


def test_dice_tapped_faster_than_the_server_answers_are_all_kept(device, link):
    t = device(link).begin("Picket at Tannis Gap").give_initiative_and_move("League")
    t.tap("Long Winter", "5–14″").pick("Arc", "Port").tap("Fire all")
    link.stalled = True
    t.page.keyboard.type("91")
    t.page.keyboard.press("Backspace")
    t.page.keyboard.type("90")
    assert t.page.locator(".slots .die").all_inner_texts() == ["9", "9", "10"]
    link.mend()
    t.settle().shows("9 9 10", ".so-far").shows("3 hits", ".so-far")


def test_a_tap_that_the_game_has_moved_past_is_refused_by_name(device, link):
    t = device(link).begin("Picket at Tannis Gap").give_initiative_and_move("League")
    t.tap("Long Winter", "5–14″").pick("Arc", "Port")
    other = beside(device, t)
    link.stalled = True
    t.quickly(t.button("Fire all"))
    other.touch(other.page.locator(".foot button", has_text="Steadfast"))
    link.mend()
    t.settle().shows("Fire all", ".notice").shows("Steadfast", ".notice")
    t.shows("The game had moved on", ".notice").shows("Halberd", "h1")
    expect(t.page.locator(".pad")).to_have_count(0)


def test_a_late_undo_does_not_take_back_somebody_elses_tap(device, sheet, link):
    other = beside(device, sheet.tap("Marines: one more"))
    link.stalled = True
    sheet.quickly(sheet.button("Undo", "header"))
    other.open_sheet("Halberd").tap("Hull box 2")
    link.mend()
    sheet.settle().shows("Somebody else has played", ".notice").has_hull("Halberd", 3)


def test_undo_twice_and_redo_all_count_before_any_is_answered(sheet, link):
    sheet.tap("Marines: one more", "Hull box 2")
    link.round_trip = 0.6
    undo = sheet.button("Undo", "header")
    sheet.quickly(undo, undo, sheet.page.locator("#redo")).settle().has_hull("Halberd", 5)
    expect(marines(sheet)).to_have_value("4")


def test_a_refused_note_comes_back_to_its_box(device, link):
    t = device(link).begin("Picket at Tannis Gap").tap("Tools", within="header")
    link.round_trip = 0.3
    note = t.page.get_by_label("Note", exact=True)
    note.fill("x" * 2001)
    t.tap("Add to the log").shows("too long", ".notice")
    expect(note).to_have_value("x" * 2001)
