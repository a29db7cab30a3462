"""Every screen fits its device, can be touched, and passes axe-core."""

import pytest
from axe_playwright_python.sync_playwright import Axe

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
    t.tap("Overrule", "Union: all moved", "League: all moved")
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
    t.tap("Tools", within="header")
    yield "tools", False
    t.tap("A draw")
    yield "result", False
    t.touch(t.page.get_by_role("link", name="Whole log").first).shows("the log", "h1")
    yield "log", True
    t.page.goto("/rules/sword-of-terra")
    yield "rules", True


@pytest.mark.parametrize(
    ("size", "theme"),
    [((1180, 820), "dark"), ((820, 1180), "light"), ((360, 740), "dark")],
    ids=str,
)
def test_every_screen(device, size, theme):
    t, faults = device(size=size, theme=theme), []
    for screen, scrolls in tour(t):
        faults += [(screen, fault) for fault in t.page.evaluate(MISFITS, scrolls or size[0] < 700)]
        for violation in Axe().run(t.page).response["violations"]:
            faults.append((screen, violation["id"], violation["nodes"][0]["html"][:200]))
    assert not faults, "\n".join(map(str, faults))
