"""Looking back on a tablet and a phone, and the report as a file on its own."""

import time
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.api_game import ApiGame
from tests.support.slow_link import SlowLink
from tests.support.tablet import faults_on


def finished_game(server, device, scenario):
    game, random = ApiGame(server.client, scenario, seed=1, table="plotted"), Random(1)
    view = game.view()
    while view["round"] < 2 and not view["finished"]:
        weights = [0.15 if offer["kind"] == "done" else 1 for offer in view["offers"]]
        view = game.send(random.choices(view["offers"], weights)[0]["command"]).json()
    game.do("end_game", winners=["patrol"])
    device.page.goto(f"/join/{game.tokens['referee']}")
    return game, f"/games/{game.made['id']}"


def test_a_game_is_stepped_scrubbed_played_and_branched(shared_server, tablet):
    (game, url), page = finished_game(shared_server, tablet, "terra-boarding"), tablet.page
    page.goto(f"{url}/replay")
    page.get_by_role("link", name="On one action").tap()
    page.wait_for_url("**/replay?at=1")
    page.locator("#unit-u4").tap()
    tablet.shows("Hull: 9 of 9", ".past-sheet")
    page.keyboard.press("PageDown")
    tablet.shows("Round 2", "#when").shows("Halcyon", ".past-sheet")
    expect(page.locator("#map .piece .model").first).to_be_visible()
    assert faults_on(tablet, "replay", scrolls=True) == []
    page.get_by_role("slider").fill("2")
    tablet.shows("Round 1 · Movement", "#when")
    page.get_by_label("Play by").select_option("round-on")
    page.get_by_role("button", name="Play", exact=True).tap()
    tablet.shows("Victory to Patrol", "#moment")
    expect(page.locator("#play")).to_have_text("Play")
    page.get_by_role("link", name="Back one action").tap()
    page.wait_for_url(f"**/replay?at={game.view()['version'] - 1}&sheet=u4")
    page.get_by_role("button", name="Play on from here").tap()
    tablet.shows("Round 2", "header")
    assert (url in page.url, page.title()) == (
        False,
        "The Envoy’s Passage (from round 2) · Starboard",
    )


def test_a_phone_annotates_the_log_and_takes_the_report_away(shared_server, device, tmp_path):
    phone = device(size=(360, 740), theme="light")
    (_, url), page = finished_game(shared_server, phone, "ft-boarding"), phone.page
    page.goto(f"{url}/log?kind=Boarding")
    page.locator("summary").first.tap()
    page.get_by_role("link", name="Link or annotate").first.tap()
    page.get_by_label("Annotation").fill("Over the side!")
    page.get_by_role("button", name="Annotate").tap()
    phone.shows("Referee: Over the side!", "#picked")
    page.goto(f"{url}/report")
    faults = faults_on(phone, "report", scrolls=True)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this report").tap()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    page.goto("/past")
    faults += faults_on(phone, "past games", scrolls=True)
    page.goto(file.as_uri())
    phone.shows("Over the side!")
    expect(page.locator(".series").first).to_have_css("stroke", "rgb(11, 92, 173)")
    assert faults == []


@pytest.fixture
def link(shared_server):
    with SlowLink(shared_server) as made:
        yield made


@pytest.fixture
def far(shared_server, device, link):
    """A referee's tablet on a slow link, and a game whose versions 1 to 9 are notes."""
    tablet, game = device(link), ApiGame(shared_server.client, "terra-skirmish", seed=1)
    for number in range(1, 10):
        game.do("note", text=f"Signal {number}.")
    tablet.page.goto(f"/join/{game.tokens['referee']}")
    tablet.url = f"/games/{game.made['id']}"
    return tablet


def taps(target, times, gap=0.08):
    """With no wait for anything that they set off."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    touch = target.page.context.new_cdp_session(target.page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for _ in range(times):
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        time.sleep(gap)


def games_of(tablet):
    tablet.page.goto("/past")
    return tablet.page.locator(".shelved > li strong").all_inner_texts()


def test_quick_taps_on_the_replay_all_count_and_show_before_any_answer(far, link):
    page = far.page
    page.goto(f"{far.url}/replay")
    link.stalled = True
    taps(page.locator("#on"), 4)
    far.shows("4 of 9", "#how-far").shows("The fleets as they began", "#moment")
    taps(page.locator("#unit-u2"), 1)
    taps(page.locator("#back"), 1)
    link.round_trip, link.stalled = 0.4, False
    page.wait_for_url("**/replay?at=3&sheet=u2")
    far.settle().shows("Signal 3.", ".happening .line").shows("3 of 9", "#how-far")
    taps(page.locator("#round-on"), 2)
    taps(page.locator("#back"), 2)
    far.settle().shows("Signal 7.", ".happening .line")


def test_scrubbing_ends_where_the_finger_did_even_if_the_link_is_cut(far, link):
    page, slider = far.page, far.page.get_by_role("slider")
    page.goto(f"{far.url}/replay")
    link.round_trip = 0.4
    for step in "3865":
        slider.fill(step)
    link.cut()
    far.shows("keeps trying", "#lost")
    link.mend()
    far.settle().shows("Signal 5.", ".happening .line")
    assert (slider.input_value(), page.locator("#lost").is_visible()) == ("5", False)


def test_play_on_from_here_starts_one_game_from_the_moment_last_asked_for(far, link):
    page = far.page
    page.goto(f"{far.url}/replay")
    link.round_trip = 0.4
    taps(page.locator("#on"), 3)
    page.get_by_label("Name of the new game").fill("What if")
    taps(page.get_by_role("button", name="Play on from here"), 2)
    expect(page).to_have_title("What if · Starboard", timeout=15_000)
    link.round_trip = 0
    page.goto(f"{page.url}/replay?step=99")
    far.shows("3 of 3", "#how-far")
    assert games_of(far).count("What if") == 1


@pytest.mark.parametrize("button", ["Set up", "Rematch", "Import"])
def test_a_double_tap_makes_one_game(far, link, button):
    page, before = far.page, games_of(far)
    page.goto(f"{far.url}/export")
    if button == "Import":
        with page.expect_download() as download:
            page.get_by_role("link", name="The whole game").tap()
        page.goto("/past")
        page.get_by_label("Archive").set_input_files(download.value.path())
    elif button == "Set up":
        page.goto("/")
    link.round_trip = 0.4
    taps(page.get_by_role("button", name=button).first, 2)
    page.locator("#board").wait_for()
    link.round_trip = 0
    assert len(games_of(far)) == len(before) + 1


@pytest.mark.thorough
def test_an_annotation_outlasts_a_cut_link_and_is_written_once(far, link):
    page, button = far.page, far.page.get_by_role("button", name="Annotate")
    page.goto(f"{far.url}/log?line=2_0#picked")
    page.get_by_label("Annotation").fill("Misread.")
    link.cut()
    with page.expect_event("requestfailed"):
        taps(button, 1)
    button.wait_for(state="detached")
    link.mend()
    page.goto(far.url)
    page.goto(f"{far.url}/log?line=2_0#picked")
    expect(page.get_by_label("Annotation")).to_have_value("Misread.")
    link.round_trip = 0.4
    taps(button, 2)
    expect(page.locator(".remark")).to_have_text(["Referee: Misread."])
    expect(page.get_by_label("Annotation")).to_have_value("")
