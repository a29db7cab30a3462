"""A referee, players and a display, each in a browser of their own, over plain HTTP."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.tablet import faults_on
from tests.support.thorough import further

PHONE = (360, 740)


def scanned(device):
    (code,) = zxingcpp.read_barcodes(
        Image.open(io.BytesIO(device.page.locator(".qr").screenshot()))
    )
    return code.text


def seated(device, link, seat, name="", **options):
    player = device(size=PHONE, at=link, **options)
    player.page.get_by_label("Your name").fill(name)
    assert player.counting(lambda: player.tap(seat)) == 1
    expect(player.page.get_by_label("Your seat")).to_be_visible()
    return player


def shared(referee):
    link = scanned(referee.tap("Share", within="header"))
    referee.tap("Back to")
    return link


@pytest.mark.thorough
def test_from_the_scan_to_the_end_of_a_game(device):
    referee, faults = device().tap("The Envoy’s Passage", "Ratio table", "real dice"), []
    assert referee.page.evaluate("window.isSecureContext") is False
    link = scanned(referee.tap("Share", within="header"))
    tv = device(size=(1920, 1080))
    tv.page.goto("/join")
    tv.page.get_by_label("Code").fill(referee.page.locator(".code").inner_text().lower())
    faults += faults_on(tv, "join", scrolls=True)
    tv.tap("Show it on this TV").shows("Halcyon")
    assert scanned(tv) == link
    patrol, corsair = (
        seated(device, link, "Patrol", "Ann"),
        seated(device, link, "Corsairs", theme="light"),
    )
    referee.shows("Ann", "#place-patrol").shows("connected", "#place-corsairs")
    faults += faults_on(referee, "share")
    referee.tap("Back to the game")

    patrol.tap("Roll initiative").roll(9).shows("Corsairs to roll")
    tv.shows("Corsairs to roll")
    corsair.shows("Corsairs: roll a d10").roll(2).tap("all moved").shows("Ann to act")
    faults += faults_on(corsair, "waiting", scrolls=True) + faults_on(
        patrol.shows("Warden P1 moves"), "move", scrolls=True
    )
    patrol.tap("all moved")
    corsair.tap("Halcyon", "Board", "Board with 12")
    referee.shows("Waiting: Red Tithe boards Halcyon")
    corsair.roll(6).tap("Magpie", "Halcyon", "Board", "Board with 6").roll(3)
    tv.shows("Major Victory", ".last-roll").has_hull("Halcyon", 8)
    faults += faults_on(tv, "display")

    corsair.tap("Your seat", within="header").tap("Ask the referee to undo")
    faults += faults_on(referee.shows("asks: Undo: Dice 3"), "request")
    referee.tap("Accept", within="aside")
    corsair.shows("roll a d6").roll(4).shows("is taken").tap("all done")
    patrol.tap("all done")

    referee.tap("Share", within="header").tap("Propose", "Back to the game")
    referee.tap("Tools", within="header").tap("2 min")
    expect(tv.page.get_by_role("timer")).to_contain_text(":")
    referee.tap("Patrol")
    corsair.tap("all moved").shows("With the referee")
    expect(corsair.button("Withdraw", "body")).to_be_in_viewport(ratio=0.9)
    referee.tap("Accept", within="aside").tap("all moved", "all done", "all done")
    for _ in range(2):
        referee.give_initiative_and_move("Patrol").tap("all done", "all done")
    for screen in (referee, patrol, corsair, tv):
        screen.shows("Victory to Corsairs")
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.thorough
def test_a_tablet_is_paired_by_qr_code_and_a_replaced_link_closes_open_screens(device):
    laptop, tablet = device().begin("Picket at Tannis Gap"), device()
    watcher = device(size=PHONE)
    watcher.page.goto(shared(laptop))
    tablet.page.goto(scanned(laptop.tap("Share", within="header").tap("another device")))
    tablet.tap("League").shows("Steadfast U1 moves")
    laptop.tap("Replace link")
    tablet.shows("its link was replaced")
    watcher.shows("Take a seat")
    laptop.tap("Back to sharing", "Replace link")
    watcher.shows("its link was replaced")


@pytest.mark.thorough
def test_a_ship_is_hidden_and_a_mistake_is_mended_from_its_log_line(device):
    referee = device().begin("Picket at Tannis Gap")
    player = seated(device, shared(referee), "League")
    referee.open_sheet("Lapwing").tap("Hide it", "Back to the game").give_initiative_and_move(
        "League"
    )
    expect(player.shows("Union to attack").page.locator("body")).not_to_contain_text("Lapwing")
    referee.tap("Long Winter", "14–20″").pick("Arc", "Fore").tap("Fire all").roll(9).tap(
        "Aft"
    ).roll(3)
    referee.tap("Lapwing", "Thistle", "5–12″").pick("Arc", "Fore").tap("Fire all").roll(1, 1)
    player.has_hull("Lapwing", 4).has_hull("Long Winter", 5)
    referee.touch(referee.page.locator(".told", has_text="Railgun")).tap("Void it")
    referee.tap("Jackdaw", "14–20″").pick("Arc", "Fore").tap("Fire all", "Aft")
    player.has_hull("Long Winter", 7).has_hull("Jackdaw", 3).has_hull("Lapwing", 4)


def set_hidden(page, hidden):
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


@pytest.mark.parametrize("mishap", [further("slept"), "lost Wi-Fi", further("server restarted")])
def test_a_phone_that_was_away_catches_up_in_its_own_seat_with_no_reload(
    device, shared_server, mishap
):
    referee = device().begin("Picket at Tannis Gap")
    phone = seated(device, shared(referee), "Union")
    phone.page.evaluate("window.neverReloaded = true")
    # With its clock stopped, the page gets three seconds by our count, however slow the machine.
    phone.stop_clock()
    if mishap == "slept":
        set_hidden(phone.page, True)
        referee.tap("League")
        phone.shows("who has the initiative")
        set_hidden(phone.page, False)
    elif mishap == "lost Wi-Fi":
        phone.page.route("**/games/**", lambda route: route.abort())
        set_hidden(phone.page, False)
        referee.tap("League")
        phone.shows("no connection", "header").page.unroute("**/games/**")
    else:
        shared_server.kill()
        phone.shows("no connection", "header")
        shared_server.start()
        referee.tap("League")
    assert phone.seconds_until("Steadfast U1 moves") <= 3
    assert phone.page.evaluate("window.neverReloaded")


def test_a_stream_that_dies_silently_is_shown_within_ten_seconds(tablet):
    tablet.page.add_init_script(
        """window.EventSource = class extends EventSource {
          addEventListener(name, hear) {
            super.addEventListener(name, (event) => window.cut || hear(event));
          }
        };"""
    )
    tablet.begin("Picket at Tannis Gap").stop_clock()
    set_hidden(tablet.page, False)
    tablet.shows("live", "header").page.evaluate("window.cut = true")
    assert 3 < tablet.seconds_until("no connection") <= 10


@pytest.mark.thorough
def test_an_update_keeps_a_notice_and_does_not_bring_back_a_dismissed_one(device):
    referee = device().begin("Picket at Tannis Gap").tap("League")
    phone = seated(device, shared(referee), "Union").tap("leg by leg", "6″", "1″", "Make this move")
    referee.open_sheet("Jackdaw").tap("Hull box 1")
    phone.has_hull("Jackdaw", 4).shows("costs 7 Thrust", ".notice").button("OK", ".notice").tap()
    referee.tap("Hull box 2")
    phone.has_hull("Jackdaw", 3)
    expect(phone.page.locator(".notice")).to_be_hidden()
    expect(phone.page.get_by_label("Legs")).to_have_value("6, 1")


@pytest.mark.parametrize("size", [PHONE, (1180, 820)])
def test_the_referee_lets_a_player_into_a_seat_with_secrets(device, size):
    referee = device(size=size).begin("The Envoy’s Passage")
    link = scanned(referee.tap("Share", within="header"))
    referee.tap("Own side only").tap("Back to the game")
    player = device(size=PHONE, at=link)
    player.page.get_by_label("Your name").fill("Ann")
    player.tap("Patrol").shows("Waiting for the referee")
    referee.shows("Ann asks for the seat of Patrol")
    expect(referee.button("Let in", within="body")).to_be_in_viewport()
    assert referee.counting(lambda: referee.tap("Let in", within="body")) == 1
    expect(player.page.get_by_label("Your seat")).to_be_visible()
    referee.shows("Ann takes the seat of Patrol, let in by the referee.")
