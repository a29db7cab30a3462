"""Ways of getting from one screen to the next, which every leg of the tour uses."""

from tests.support.hurried_referee import Page

TABLET, UPRIGHT, PHONE, TV = (1180, 820), (820, 1180), (360, 740), (1920, 1080)
UNFOLD = """() => [...document.querySelectorAll("details:not([open])")]
  .map((fold) => (fold.open = true)).length"""


def at(device, path):
    device.page.goto(path)
    return device


def into(device, game, who="referee", picks=""):
    at(device, game.link(who))
    return at(device, f"/games/{game.made['id']}?{picks}") if picks else device


def follow(device, name):
    with device.page.expect_navigation():
        device.page.get_by_role("link", name=name).first.tap()
    return device.settle()


def and_unfolded(name, device, scrolls):
    """axe-core passes over whatever is folded away."""
    yield name, device, scrolls
    if device.page.evaluate(UNFOLD):
        yield f"{name}, unfolded", device, scrolls


def picks_from(device):
    """Taps on from a list of targets, as far as can be gone with no command."""
    for part in (".targets.pick [data-tap^='{\"set']", *[".choice.wanted > button:not(.dim)"] * 2):
        if (buttons := device.page.locator(part)).count():
            yield Page(device.touch(buttons.first)).screen
    for tab in device.page.locator(".tabs > [aria-pressed=false]").all_inner_texts():
        yield Page(device.tap(tab, within=".tabs")).screen
