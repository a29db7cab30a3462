"""The main flow in WebKit, the engine of an iPad's browsers, through WebKitGTK's WebDriver."""

import base64
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx2

from tests.support.api_game import ApiGame
from tests.support.hurried_referee import Page, Referee
from tests.support.tablet import MISFITS

NEEDS = "This needs Linux and a display. On Debian: apt install webkit2gtk-driver xvfb xauth"
SETTLED = "() => document.readyState === 'complete' && !document.querySelector('[aria-busy=true]')"
FAULTS = """() => {
  if (!window.faults) addEventListener("error", ({ message }) => faults.push(message));
  return window.faults ??= [];
}"""
SAYING = """([selector, words]) => [...document.querySelectorAll(selector)]
  .find((each) => each.textContent.includes(words))"""
ROUNDS = 3


class WebKit(ExitStack):
    """It has just what `Referee` asks of a device."""

    scrolls = 0

    def __init__(self, server, folder):
        super().__init__()
        self.page, self._url, self._folder, self.faults = self, server.url, folder, set()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        driver = self.enter_context(subprocess.Popen(["WebKitWebDriver", f"--port={port}"]))
        self.callback(driver.terminate)
        patient = httpx2.HTTPTransport(retries=6)
        self._http = self.enter_context(httpx2.Client(transport=patient, timeout=60))
        self._session = f"http://127.0.0.1:{port}/session"
        made = self._ask("", capabilities={})
        self._session += f"/{made['sessionId']}"
        self.callback(self._http.delete, self._session)
        self.version = made["capabilities"]["browserVersion"]

    def _ask(self, path, method="POST", **body):
        answer = self._http.request(method, self._session + path, json=body or None)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def evaluate(self, function, given=None):
        return self._ask("/execute/sync", script=f"return ({function})(arguments[0])", args=[given])

    def locator(self, selector):
        found = self.evaluate("(each) => [...document.querySelectorAll(each)]", selector)
        return SimpleNamespace(nth=found.__getitem__)

    def until(self, function, given=None):
        for _ in range(200):
            if found := self.evaluate(function, given):
                return found
            time.sleep(0.05)
        raise AssertionError(f"Never true of {given}: {function}")

    def resize(self, width, height):
        frame = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._ask("/window/rect", width=width + frame[0], height=height + frame[1])
        self.until("(width) => innerWidth === width", width)

    def goto(self, path):
        self._ask("/url", url=self._url + path)
        self.until(SETTLED)
        self.faults.update(self.evaluate(FAULTS))

    def point(self, element, drag=(0, 0)):
        self.evaluate("(it) => it.scrollIntoView({ block: 'nearest' })", element)
        move = {"type": "pointerMove", "origin": element, "x": 0, "y": 0}
        slide = [move | {"origin": "pointer", "x": drag[0], "y": drag[1]}] * any(drag)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        steps = [move, down, *slide, up]
        self._ask("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
        time.sleep(0.4)  # Or the next would be taken for a double tap.
        self.until(SETTLED)
        self.faults.update(self.evaluate(FAULTS))

    def tap(self, words, among="button"):
        self.point(self.until(SAYING, [among, words]))

    def look_at(self, name, scrolls=False):
        self.faults.update(f"{name}: {fault}" for fault in self.evaluate(MISFITS, scrolls))
        if self._folder:
            time.sleep(0.5)  # Its picture is of whatever was last painted.
            picture = base64.b64decode(self._ask("/screenshot", "GET"))
            (Path(self._folder) / f"webkit-{name}.png").write_bytes(picture)


def _play(browser, name):
    referee, seen = Referee(browser, browser.point, closes_in=1), set()
    for page in referee.play(ROUNDS):
        if page.screen not in seen:
            seen.add(page.screen)
            browser.look_at(f"{name}-{page.screen}")
    print(f"{name}: {referee.taps.total()} taps, to round {Page(browser).round}", flush=True)


def _from_the_home_page(browser):
    browser.resize(1180, 820)
    browser.goto("/")
    browser.look_at("home", scrolls=True)
    browser.tap("Picket at Tannis Gap")
    browser.until(SAYING, ["button", "real dice"])
    browser.look_at("set-up")
    browser.tap("real dice")
    _play(browser, "terra")
    game = browser.evaluate("() => location.pathname")
    for path in (f"{game}/log", f"{game}/replay", f"{game}/report", "/odds", "/shipyard"):
        browser.goto(path)
        browser.look_at(path.rpartition("/")[2], scrolls=True)


def _on_the_map(browser, game):
    browser.resize(820, 1180)
    browser.goto(f"/join/{game.tokens['referee']}")
    left = "() => document.querySelector('.cloth').getBoundingClientRect().left"
    before = browser.evaluate(left)
    browser.point(browser.locator("#map").nth(0), drag=(40, 0))
    assert abs(browser.evaluate(left) - before - 40) < 2, "The map did not follow the drag."
    browser.tap("Fit")
    _play(browser, "full-thrust")


def _as_a_player(browser, game):
    browser.resize(480, 800)  # Its window goes no narrower.
    browser.goto(f"/join/{game.tokens['spectator']}")
    browser.tap("", among=".targets.pick button")
    game.do("note", text="Tea")
    browser.until(SAYING, ["aside", "Tea"])
    browser.look_at("player", scrolls=True)


def main_flow(server, folder):
    """Gives what is wrong, if anything."""
    if not shutil.which("WebKitWebDriver"):
        return NEEDS
    with WebKit(server, folder) as browser:
        _from_the_home_page(browser)
        _on_the_map(browser, ApiGame(server.client, "ft-boarding", table="plotted", seed=1))
        _as_a_player(browser, ApiGame(server.client, "ft-skirmish", seed=1))
    print(f"WebKit {browser.version}: {len(browser.faults)} faults")
    return "\n".join(sorted(browser.faults)) or None
