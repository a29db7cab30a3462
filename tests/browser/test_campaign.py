"""A campaign, from a referee's tablet and a player's phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_just_sheets import table_for
from tests.browser.test_players import PHONE
from tests.support.linked_games import Battle
from tests.support.tablet import faults_on


def follow(device, name):
    with device.page.expect_navigation():
        device.page.get_by_role("link", name=name).first.tap()
    return device.settle()


def submit(device, name):
    with device.page.expect_navigation():
        device.button(name).tap()
    return device.settle()


def box(device, row, number):
    return device.page.get_by_role("group", name=row).get_by_role("button").nth(number - 1)


def declare(referee, result):
    return referee.tap("Tools", within="header").tap(result)


def has_marines(device, **marines):
    """On the game's own page."""
    for name, number in marines.items():
        unit = device.page.locator(".unit", has_text=name.replace("_", " "))
        expect(unit.first).to_contain_text(re.compile(rf"(?<!\d){number}\s+marine"))


def standings(device):
    return [row.split() for row in device.page.locator(".standings tbody tr").all_inner_texts()]


def test_three_battles_add_up_through_refits_a_restart_an_export_and_an_import(
    device, shared_server
):
    referee, _, phone = table_for(
        device, "Sword of Terra", "The Envoy’s Passage", "Corsairs", settings=["Ratio table"]
    )
    faults = []

    def check(screen, who):
        faults.extend(faults_on(who, screen, scrolls=True))

    # 12 against 5 and a 6 is a Victory: 2 attackers fall, 4 defenders, and 1 Hull Point.
    phone.tap("Board", "Red Tithe", "Halcyon", "Board with 12").roll(6)
    phone.tap("Attack", "Magpie", "Warden", "3 damage in all")
    submit(declare(referee, "Victory to Patrol"), "Next battle")
    referee.shows("32 of 32 left").shows("31 of 31 left")  # A tenth of 325, and of 310.
    check("next battle", referee)

    follow(follow(phone, "The campaign"), "Refit")
    phone.touch(box(phone, "Red Tithe: Marines", 2)).shows("25 left of 31")
    check("refit", phone)
    follow(referee, "Refit Patrol").tap("Spend it for me")
    referee.shows("1 left of 32")  # 3 Hull Points at 9, and Halcyon's at 4.
    submit(follow(follow(referee, "The campaign"), "Next battle"), "Set up the battle")
    referee.tap("real dice").has_hull("Warden", 8).has_hull("Halcyon", 9)
    has_marines(referee, Red_Tithe=12, Halcyon=1)

    # 12 against 1 takes her, and 11 stay aboard.
    follow(phone.shows("Battle 2 is under way", timeout=10_000), "Go to battle 2")
    phone.tap("Board", "Red Tithe", "Halcyon", "Board with 12").roll(6)
    declare(referee, "Victory to Corsairs")
    follow(follow(phone, "The campaign"), "Refit").shows("56 left of 56")
    phone.page.get_by_label("Design").select_option(label="Corvette · 45")
    phone.page.get_by_label("Its name").fill("Bad Penny")
    phone.tap("Buy").touch(box(phone, "Red Tithe: Marines", 4))
    phone.shows("That costs 12, and Corsairs has 11 left.").shows("11 left of 56")
    shared_server.kill()
    shared_server.start()
    phone.touch(box(phone, "Red Tithe: Marines", 3)).shows("2 left of 56").shows("Bad Penny")

    with follow(follow(referee, "The campaign"), "Settings").page.expect_download() as download:
        referee.page.get_by_role("link", name="Export").tap()
    check("settings", referee)
    other = follow(device(theme="light"), "Campaigns")
    other.page.get_by_label("Campaign’s file").set_input_files(download.value.path())
    check("list", other)
    submit(other, "Import").shows("33 of 33 left").shows("2 of 56 left")
    follow(follow(other, "Next battle"), "Picket at Tannis Gap")
    submit(other, "Set up the battle").tap("real dice")
    has_marines(other, Red_Tithe=3, Halcyon=11, Warden=6)
    other.tap("Attack", "Warden", "Bad Penny", "1 damage in all")
    follow(declare(other, "A draw"), "The campaign").shows("65 of 65 left").shows("33 of 33 left")
    assert standings(other) == [  # A prize scores double.
        ["Corsairs", "1", "1", "1", "+120", "4"],
        ["Patrol", "1", "1", "1", "−120", "4"],
    ]
    other.shows("Patrol 325 → 265").shows("2 (taken by Corsairs)")
    check("campaign", other)
    check("campaign", follow(phone, "The campaign"))
    check("share", follow(phone, "Share"))
    assert faults == []


@pytest.mark.thorough
def test_quick_taps_on_a_bad_link_each_count_once(device, shared_server, link):
    battle = Battle(shared_server.client, "ft-boarding").correct("Gallows", hull_left=16)
    battle.do("correct_system", unit="u5", system="s10", hits=1)
    battle.won_by("patrol").begun()
    phone = device(link, size=PHONE, theme="light")
    phone.page.goto(f"/join/{battle.tokens['reavers']}")
    follow(follow(phone, "The campaign"), "Refit")
    assert faults_on(phone, "refit", scrolls=True) == []

    link.round_trip, link.deaf = 0.2, True  # The server hears, and its answers are lost.
    hull, drive = "Gallows: Hull boxes", box(phone, "Gallows: Drive", 1)
    for target in (box(phone, hull, 8), box(phone, hull, 4), drive, drive, drive):
        target.tap()
    expect(box(phone, hull, 4)).to_have_attribute("aria-pressed", "true")
    phone.button("Spend it for me").tap()
    phone.button("Undo").tap()
    link.cut()
    link.mend()
    phone.settle().shows("33 left of 60")  # 4 boxes at 6, and 3 for the drive.
    assert battle.refit("reavers")["spent"] == 27


def test_a_cross_on_a_sheet_is_mended_by_tapping_it(device, shared_server):
    phone = device(size=PHONE)

    def refit(battle, side):
        phone.page.goto(f"/join/{battle.won_by().begun().tokens[side]}")
        follow(follow(phone, "The campaign"), "Refit")

    def on_sheet(loss):
        return phone.page.locator(f'.ship-sheet [data-loss="{loss}"]')

    battle = Battle(shared_server.client, "ft-boarding").correct("Gallows", hull_left=16)
    battle.do("correct_system", unit="u5", system="s10", hits=1)
    refit(battle, "reavers")
    crosses = on_sheet("hull").locator(".lost")
    phone.touch(crosses.nth(4)).shows("36 left of 60")  # The last 4 of 8, at 6.
    phone.touch(on_sheet("system-s10")).shows("33 left of 60")
    assert on_sheet("system-s10").locator("small:visible").all_inner_texts() == ["mended"]
    phone.touch(crosses.nth(4)).shows("39 left of 60")
    expect(on_sheet("hull").locator(".mended")).to_have_count(3)
    assert faults_on(phone, "refit", scrolls=True) == []

    battle = Battle(shared_server.client).correct("Steadfast", marines=4, thrust=4)
    battle.do("correct_weapon", unit="u1", weapon="w1", lost=1)
    refit(battle, "union")
    phone.touch(on_sheet("weapon-w1")).touch(on_sheet("marines").locator(".lost").first)
    phone.shows("24 left of 33")
    for left in (21, 18, 21):  # Two points of Thrust, and then one back.
        phone.touch(on_sheet("thrust")).shows(f"{left} left of 33")
    expect(on_sheet("thrust")).to_contain_text("1 of 2 mended")


def test_results_and_refits_show_by_themselves_and_disturb_nothing(device, shared_server):
    first = Battle(shared_server.client).correct("Steadfast", hull_left=5).won_by().begun()
    referee = device()
    referee.page.clock.install()
    referee.page.goto(f"/join/{first.tokens['referee']}")
    submit(referee, "Next battle").shows("33 of 33 left")

    def soon_shows(text):
        referee.page.clock.fast_forward(5000)
        referee.shows(text, timeout=10_000)

    part = referee.page.get_by_label("In the places of Union")
    part.select_option("league")
    first.order("spend", side="union")
    soon_shows("6 of 33 left")  # 3 Hull Points at 9.
    expect(part).to_have_value("league")

    first.next()
    follow(referee, "The campaign").page.get_by_text("Started too soon?").tap()
    first.do("reopen")
    soon_shows("Battle 1 has been reopened")
    expect(referee.button("Call off battle 2")).to_be_visible()
