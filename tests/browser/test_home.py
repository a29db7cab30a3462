"""The home page's first screen, for a newcomer and for whoever comes back."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_players import PHONE
from tests.support.linked_games import Battle
from tests.support.tablet import faults_on


@pytest.mark.parametrize("size", [PHONE, pytest.param((1180, 820), marks=pytest.mark.thorough)])
def test_starting_and_carrying_on_need_no_scrolling(device, shared_server, size):
    visitor = device(size=size)
    page = visitor.page
    for control in (
        visitor.button("Picket at Tannis Gap"),
        visitor.button("Contact off Sable Reach"),
        page.get_by_role("link", name="Join", exact=True),
        page.get_by_role("link", name="Play the computer"),
    ):
        expect(control).to_be_in_viewport(ratio=1)
    visitor.begin("Contact off Sable Reach").shows("Turn 1")
    assert (visitor.taps, visitor.scrolls) == (2, 0)

    over = Battle(shared_server.client, "terra-boarding").won_by().begun()
    page.goto(f"/join/{over.tokens['patrol']}")
    page.goto(f"/join/{Battle(shared_server.client).tokens['union']}")
    page.goto("/")
    expect(page.locator(".ongoing strong")).to_have_text(
        ["Picket at Tannis Gap", "The Envoy’s Passage campaign", "Contact off Sable Reach"]
    )
    expect(page.locator(".ongoing")).to_be_in_viewport(ratio=1)
    assert faults_on(visitor, "home", scrolls=True) == []
