import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.server import Server
from tests.support.slow_link import SlowLink
from tests.support.tablet import BROWSER_FLAGS, Tablet, find_browser


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if (executable := find_browser(playwright)) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("no browser was found")
        browser = playwright.chromium.launch(executable_path=executable, args=BROWSER_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("served"))
    yield server
    server.kill()


@pytest.fixture
def device(browser, shared_server):
    """Makes a fresh browser on the home page. A script error on any of them fails the test."""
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
