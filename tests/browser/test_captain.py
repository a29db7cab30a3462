"""The computer captain, by touch."""

from playwright.sync_api import expect

from tests.support.api_game import ApiGame
from tests.support.tablet import faults_on


def test_a_phone_plays_the_computer_takes_its_advice_and_takes_over_its_seat(device):
    phone = device(size=(360, 740))
    phone.touch(phone.page.get_by_role("link", name="Play the computer"))
    phone.tap("Concord in Contact off Sable Reach").shows("Ships keep their speed")
    assert phone.taps == 2
    phone.tap("Suggest").shows("Do it", timeout=60_000)
    assert faults_on(phone, "a suggestion", scrolls=True) == []
    phone.tap("Do it").shows("Orders in for Argent", "#recent")

    phone.taps = 0
    phone.tap("Tools", within="header")
    phone.page.get_by_text("Computer captains").tap()
    phone.pick("Who plays Dominion", "People").shows("taken back from the computer", "#recent")
    assert phone.taps + 1 == 3


def test_a_seat_is_handed_over_in_three_taps_and_then_moves_by_itself(device):
    phone = device(size=(360, 740))
    phone.touch(phone.page.get_by_role("link", name="Play the computer"))
    phone.tap("Concord in Contact off Sable Reach").taps = 0
    phone.tap("Tools", within="header")
    phone.page.get_by_text("Computer captains").tap()
    phone.pick("Who plays Concord", "Bold")
    assert phone.taps + 1 == 3
    phone.shows("Turn 2", "header", timeout=60_000)
    phone.pick("Who plays Concord", "People")


def test_a_phone_on_the_map_shows_the_last_roll_without_scrolling(device, shared_server):
    game = ApiGame(shared_server.client, table="plotted", dice="app")
    game.do("roll", count=1, sides=6)
    phone = device(size=(360, 740), at=game.link())
    expect(phone.page.get_by_role("group", name="What just happened")).to_be_in_viewport(ratio=1)
    assert faults_on(phone, "the last roll", scrolls=True) == []
