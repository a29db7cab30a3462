from playwright.sync_api import expect

from tests.support.tablet import faults_on


def test_the_lab_moves_with_its_fields_and_a_quick_fight_is_two_taps_from_home(device):
    phone = device(size=(360, 740), theme="light")
    page = phone.page
    phone.touch(page.get_by_role("link", name="Quick fight")).tap("Ratio table")
    assert phone.shows("Board with 6").taps == 2

    page.goto("/odds")
    page.get_by_role("textbox", name="Attackers").fill("lots")
    page.keyboard.press("Enter")
    phone.shows("Attackers must be a whole number, not “lots”.", "#trouble")
    for _ in range(4):
        page.get_by_role("button", name="Attackers: one more").tap()
    page.get_by_role("button", name="Defenders: one less").tap()
    phone.shows("62.4% ship taken", "#ohlson")
    page.get_by_role("textbox", name="Systems to give up").fill("5")
    page.keyboard.press("Tab")
    phone.shows("32.3% ship taken", "#ohlson")
    expect(page).to_have_url("/odds?attackers=4&defenders=3&systems=5")
    assert "systems=5" in page.get_by_role("link", name="CSV of the outcomes").get_attribute("href")
    expect(page.locator("#map-ohlson [aria-current]")).to_have_text("32")
    assert faults_on(phone, "the lab", scrolls=True) == []
