"""What a slow phone on club Wi-Fi shows, and when, beside the floor app doing the same.

The two take turns. Only the page that is being timed is throttled, since throttling spins a core.
"""

import itertools
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.audience import cookie_for
from benchmarks.figures import MS, TIMES, Figure
from tests.support.api_game import ApiGame
from tests.support.server import Server
from tests.support.slow_link import SlowLink
from tests.support.tablet import BROWSER_FLAGS, Tablet, find_browser

ROUND_TRIP, LONGER_ROUND_TRIP = 0.15, 0.65
THROTTLE = 4
PHONE = 390, 844
WARM_UP, SAMPLES, LONGER_SAMPLES = 2, 15, 3
QUIET_SECONDS = 0.1
FLOOR = [sys.executable, "-m", "benchmarks.bare"]

# A message that is posted from a frame's callback is taken once that frame has been painted.
WATCH = """([selector, element]) => {
  const marks = () => `${element.ariaPressed} ${element.ariaChecked}`;
  const before = element && marks();
  const shown = () => (element ? marks() !== before : document.querySelector(selector));
  const clock = (time) => (time + Date.now() - performance.now()) / 1000;
  let lifted;
  addEventListener("pointerup", (event) => (lifted = event.timeStamp), { capture: true });
  window.timed = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`Never shown: ${selector ?? element.outerHTML}`)), 10000);
    const observer = new MutationObserver(() => {
      if (!shown()) return;
      observer.disconnect();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve({ lifted: clock(lifted), shown: clock(performance.now()) });
      requestAnimationFrame(() => port2.postMessage(null));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
}"""
A_CHOICE = (
    '.panel button:is([aria-pressed="false"], [role="switch"])'
    ':not([aria-disabled="true"], [data-tap*="leaves"]):visible'
)
FIRE = """.panel button[data-tap*='"action":"fire"']"""


class Phone(Tablet):
    def __init__(self, browser, link):
        super().__init__(browser, link, size=PHONE)
        self.link, self._devtools = link, self.context.new_cdp_session(self.page)

    @contextmanager
    def _watching(self, selector=None, element=None):
        self.page.evaluate(WATCH, [selector, element])
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        time.sleep(QUIET_SECONDS)
        yield
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def hearing(self, send, version):
        """Milliseconds from sending a command elsewhere to the frame that has its result."""
        with self._watching(f"#told-{version}"):
            start = time.time()
            send().raise_for_status()
            return (self.page.evaluate("timed")["shown"] - start) * 1000

    def tapping(self, button, version=None):
        """From lifting the finger to the frame with that version, or else with the button lit."""
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        result = f"#told-{version}, .so-far"  # A shot that asks a question is not yet in the log.
        watched = (result, None) if version else (None, button.element_handle())
        with self._watching(*watched):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            times = self.page.evaluate("timed")
        return (times["shown"] - times["lifted"]) * 1000

    def aim(self, shot):
        """By the rows of the fleet list, which need not be in sight."""
        for piece in (shot["unit"], shot["target"]):
            self.page.locator(f'[data-piece="{piece}"]').dispatch_event("click")
            self.settle()


def firing(server, setting):
    """A fleet action in its first step of fire, with the two fleets in lines 4 to 10 apart."""
    game, random = ApiGame(server.client, setting.scenario, table=setting.table, seed=1), Random(1)
    while (view := game.view())["phase"] not in ("attack", "fire"):
        ends = [offer for offer in view["offers"] if offer["kind"] in ("done", "initiative")]
        game.send(min(ends, key=lambda offer: bool(offer["unit"]))["command"]).raise_for_status()
    state = view["state"]
    for unit in (unit for unit in state["units"] if unit["place"]):
        field = state["field"]
        away = 1 if unit["place"]["y"] > field["depth"] / 2 else -1
        x = field["width"] / 2 + random.uniform(-12, 12)
        y = field["depth"] / 2 + away * random.uniform(2, 5)
        game.do("place", unit=unit["id"], x=round(x, 1), y=round(y, 1))
    return game


def shots(game, but_for=None):
    """Each next order to fire, and the version before it. What lies between is played untimed."""
    random = Random(1)
    while (view := game.view())["phase"] in ("attack", "fire"):
        offers = view["offers"]
        seats = {unit["id"]: unit["seat"] for unit in view["state"]["units"]}
        fire = [o for o in offers if o["kind"] == "fire" and seats[o["unit"]] != but_for]
        if fire and not view["questions"]:
            yield random.choice(fire)["command"], view["version"]
        else:
            kind = "answer" if view["questions"] else "done"
            game.send(next(o for o in offers if o["kind"] == kind)["command"]).raise_for_status()
    raise AssertionError("The fleets ran out of shots before there were enough samples.")


def hearing(server, game, phone, floor_server, floor, floor_versions):
    """The referee fires from a screen with no delay, and another seat's phone is timed."""
    seat = list(game.made["tokens"]["seats"])[-1]
    phone.page.goto(f"/join/{game.tokens[seat]}")
    referee = {"Cookie": cookie_for(server, game.tokens["referee"])}
    for shot, version in shots(game, but_for=seat):
        time.sleep(ROUND_TRIP * 2)  # For the untimed commands to arrive.
        outbox = {"taps": [{"key": f"page:{version}", "command": shot, "seen": version}]}
        post = partial(server.client.post, f"/games/{game.made['id']}/taps", headers=referee)
        yield (
            phone.hearing(partial(post, json=outbox), version + 1),
            floor.hearing(partial(floor_server.client.post, "/tap"), next(floor_versions)),
        )


def tapping(game, phone, floor, floor_versions):
    """The referee's own phone aims, makes a choice and takes it back if it can, and fires."""
    phone.page.goto(f"/join/{game.tokens['referee']}")
    for shot, version in shots(game):
        phone.page.locator(".so-far").wait_for(state="detached")
        phone.aim(shot)
        choice, chosen = phone.page.locator(A_CHOICE).first, None
        if choice.count():
            phone.link.stalled = True  # So a choice that waited for the server would never show.
            chosen = phone.tapping(choice)
            phone.link.stalled = False
            phone.settle()
            if choice.get_attribute("role") == "switch":
                choice.dispatch_event("click")
                phone.settle()
        own = phone.tapping(phone.page.locator(FIRE), version + 1)
        phone.settle()
        yield chosen, own, floor.tapping(floor.page.locator("#fire"), next(floor_versions))


def medians(samples, count, skipped=WARM_UP):
    taken = itertools.islice(samples, skipped, skipped + count)
    return [median(filter(None, column)) for column in zip(*taken, strict=True)]


def measure(setting):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = [stack.enter_context(each) for each in (Server(folder), Server(folder, FLOOR))]
        links = [stack.enter_context(SlowLink(server, ROUND_TRIP)) for server in servers]
        playwright = stack.enter_context(sync_playwright())
        executable = find_browser(playwright)
        browser = playwright.chromium.launch(executable_path=executable, args=BROWSER_FLAGS)
        phone, floor = (Phone(browser, link) for link in links)
        (server, floor_server), versions = servers, itertools.count(1)

        samples = hearing(server, firing(server, setting), phone, floor_server, floor, versions)
        heard, floor_heard = medians(samples, SAMPLES)
        samples = tapping(firing(server, setting), phone, floor, versions)
        chosen, own, floor_own = medians(samples, SAMPLES)
        phone.link.round_trip = LONGER_ROUND_TRIP
        further = median(own for _, own, _ in itertools.islice(samples, LONGER_SAMPLES))
        assert phone.errors + floor.errors == []
    trips = (further - own) / 1000 / (LONGER_ROUND_TRIP - ROUND_TRIP)
    yield Figure("A command to the next frame on another phone", heard, MS)
    yield Figure("The floor app doing the same", floor_heard, MS)
    yield Figure("Another phone, against the floor", heard / floor_heard, TIMES, 2)
    yield Figure("A choice tapped, to the frame that shows it", chosen, MS, ROUND_TRIP * 1000)
    yield Figure("A command tapped, to its result on the same phone", own, MS)
    yield Figure("The floor app doing the same", floor_own, MS)
    yield Figure("The same phone, against the floor", own / floor_own, TIMES, 2)
    yield Figure("Round trips that it waits for", round(trips), "{}", 1)
