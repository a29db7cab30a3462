"""A phone says when it is waited for, and what it has missed. Screens that must stay on do."""

import pytest
from playwright.sync_api import expect

from tests.support.api_game import ApiGame
from tests.support.tablet import faults_on

LISTENING = """{
  window.alerts = [];
  navigator.vibrate = () => alerts.push("buzz");
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { alerts.push("note"); start.call(this, at); };
}"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
GRANTING = """navigator.wakeLock = {
  request: async (kind) => { window.locked = kind; return { released: false }; },
}"""


def test_a_phone_out_of_sight_is_called_and_then_told_what_it_missed(device, shared_server):
    game, phone = ApiGame(shared_server.client), device(size=(360, 740))
    game.do("order_of_play", order=["league"])
    phone.page.clock.install()
    phone.page.add_init_script(LISTENING)
    phone.page.goto(f"/join/{game.tokens['league']}")
    name = phone.page.title()
    assert "Your turn" not in name
    phone.tap("Standing orders and alerts").pick("Initiative for League", "Just roll")
    for alert in ("Chime", "Vibrate"):
        phone.button(alert).tap()
        expect(phone.button(alert)).to_have_attribute("aria-pressed", "true")
    assert faults_on(phone, "seat", scrolls=True) == []
    phone.tap("Back to the game").page.evaluate("alerts.length = 0")

    phone.page.evaluate(HIDE, True)
    game.do("note", text="Kettle is on")
    game.do("note", text="Ambush", private=True)
    game.do("done", side="union")
    phone.page.clock.run_for(5000)
    expect(phone.page).to_have_title(f"● Your turn · {name}")
    phone.page.evaluate(HIDE, False)
    phone.shows("Kettle is on", "#missed").shows("moves", "h1")
    assert phone.page.evaluate("alerts") == ["note", "note", "buzz"]
    missed = phone.page.locator("#missed")
    assert "Ambush" not in missed.inner_text()
    assert "Initiative" not in missed.inner_text()
    assert faults_on(phone, "missed", scrolls=True) == []
    phone.tap("all moved")
    expect(missed).to_be_hidden()

    phone.page.goto("/")
    game.do("note", text="Tea is up")
    phone.page.go_back()
    phone.shows("Tea is up", "#missed")
    assert "Kettle" not in missed.inner_text()


def test_a_screen_stays_awake_or_says_once_how_to_make_it(device, shared_server):
    game, t = ApiGame(shared_server.client), device()
    t.page.goto(f"/join/{game.tokens['referee']}")
    t.shows("Auto-Lock", "aside").button("Got it", "aside").tap()
    t.page.reload()
    expect(t.page.locator(".keep-awake")).to_be_hidden()

    t.page.evaluate("localStorage.clear()")
    t.page.add_init_script(GRANTING)
    for path in (t.path, f"{t.path}/display"):
        t.page.goto(path)
        assert t.page.evaluate("locked") == "screen"
        expect(t.page.locator(".keep-awake")).to_be_hidden()


@pytest.mark.parametrize("who", ["referee", "concord"])
def test_a_refusal_on_a_phone_leaves_the_heading_in_sight(device, shared_server, who):
    game, phone = ApiGame(shared_server.client, "ft-skirmish"), device(size=(360, 740))
    phone.page.goto(f"/join/{game.tokens[who]}")
    phone.page.get_by_label("Order", exact=True).fill("P9+9")
    phone.page.keyboard.press("Enter")
    phone.shows("can turn 2", ".notice")
    notice, heading = (phone.page.locator(each).bounding_box() for each in (".notice", "h1"))
    assert notice["y"] + notice["height"] <= heading["y"]


@pytest.mark.parametrize("table", ["tape", "plotted"])
def test_a_refusal_on_a_tablet_leaves_the_heading_in_sight(tablet, shared_server, table):
    game, page = ApiGame(shared_server.client, "ft-skirmish", table=table), tablet.page
    page.goto(f"/join/{game.tokens['referee']}")
    page.get_by_label("Order", exact=True).fill("P9+9")
    page.keyboard.press("Enter")
    tablet.shows("can turn 2", ".notice")
    for width, height in ((1180, 820), (1024, 768), (820, 1180)):
        page.set_viewport_size({"width": width, "height": height})
        notice, heading = (page.locator(each).bounding_box() for each in (".notice", "h1"))
        assert page.locator(".notice").evaluate("(it) => it.scrollWidth <= it.clientWidth")
        assert any(
            notice[at] + notice[size] <= heading[at] or heading[at] + heading[size] <= notice[at]
            for at, size in (("x", "width"), ("y", "height"))
        ), (width, notice, heading)
