import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.api_game import ApiGame
from tests.support.slow_link import SlowLink
from tests.support.tablet import BROWSER_FLAGS, Tablet, find_browser


@pytest.fixture(scope="package")
def browser():
    """Not for the session: while Playwright is up, no other test can run an event loop."""
    with sync_playwright() as playwright:
        if (executable := find_browser(playwright)) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("no browser was found")
        browser = playwright.chromium.launch(executable_path=executable, args=BROWSER_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def device(browser, shared_server):
    """Makes a fresh browser, at the home page unless told. A script error fails the test."""
    made = []

    def make(server=shared_server, **look):
        made.append(Tablet(browser, server, **look))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [error for each in made for error in each.errors] == []


@pytest.fixture
def link(shared_server):
    """The shared server, over Wi-Fi that a test can slow, stall and cut."""
    with SlowLink(shared_server) as link:
        yield link


@pytest.fixture
def tablet(device):
    return device()


@pytest.fixture
def picket(device, shared_server):
    """Makes the referee's screen of a new Picket at Tannis Gap, without the taps of set-up."""

    def make(server=shared_server, dice="real", **look):
        return device(server, at=ApiGame(shared_server.client, dice=dice).link(), **look)

    return make
