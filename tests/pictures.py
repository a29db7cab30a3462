"""Takes the manual's pictures again: python -m tests.pictures

It plays the manual's two walk-throughs tap for tap, so it fails once either is no longer true.
"""

import io
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.first_games import first_game, first_turn, link_in
from tests.support.server import Server
from tests.support.tablet import BROWSER_FLAGS, Tablet, find_browser

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
PHONE, TV = (360, 740), (1280, 720)
COLOURS = 128
"""A screen has few, and a picture with a palette is a third of the size."""


def take(device, name):
    if (hint := device.page.get_by_role("button", name="Got it")).is_visible():
        hint.dispatch_event("click")
    device.page.evaluate("document.activeElement.blur()")
    device.page.wait_for_function("() => !document.querySelector('button:active')")
    shot = Image.open(io.BytesIO(device.page.screenshot(animations="disabled"))).convert("RGB")
    small = shot.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(file := PICTURES / f"{name}.png", optimize=True)
    print(f"{file.name}: {file.stat().st_size // 1000} kB")


def follow(device, link):
    return device.touch(device.page.get_by_role("link", name=link).first)


def the_map(device):
    t = device(theme="light").tap("The Run to Marrow Gate", "Plotted map", "Start with real dice")
    take(t.tap("Lantern", within="nav").tap("P1", "+2"), "map")


def sharing(device):
    t = device().tap("The Bullion Run", "Plotted map", "Start with the app’s dice")
    t.tap("Share", within="header")
    phone, tv = device(PHONE, "light"), device(TV)
    phone.page.goto(link_in(t))
    take(phone.shows("Take a seat"), "seats")
    phone.tap("Reavers")
    tv.page.evaluate("localStorage.setItem('told-of-sleep:tv', 'yes')")
    tv.page.goto("/join")
    tv.page.locator("[name=code]").first.fill(t.page.locator(".code").first.inner_text())
    tv.tap("Show it on this TV")
    phone.tap("My ships: straight on")
    t.tap("Back to the game", "straight on", "Roll initiative")
    take(tv.shows("Initiative to"), "tv")


def sheets_and_a_campaign(device):
    t, phone = device(theme="light"), device(PHONE, "light")
    t.page.get_by_label("Just the sheets").tap()
    t.begin("Contact off Sable Reach").tap("Share", within="header")
    phone.page.goto(link_in(t))
    phone.tap("Concord", "Damage to Tern", "5 damage in all", "Fire control", "1 loss")
    take(phone.tap("Damage to Argent", "7 damage in all").shows("Your ships", "h1"), "sheets")

    t.tap("Back to the game").tap("Tools", within="header").tap("Victory to Dominion")
    t.tap("Next battle").shows("Refit")
    follow(t, "Refit Concord").tap("Mend all of Tern").page.evaluate("scrollTo(0, 110)")
    take(t, "refit")
    take(follow(t, "The campaign").shows("Standings"), "campaign")


def the_editor(device):
    t = device(theme="light")
    t.page.goto("/shipyard?ruleset=sword-of-terra")
    t.page.get_by_text("built-in scenarios").tap()
    follow(t, "Grain for Ashlar").page.get_by_role("radio", name="Table").tap()
    take(t.settle(), "editor")


def main():
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        executable = find_browser(playwright) or sys.exit("No browser was found.")
        browser = playwright.chromium.launch(executable_path=executable, args=BROWSER_FLAGS)
        server = Server(Path(folder))
        device = partial(Tablet, browser, server)
        try:
            first_game(device(), device(PHONE, "light"), take)
            first_turn(device(), take)
            for scene in (the_map, sharing, sheets_and_a_campaign, the_editor):
                scene(device)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
