"""Every screen fits its device, can be touched, and passes axe-core."""

import pytest

from tests.support.tablet import faults_on
from tests.support.thorough import further


def tour(t):
    """Visits each screen of a 40-ship game, and says whether it may scroll as a whole."""
    yield "home", True
    t.tap("The Battle of Corvane")
    yield "set-up", False
    t.tap("real dice")
    yield "initiative", False
    t.tap("League")
    yield "move", False
    t.tap("leg by leg", "Port 90°", "Port 45°", "Make this move")
    yield "refusal", False
    t.tap("Overrule", within=".notice").tap("Union: all moved", "League: all moved")
    yield "targets", False
    t.tap("Chough", "5–15″").pick("Arc", "Fore")
    yield "fire", False
    t.tap("Board")
    yield "board", False
    t.tap("Fire", exact=True).tap("Fire all").roll(9)
    yield "pad", False
    t.roll(9)
    yield "measure", False
    t.tap("Aft")
    yield "effect", False
    t.roll(2).open_sheet("Chough")
    yield "sheet", False
    t.touch(t.page.locator(".told").first)
    yield "explanation", False
    t.tap("Share", within="header")
    yield "share", False
    t.tap("Link and ships")
    yield "seat link", False
    t.tap("Tools", within="header")
    yield "tools", False
    t.tap("A draw")
    yield "result", False
    t.touch(t.page.get_by_role("link", name="Whole log").first).shows("Corvane", "h1")
    yield "log", True
    t.page.goto("/rules/sword-of-terra")
    yield "rules", True


@pytest.mark.parametrize(
    ("size", "theme"),
    [further((1180, 820), "dark"), further((820, 1180), "light"), ((360, 740), "dark")],
    ids=str,
)
def test_every_screen(device, size, theme):
    t, faults = device(size=size, theme=theme), []
    for screen, scrolls in tour(t):
        faults += faults_on(t, screen, scrolls or size[0] < 700)
    assert not faults, "\n".join(map(str, faults))


def test_the_check_finds_what_is_planted(device):
    t = device(at="/join")
    t.page.evaluate(
        """() => {
          const main = document.querySelector("main");
          main.insertAdjacentHTML("beforeend", "<button id='a'></button><p id='b'>Faint</p>");
          Object.assign(a.style, { all: "unset", display: "block", width: "9px", height: "9px" });
          Object.assign(b.style, { color: "#222", background: "#111", marginBottom: "999px" });
          Object.assign(b.style, { position: "relative", width: "150vw", maxWidth: "none" });
        }"""
    )
    found = [fault for _, fault, *_ in faults_on(t, "planted")]
    assert {"the page scrolls", "the page scrolls sideways", "button-name"} <= set(found)
    assert any(fault.startswith('<button id="a"') for fault in found)
    assert "color-contrast" in [each[1] for each in faults_on(t, "planted", colours_only=True)]
