"""Takes the manual's pictures again: python -m tests.pictures

It plays docs/referee/first-game.md tap for tap, so it fails once that page is no longer true.
"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.server import Server
from tests.support.tablet import BROWSER_FLAGS, Tablet, find_browser

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
COLOURS = 128
"""A screen has few, and a picture with a palette is a third of the size."""


def take(device, name):
    device.page.evaluate("document.activeElement.blur()")
    device.page.wait_for_function("() => !document.querySelector('button:active')")
    shot = Image.open(io.BytesIO(device.page.screenshot(animations="disabled"))).convert("RGB")
    small = shot.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(file := PICTURES / f"{name}.png", optimize=True)
    print(f"{file.name}: {file.stat().st_size // 1000} kB")


def first_game(t, phone):
    t.begin("Picket at Tannis Gap", "Start with real dice")
    t.tap("Roll initiative").roll(8, 3).shows("Initiative to Union")
    t.tap("League: all moved", "Union: all moved").shows("Long Winter L1 attacks", "h1")
    t.tap("Steadfast", "Launch", "Launch the salvo").shows("M1", "nav")
    t.tap("Targets", "League: all done").shows("Steadfast U1 attacks", "h1")

    t.tap("Jackdaw", "5–14″").pick("Arc", "Fore").pick("Side struck", "Side")
    take(t, "aiming")
    t.tap("Fire all").roll(8).roll(6).roll(9, 3)
    take(t, "referee")
    t.roll(2).roll(7).roll(1).has_hull("Jackdaw", 2).shows("−1 Accuracy next round", "nav")

    t.undo().shows("Damage effect", "main").tap("Redo", within="header").has_hull("Jackdaw", 2)
    t.open_sheet("Thistle").tap("Hull box 1").has_hull("Thistle", 3).tap("Back to the game")

    t.tap("App dice", within="header").tap("Union: all done").shows("Round 2", "header")
    t.tap("League").tap("Union: all moved").tap("Share", within="header")
    phone.page.goto(t.page.locator(".address").inner_text().split("/", 3)[3])
    take(phone.tap("League").shows("Long Winter L1 moves", "h1"), "phone")

    t.tap("Back to the game").tap("Tools", within="header").tap("Victory to Union")
    t.touch(t.page.get_by_role("link", name="The report")).shows("First blood")


def the_map(t):
    t.tap("The Bullion Run", "Plotted map", "Start with real dice", "P1", "+2")
    take(t, "map")


def main():
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        executable = find_browser(playwright) or sys.exit("No browser was found.")
        browser = playwright.chromium.launch(executable_path=executable, args=BROWSER_FLAGS)
        server = Server(Path(folder))
        try:
            first_game(Tablet(browser, server), Tablet(browser, server, (360, 740), "light"))
            the_map(Tablet(browser, server, theme="light"))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
