"""Looking back on a tablet and a phone, and the report as a file on its own."""

from random import Random

from playwright.sync_api import expect

from tests.support.api_game import ApiGame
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
