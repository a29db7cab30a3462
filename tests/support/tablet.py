"""A browser at a given size, worked by touch alone."""

import os
import shutil
import time
from contextlib import nullcontext
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

BROWSER_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "microsoft-edge",
)
BROWSER_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
# Under a name other than localhost, a page is no secure context, just as on a club's Wi-Fi.
HOST = "table.test"
BROWSER_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

MISFITS = """(scrolls) => {
  const root = document.documentElement, found = [];
  if (root.scrollWidth > root.clientWidth) found.push("the page scrolls sideways");
  if (!scrolls && root.scrollHeight > root.clientHeight) found.push("the page scrolls");
  for (const box of document.querySelectorAll(".bar, .body, .foot, .fleets, .recent")) {
    if (box.scrollWidth > box.clientWidth + 1) found.push(`${box.className} overflows`);
  }
  for (const control of document.querySelectorAll("button, a, input, select, summary")) {
    const { width, height } = control.getBoundingClientRect();
    const small = control.checkVisibility() && Math.min(width, height) < 43.5;
    if (small) found.push(control.outerHTML.slice(0, 200));
  }
  return found;
}"""
# Only the faults leave the page: axe's whole answer takes longer to carry out than to work out.
AXE_FAULTS = """async (only) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], runOnly: only ?? undefined });
  return violations.map(({ id, nodes }) => [id, nodes[0].html.slice(0, 200)]);
}"""
# The corner of a control that is furthest from the last touch, and whether it was out of sight.
AIM = """async (control, [lastX, lastY]) => {
  if (document.readyState !== "complete") await new Promise((go) => addEventListener("load", go));
  const corners = () => {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    return [left + 7, right - 7].flatMap((x) => [top + 7, bottom - 7].map((y) => (
      { x, y, position: { x: x - left, y: y - top }, apart: Math.hypot(x - lastX, y - lastY) }
    ))).filter(({ x, y }) => control.contains(document.elementFromPoint(x, y)));
  };
  const scrolled = corners().length < 2;
  if (scrolled) control.scrollIntoView({ block: "center", inline: "center" });
  const furthest = corners().sort((a, b) => b.apart - a.apart)[0];
  return { x: 0, y: 0, position: null, apart: 0, ...furthest, scrolled };
}"""
ON_SCREEN = """([x, y]) => {
  const cloth = document.querySelector(".cloth"), box = cloth.getBoundingClientRect();
  const scale = document.getElementById("world").style.transform.match(/scale\\((.*)\\)/)[1];
  const [width, depth] = [cloth.width.baseVal.value, cloth.height.baseVal.value];
  const [across, down] = [(x - width / 2) * scale, (depth / 2 - y) * scale];
  return [box.x + box.width / 2 + across, box.y + box.height / 2 + down];
}"""


def faults_on(device, screen, scrolls=False, colours_only=False):
    """Whatever does not fit, is too small to touch, or fails axe-core."""
    faults = [(screen, fault) for fault in device.page.evaluate(MISFITS, scrolls)]
    page = device.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    only = ["color-contrast", "link-in-text-block"] if colours_only else None
    return faults + [(screen, *fault) for fault in page.evaluate(AXE_FAULTS, only)]


def find_browser(playwright):
    if chosen := os.environ.get("STARBOARD_TEST_BROWSER"):
        return shutil.which(chosen)
    found = [
        *map(shutil.which, BROWSER_NAMES),
        *BROWSER_PLACES,
        playwright.chromium.executable_path,
    ]
    return next((place for place in found if place and Path(place).exists()), None)


class Tablet:
    def __init__(self, browser, server, size=(1180, 820), theme="dark", at="/"):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            color_scheme=theme,
            base_url=f"http://{HOST}:{server.port}",
        )
        self.page = self.context.new_page()
        self.errors, self.taps, self.scrolls, self._last = [], 0, 0, (0, (0, 0))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._heard)
        self._pages = 0
        self.page.on("load", self._loaded)
        self.page.goto(at)

    @property
    def path(self):
        return urlsplit(self.page.url).path

    def _loaded(self, _):
        self._pages += 1

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def button(self, name, within="main", exact=False):
        return self.page.locator(within).get_by_role("button", name=name, exact=exact).first

    def touch(self, target):
        """Tap, far enough from the last tap or late enough to be no double tap, and settle."""
        aim = target.evaluate(AIM, self._last[1])
        if aim["apart"] < 40:
            time.sleep(max(0, self._last[0] + 0.4 - time.monotonic()))
        pages = self._pages
        with self.page.expect_request(lambda request: "/events" not in request.url) as sent:
            target.tap(position=aim["position"])
        if sent.value.is_navigation_request() and self._pages == pages:
            self.page.wait_for_event("load")
        self.taps, self.scrolls = self.taps + 1, self.scrolls + aim["scrolled"]
        self._last = time.monotonic(), (aim["x"], aim["y"])
        return self.settle()

    def quickly(self, *targets):
        """Taps each as soon as it can be tapped, without waiting for the server in between."""
        for target in targets:
            target.wait_for()
            self.page.wait_for_function(
                "(it) => !it.closest('[inert]')", arg=target.element_handle()
            )
            aim = target.evaluate(AIM, self._last[1])
            if aim["apart"] < 40 and target.get_attribute("data-repeats") is None:
                time.sleep(max(0, self._last[0] + 0.4 - time.monotonic()))
            self.page.touchscreen.tap(aim["x"], aim["y"])
            self.taps += 1
            self._last = time.monotonic(), (aim["x"], aim["y"])
        return self

    def settle(self):
        self.page.wait_for_load_state()
        self.page.locator('[aria-busy="true"]').first.wait_for(state="detached", timeout=15_000)
        return self

    def tap(self, *names, within="main", exact=False):
        for name in names:
            self.touch(self.button(name, within, exact))
        return self

    def pick(self, group, name):
        return self.touch(
            self.page.get_by_role("group", name=group, exact=True)
            .get_by_role("button", name=name)
            .first
        )

    def roll(self, *faces):
        for face in faces:
            self.touch(self.page.locator(".pad .key").nth(face - 1))
        return self

    def on_screen(self, point):
        """Where a point of the table is on the screen."""
        expect(self.page.locator(".cloth")).to_be_visible()
        return tuple(self.page.evaluate(ON_SCREEN, list(point)))

    def place_of(self, piece):
        x, y = map(float, self.page.locator(f"#at-{piece}").get_attribute("data-at").split())
        return x, -y

    def _fingers(self, *frames):
        """Each frame is where every finger is, from touching down until they lift."""
        browser = self.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"]
        for kind, spots in zip(kinds, [*frames, []], strict=True):
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(spots)]
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def drag(self, start, end, sends=True, waits=True):
        """One finger across the map, between two points of the table."""
        (x, y), (to_x, to_y) = self.on_screen(start), self.on_screen(end)
        steps = 6 * (start != end)
        frames = [[(x + (to_x - x) * n / 6, y + (to_y - y) * n / 6)] for n in range(steps + 1)]
        expect_request = self.page.expect_request if sends else nullcontext
        with expect_request(lambda request: "/events" not in request.url):
            self._fingers(*frames)
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self.settle() if waits else self

    def tap_map(self, point):
        return self.drag(point, point)

    def pinch(self, middle, start, end):
        x, y = middle
        self._fingers(*([(x - gap, y), (x + gap, y)] for gap in (start, (start + end) / 2, end)))
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def begin(self, scenario, dice="real dice"):
        return self.tap(scenario, dice)

    def give_initiative_and_move(self, winner):
        return self.tap(winner, "all moved", "all moved")

    def open_sheet(self, name):
        if self.page.locator(".tiles .tiled").count():
            self.button("List", "#fleets", exact=True).tap()
            time.sleep(0.4)
        return self.tap(f"Sheet of {name}", within="#fleets")

    def undo(self):
        return self.tap("Undo", within="header")

    def shows(self, text, within="body", timeout=5000):
        expect(self.page.locator(within).first).to_contain_text(
            text, timeout=timeout, use_inner_text=True
        )
        return self

    def has_hull(self, name, left):
        unit = self.page.locator(
            ".unit, .armada .summary", has=self.page.get_by_text(name, exact=True)
        )
        expect(unit.get_by_role("img", name=f"{left} of ")).to_be_visible()
        return self

    def counting(self, do):
        before = self.taps
        do()
        return self.taps - before

    def stop_clock(self):
        self.page.clock.install()
        self.page.clock.pause_at(time.time() + 2)

    def seconds_until(self, text):
        """By the page's stopped clock. The network is given its time between the ticks."""
        for half_seconds in range(40):
            for _ in range(6):
                self.page.clock.run_for(0)
                if text in self.page.locator("body").inner_text():
                    return half_seconds / 2
                time.sleep(0.06)
            self.page.clock.run_for(500)
        raise AssertionError(f"The page never showed {text!r}")
