"""Three turns of each game from two phones, while the referee's tablet lies untouched."""

from playwright.sync_api import expect

from tests.browser.test_players import seated, shared
from tests.support.tablet import faults_on


def table_for(device, game, scenario, *seats, settings=()):
    referee = device()
    referee.page.get_by_label("Just the sheets").tap()
    referee.tap(scenario, within=f'[aria-label="{game}"]')
    link = shared(referee.tap(*settings, "real dice"))
    return referee, referee.taps, *(seated(device, link, seat) for seat in seats)


def take_offer(phone, name):
    """It is wholly on the screen, and nothing covers it."""
    expect(phone.button(name, ".foot")).to_be_in_viewport(ratio=1)
    scrolls = phone.scrolls
    phone.tap(name, within=".foot")
    assert phone.scrolls == scrolls


def test_three_turns_of_full_thrust(device):
    referee, taps, blue, red = table_for(
        device, "Full Thrust", "Contact off Sable Reach", "Concord", "Dominion"
    )
    blue.tap("Orders").tap("P1", "Order in").tap("The rest go straight on")
    red.shows("Orders have yet to come from Dominion").tap("Orders", "The rest go straight on")
    assert "P1" not in red.page.locator("#log").inner_text()
    red.tap("Reveal the orders").shows("P1", "#log")
    blue.tap("Initiative").roll(5)
    red.roll(2).shows("Initiative: Concord").tap("End turn 1")

    blue.shows("Turn 2").tap("Damage to Tern", "9 damage in all", "Call it off")
    blue.tap("Tern", "Hull box 3")
    faults = faults_on(blue, "own sheet", scrolls=True)
    take_offer(blue, "Threshold check")
    assert red.counting(lambda: red.tap("Damage to Basilisk", "1 damage in all")) == 2
    blue.tap("Fire control", "1 loss").shows("Tern C2 checks for row 1, and loses Fire control")
    faults += faults_on(blue, "overview", scrolls=True)
    blue.tap("End turn 2")

    blue.shows("Turn 3").tap("Repairs", "Roll the repairs").roll(6).shows("repairs Fire control")
    red.tap("Attack", "Basilisk", "Plover", "2 damage in all").shows("waiting for Concord", ".foot")
    blue.tap("No loss")
    red.shows("Plover C3 loses")
    red.tap("Take back").shows("Dominion voids").tap("End turn 3")
    referee.shows("Turn 4").shows("Dominion ends turn 3", "#log")
    assert (faults, referee.taps) == ([], taps)


def test_three_rounds_of_sword_of_terra(device):
    referee, taps, patrol, corsair = table_for(
        device,
        "Sword of Terra",
        "The Envoy’s Passage",
        "Patrol",
        "Corsairs",
        settings=["Ratio table"],
    )
    patrol.tap("Attack", "Warden", "Magpie", "1 damage in all").shows("Magpie C2 loses 1")
    corsair.tap("End round 1")

    corsair.shows("Round 2").tap("Magpie", "Hull box 3")
    take_offer(corsair, "Just 1")
    patrol.tap("Damage to Warden", "1 damage in all")
    corsair.roll(2).shows("no attacks next round").tap("End round 2")

    corsair.shows("Round 3").tap("Board", "Red Tithe", "Halcyon", "Board with 12").roll(6)
    patrol.shows("boards Halcyon").tap("End round 3")
    referee.shows("Round 4").shows("this round: no attacks", "#log")
    assert referee.taps == taps
