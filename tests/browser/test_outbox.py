"""Taps over a link that delays, stalls and cuts: each counts once, in order, or says why not."""

import time

import pytest
from playwright.sync_api import expect

from tests.faults import failing_saves


@pytest.fixture
def sheet(picket, link):
    """Halberd's, which has 3 marines."""
    return picket(link).open_sheet("Halberd")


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


def test_a_tap_whose_answer_is_lost_clears_and_passes_no_other_ships_turn(picket, link):
    t = picket(link).tap("League")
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


def test_a_save_that_fails_says_why_and_goes_through_when_it_can(picket, shared_server):
    t = picket(dice="app")
    with failing_saves(shared_server.database):
        t.quickly(t.button("Roll initiative")).shows("disk is full", "#outbox")
        t.shows("who has the initiative")
    t.settle().shows("Initiative to")
    expect(t.page.locator("#outbox")).to_be_hidden()


def test_giving_up_on_a_tap_says_that_its_fate_is_unknown(sheet, link):
    link.cut()
    sheet.quickly(sheet.button("Marines: one more")).button("Stop trying", "#outbox").tap()
    sheet.shows("Marines: one more", ".notice").shows("may or may not have been saved", ".notice")
    link.mend()
    expect(marines(sheet.settle())).to_have_value("3")


def test_dice_tapped_faster_than_the_server_answers_are_all_kept(picket, link):
    t = picket(link).give_initiative_and_move("League")
    t.tap("Long Winter", "5–14″").pick("Arc", "Port").tap("Fire all")
    link.stalled = True
    t.page.keyboard.type("91")
    t.page.keyboard.press("Backspace")
    t.page.keyboard.type("90")
    assert t.page.locator(".slots .die").all_inner_texts() == ["9", "9", "10"]
    link.mend()
    t.settle().shows("9 9 10", ".so-far").shows("3 hits", ".so-far")


def test_a_tap_that_the_game_has_moved_past_is_refused_by_name(picket, device, link):
    t = picket(link).give_initiative_and_move("League")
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


def test_a_refused_note_comes_back_to_its_box(picket, link):
    t = picket(link).tap("Tools", within="header")
    link.round_trip = 0.3
    note = t.page.get_by_label("Note", exact=True)
    note.fill("x" * 2001)
    t.tap("Add to the log").shows("too long", ".notice")
    expect(note).to_have_value("x" * 2001)


@pytest.mark.thorough
def test_a_refusal_outlasts_the_next_quick_tap_but_not_one_after_it_could_be_read(sheet):
    more = sheet.button("Marines: one more")
    marines(sheet).fill("-3")
    marines(sheet).press("Enter")
    sheet.page.locator(".notice").wait_for()
    sheet.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    sheet.touch(more).shows("must be 0 or more", ".notice")
    sheet.page.evaluate(
        "() => { const now = performance.now(); performance.now = () => now + 3e3; }"
    )
    expect(sheet.touch(more).page.locator(".notice")).to_have_count(0)


@pytest.mark.thorough
def test_an_undo_of_a_tap_that_is_refused_takes_back_nothing_else(picket, link):
    t = picket(link).tap("League", "Steadfast has moved")
    t.tap("leg by leg").page.get_by_label("Legs").fill("99")
    link.stalled = True
    t.page.get_by_label("Legs").press("Enter")
    t.quickly(t.button("Undo", "header")).shows("2 taps are waiting", "#outbox")
    link.mend()
    t.settle().shows("Thrust", ".notice").shows("Halberd U2 moves", "h1")


@pytest.mark.thorough
def test_choices_that_an_undo_brings_back_are_the_ones_that_a_tap_uses(picket, device):
    t = picket().tap("League", "leg by leg", "2″", "1″")
    other = beside(device, t).tap("Tools", within="header").tap("End this step")
    expect(t.page.get_by_label("Legs")).to_have_count(0)
    other.undo()
    expect(t.page.get_by_label("Legs")).to_have_value("2, 1")
    expect(t.tap("3″").page.get_by_label("Legs")).to_have_value("2, 1, 3")


@pytest.mark.thorough
def test_a_choice_that_went_with_a_lost_post_is_sent_again(picket, link):
    t, posts = picket(link).open_sheet("Halberd"), []
    t.page.route("**/taps", lambda route: posts.append(route), times=2)
    t.quickly(t.button("Marines: one more"), t.button("Back to the game"))
    first = posts[0].request.post_data
    with t.page.expect_request("**/taps"):
        posts[0].abort()
    # The first try arrives after all, while the second is still held up.
    arrive = "(body) => new Blob([body], {type: 'application/json'})"
    t.page.evaluate(f"(body) => navigator.sendBeacon('{t.path}/taps', ({arrive})(body))", first)
    t.settle().shows("who has the initiative")


def test_a_tap_that_cannot_be_read_says_why_and_keeps_the_panel(sheet):
    def spoil(route):
        body = route.request.post_data_json
        body["taps"][0]["label"] = "x" * 201
        route.continue_(post_data=body)

    sheet.page.route("**/taps", spoil, times=1)
    sheet.tap("Marines: one more").shows("too long", ".notice")
    expect(marines(sheet)).to_have_value("3")


def test_a_browser_that_is_shut_out_keeps_no_taps(device, sheet):
    other = device()
    address = sheet.tap("Share", within="header").tap("another device").page.locator(".address")
    other.page.goto(address.inner_text().split("/", 3)[3])
    other.page.route("**/taps", lambda route: route.abort())
    other.quickly(other.button("League")).shows("1 tap is waiting", "#outbox")
    kept = "Object.keys(localStorage).filter((name) => name.startsWith('tap:')).length"
    assert other.page.evaluate(kept) == 1
    sheet.tap("Replace link")
    other.shows("its link was replaced")
    assert other.page.evaluate(kept) == 0


@pytest.mark.thorough
def test_a_display_leaves_the_taps_of_its_browser_alone(sheet):
    sheet.page.route("**/taps", lambda route: route.abort())
    sheet.quickly(sheet.button("Marines: one more"))
    sheet.page.goto(f"{sheet.path}/display")
    expect(sheet.page.locator("#outbox strong")).to_have_text("0 taps are waiting.")


@pytest.mark.thorough
def test_a_tap_on_the_map_moves_no_piece_that_has_just_been_let_go(device, link):
    t = device(link).tap("Picket at Tannis Gap", "Plotted map", "real dice")
    t.tap("Nudge", within=".map").tap_map(before := t.place_of("u1"))
    link.stalled = True
    t.quickly(t.button("Back to the game")).page.touchscreen.tap(*t.on_screen((18, 18)))
    link.mend()
    assert t.settle().place_of("u1") == before


@pytest.mark.parametrize("size", [(1180, 820), (820, 1180), (360, 740)])
@pytest.mark.thorough
def test_the_banner_hides_none_of_the_referees_buttons_in_the_bar(picket, link, size):
    t = picket(link, size=size)
    link.cut()
    t.quickly(t.button("League")).shows("cannot be reached", "#outbox")
    undo = t.page.locator("#undo").bounding_box()
    assert t.page.locator("#outbox").bounding_box()["y"] >= undo["y"] + undo["height"]
