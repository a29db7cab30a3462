"""Arriving: what the first page weighs, and opening Starboard from a home screen."""

import io
import json
from urllib.parse import parse_qs, urlsplit

import httpx2
import pytest
from PIL import Image

from tests.support.api_game import ApiGame
from tests.support.first_load import MOST_BYTES, first_load
from tests.support.tablet import HOST


@pytest.fixture
def client(shared_server):
    with httpx2.Client(base_url=shared_server.url, trust_env=False) as client:
        yield client


@pytest.mark.parametrize("table", ["tape", "plotted"])
@pytest.mark.parametrize("scenario", ["terra-fleet-action", "ft-fleet-action"])
def test_the_game_page_of_forty_ships_is_under_100_kb(client, scenario, table):
    assert sum(first_load(client, scenario, table).values()) < MOST_BYTES


def test_a_browser_fetches_nothing_that_was_not_weighed(client, tablet):
    weighed = first_load(client, "ft-fleet-action", "plotted")
    tablet.context.add_cookies(
        [{"name": k, "value": v, "domain": HOST, "path": "/"} for k, v in client.cookies.items()]
    )
    page, asked = next(iter(weighed)), []
    tablet.page.on("request", lambda request: asked.append(urlsplit(request.url)))
    with tablet.page.expect_response("**/events?*") as stream:
        tablet.page.goto(page)
    assert {url.hostname for url in asked} == {HOST}
    assert {url.path for url in asked} <= weighed.keys()
    start = json.loads(tablet.page.locator("#board").get_attribute("data-start"))
    assert parse_qs(urlsplit(stream.value.url).query)["has"] == [start["has"]]


def test_the_manifest_opens_the_home_page_full_screen_with_icons_of_its_own(client, tablet):
    chromium = tablet.context.new_cdp_session(tablet.page).send("Page.getAppManifest")
    assert chromium["errors"] == []
    manifest = client.get(urlsplit(chromium["url"]).path).json()
    assert [manifest[key] for key in ("display", "start_url", "scope")] == ["standalone", "/", "/"]
    icons = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    icons[tablet.page.locator("[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
    for path, size in icons.items():
        assert "{}x{}".format(*Image.open(io.BytesIO(client.get(path).content)).size) == size


def test_with_no_cookie_and_no_address_bar_a_pasted_link_leads_in(client, tablet):
    link = ApiGame(client).made["links"]["referee"]
    tablet.touch(tablet.page.get_by_role("link", name="Join"))
    field = tablet.page.get_by_label("Link")
    field.fill(link[:-3])
    tablet.tap("Open the link").shows("or cut short")
    assert field.input_value() == link[:-3]
    field.fill(f"Here it is: {link}. ")
    tablet.tap("Open the link").shows("Tools", "header")
