"""How smoothly the map follows a finger: python -m benchmarks.dragging

Chromium shows a melee of 40 ships at 1180×820, with its CPU throttled four times. Each gesture
sends one touch for every frame that is drawn, and the page times its own frames.
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.api_game import ApiGame
from tests.support.server import Server
from tests.support.tablet import BROWSER_FLAGS, Tablet, find_browser

FRAMES = 120
GESTURE = """async ([fingers, frames]) => {
  const map = document.getElementById("map"), times = [];
  map.setPointerCapture = () => {};  // These pointers are not the browser's own.
  const send = (type, n) => fingers.forEach(([x, y, dx, dy], pointerId) => {
    const sway = Math.sin(n / 15);
    const at = { clientX: x + dx * sway, clientY: y + dy * sway };
    map.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId, ...at }));
  });
  send("pointerdown", 0);
  for (let n = 1; n <= frames; n += 1) {
    send("pointermove", n);
    times.push(await new Promise(requestAnimationFrame));
  }
  send("pointercancel", frames);
  return times.slice(1).map((time, n) => time - times[n]);
}"""


def melee(server):
    game = ApiGame(server.client, "ft-fleet-action", table="plotted", seed=1)
    for n in range(40):
        game.do("place", unit=f"u{n + 1}", x=34 + n * 7 % 29, y=21 + n * 5 % 18)
    for kind in ("done", "initiative", "done", "done"):
        game.do(kind)
    return game


def measure(tablet):
    def frames(*fingers):
        return tablet.page.evaluate(GESTURE, [fingers, FRAMES])

    yield "Panning", frames([60, 120, 120, 80])
    yield "Pinching", frames([250, 300, -60, 0], [450, 300, 60, 0])
    tablet.tap("Nudge", within=".map")
    yield "Dragging a ship", frames([*tablet.on_screen(tablet.place_of("u1")), 120, 80])


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder))
        try:
            browser = playwright.chromium.launch(
                executable_path=find_browser(playwright), args=BROWSER_FLAGS
            )
            tablet = Tablet(browser, server)
            tablet.page.goto(f"/join/{melee(server).tokens['referee']}")
            devtools = tablet.context.new_cdp_session(tablet.page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            print("| Time between frames | Median | 95th percentile |\n| --- | --- | --- |")
            for name, times in measure(tablet):
                slow = statistics.quantiles(times, n=20)[-1]
                print(f"| {name} | {statistics.median(times):.1f} ms | {slow:.1f} ms |")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
