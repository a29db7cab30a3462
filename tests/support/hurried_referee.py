"""A referee in a hurry, who plays either game by its own buttons and counts the taps.

They see only the page. By tape, they say that the fleets start far apart and close each round.
"""

from collections import Counter
from random import Random

MOST_REPEATS = 50
"""More than any handful of dice, whose pad looks the same after each."""
PAGE = """() => {
  const panel = document.querySelector(".desk .panel");
  const words = (element) => element?.textContent.replace(/\\s+/g, " ").trim() ?? "";
  const buttons = [...panel.querySelectorAll("button")].map((button, place) => ({
    place,
    words: words(button),
    pressed: button.getAttribute("aria-pressed") === "true",
    within: [".foot", ".targets", ".wanted", ".pad", ".options", ".primary", ".dim"]
      .filter((part) => button.closest(part)),
    usable: !button.matches(":disabled, [aria-disabled=true]") && button.checkVisibility(),
  }));
  return {
    kind: panel.id.split("-")[1],
    heading: words(panel.querySelector("h1")),
    round: Number(words(document.querySelector(".round")).split(" ")[1] ?? 0),
    phase: words(document.querySelector(".phases [aria-current]")),
    plotted: Boolean(document.getElementById("map")),
    asks: words(panel.querySelector(".card h2")),
    wanted: panel.querySelector(".choice.wanted")?.getAttribute("aria-label"),
    notice: words(document.querySelector(".notice:not([hidden]) p")),
    buttons: buttons.filter(({ usable }) => usable),
  };
}"""


class Page:
    def __init__(self, device):
        vars(self).update(device.page.evaluate(PAGE))

    def among(self, *parts, saying="", but=None):
        return [
            button
            for button in self.buttons
            if set(parts) <= set(button["within"])
            and but not in button["within"]
            and saying in button["words"]
        ]

    @property
    def screen(self):
        """What tells one kind of screen from another."""
        asked = "pad" if self.among(".pad") else "options" if self.among(".options") else "picks"
        detail = asked if self.kind == "ask" else self.wanted
        return "-".join(filter(None, (self.phase, self.kind, detail))).lower().replace(" ", "-")


class Referee:
    """`press` works a control, by touch or by keyboard. Fire opens in the round `closes_in`."""

    def __init__(self, device, press, closes_in=2):
        self.device, self.press, self.closes_in, self.random = device, press, closes_in, Random(1)
        self.taps, self.scrolls = Counter(), Counter()

    def play(self, rounds):
        """Yields each page before a choice is made on it."""
        last, repeats = None, 0
        while (page := Page(self.device)).round <= rounds and page.kind != "result":
            assert not page.notice, page.notice
            last, repeats = vars(page), repeats + 1 if vars(page) == last else 0
            assert repeats < MOST_REPEATS, f"Taps do nothing on {page.screen}: {page.heading}"
            yield page
            button, scrolls = self.choose(page), self.device.scrolls
            self.press(self.device.page.locator(".desk .panel button").nth(button["place"]))
            self.taps[page.round, page.phase] += 1
            self.scrolls[page.screen] += self.device.scrolls - scrolls

    def choose(self, page):
        onward, any_of = page.among(".foot", ".primary") or page.among(".foot")[-1:], self.any_of
        all_done = page.among(".foot", saying=": ") or onward
        if page.kind == "ask":
            return any_of(page.among(".pad") or page.among(".options")[:3] or onward)
        if page.kind == "aim":
            too_far = page.round < self.closes_in and not page.plotted
            targets = [] if too_far else page.among(".targets")
            return any_of(targets[:2] if page.plotted else targets) or (
                all_done[0] if too_far else onward[0]
            )
        if page.wanted == "Range":
            bands = page.among(".wanted")
            return bands[max(0, len(bands) - 1 - page.round + self.closes_in)]
        if page.wanted:
            return any_of(page.among(".wanted", but=".dim") or page.among(".wanted"))
        if page.kind == "group":
            return any_of(page.among(".targets") if page.round > 1 else []) or all_done[0]
        if page.kind == "salvos" and page.round == 2:
            return (page.among(".primary") or onward)[0]
        if page.kind == "order" and page.round == 2 and not page.plotted:
            turn = [key for key in page.buttons if key["words"] == "P1" and not key["pressed"]]
            return (turn or page.among(".foot", saying="Squadron") or onward)[0]
        if page.kind in ("fire", "launch", "board"):
            return onward[0]
        return all_done[0]

    def any_of(self, buttons):
        return self.random.choice(buttons) if buttons else None
