"""Longer runs in a browser than the tests make.

    python3 run.py rehearse taps      three rounds of each 40-ship game, with the taps counted
    python3 run.py rehearse keys      the same by keyboard alone
    python3 run.py rehearse screens   axe-core and the touch targets, on every screen
    xvfb-run -s "-screen 0 1400x1400x24" python3 run.py rehearse webkit

A second argument is a folder, for a picture of each screen.
"""

import re
import sys
import tempfile
import traceback
from collections import Counter
from functools import partial
from pathlib import Path

from playwright.sync_api import Error as BrowserError
from playwright.sync_api import sync_playwright

from tests.support import webkit
from tests.support.api_game import ApiGame
from tests.support.hurried_referee import Referee
from tests.support.keyboard import Keyboard
from tests.support.screens import tour
from tests.support.server import Server
from tests.support.tablet import BROWSER_FLAGS, Tablet, faults_on, find_browser

FLEET_ACTIONS = ("terra-fleet-action", "ft-fleet-action")
ROUNDS = 3


def photograph(device, name, folder):
    if folder:
        device.page.screenshot(path=Path(folder) / (re.sub(r"\W+", "-", name) + ".png"))


def play(server, browser, folder, by_keyboard):
    for scenario in FLEET_ACTIONS:
        tablet, seen = Tablet(browser, server), set()
        tablet.page.goto(f"/join/{ApiGame(server.client, scenario, seed=1).tokens['referee']}")
        keyboard = Keyboard(tablet)
        if by_keyboard:
            keyboard.skip_to_the_action()
        referee = Referee(tablet, keyboard.press if by_keyboard else tablet.touch)
        for page in referee.play(ROUNDS):
            if (name := f"{scenario} {page.round} {page.screen}") not in seen:
                seen.add(name)
                photograph(tablet, name, folder)
        print(scenario)
        for number in range(1, ROUNDS + 1):
            steps = {step: n for (of, step), n in referee.taps.items() if of == number}
            print(f"  round {number}: {sum(steps.values())} taps, {steps}")
        if by_keyboard:
            print(f"  keys for each: {dict(sorted(Counter(map(len, keyboard.keys)).items()))}")
        else:
            print(f"  taps that needed a scroll first: {dict(+referee.scrolls) or 'none'}")
        assert not tablet.errors, tablet.errors
        tablet.context.close()


def faults_in_both_themes(screen, name, scrolls, folder):
    screen.page.emulate_media(color_scheme="dark")
    found = faults_on(screen, name, scrolls) + screen.errors
    screen.errors.clear()
    photograph(screen, name, folder)
    screen.page.emulate_media(color_scheme="light")
    return found + faults_on(screen, f"{name}, light", scrolls, colours_only=True)


def check_screens(server, browser, folder):
    checked, faults = 0, []
    for title, leg in tour.legs():
        try:
            for stop, screen, scrolls in leg(server, partial(Tablet, browser, server)):
                found = faults_in_both_themes(screen, f"{title} {stop}", scrolls, folder)
                print(f"{title} {stop}", *found, sep="\n  ", flush=True)
                checked, faults = checked + 1, faults + found
        except (AssertionError, BrowserError):
            faults.append(f"{title} lost its way: {traceback.format_exc()}")
            print(faults[-1], flush=True)
        for context in browser.contexts:
            context.close()
    print(f"{checked} screens in two themes: {len(faults)} faults")
    return bool(faults)


def main(task="", folder=None):
    if task == "webkit":
        with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
            return webkit.main_flow(server, folder)
    if task not in ("taps", "keys", "screens"):
        return __doc__
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_browser(playwright), args=BROWSER_FLAGS
        )
        server = Server(Path(data))
        try:
            if task == "screens":
                return check_screens(server, browser, folder)
            return play(server, browser, folder, by_keyboard=task == "keys")
        finally:
            browser.close()
            server.kill()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:3]))
