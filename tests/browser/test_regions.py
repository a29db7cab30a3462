"""Whatever has been pushed to a screen, it shows what a fresh load of its page would."""

import time
from random import Random

import pytest

from tests.support.api_game import ApiGame
from tests.support.thorough import further

# Scripts lay the map out and shrink the TV's fleets, so what they set is left out.
BOARD = """() => {
  const board = document.getElementById("board").cloneNode(true);
  for (const each of board.querySelectorAll("*")) {
    each.removeAttribute("style");
    each.classList.remove("named", "unlabelled");
    if (each.matches(".label, .leader")) ["transform", "d"].forEach((a) => each.removeAttribute(a));
  }
  const told = (node) => node.nodeType === Node.TEXT_NODE ? node.data.trim() : [
    node.tagName,
    ...[...node.attributes].filter(({ value, name }) => value || name !== "class")
      .map(({ name, value }) => `${name}=${value.trim().split(/\\s+/).join(" ")}`).sort(),
    ...[...node.childNodes].map(told),
  ].filter(Boolean).join("\\n");
  return told(board.firstElementChild);
}"""
ODD_COMMANDS = [
    {"type": "undo"},
    {"type": "add_side"},
    {"type": "hide", "unit": "u2"},
    {"type": "hide", "unit": "u2", "hidden": False},
    {"type": "permit", "sheets": "closed"},
    {"type": "permit", "sheets": "open"},
    {"type": "correct_unit", "unit": "u1", "squadron": "Van"},
    {"type": "note", "text": "For me alone", "private": True},
]


def drawn(page, version):
    page.wait_for_function(
        "async (v) => (await import('/static/js/live/board.js')).page.version === v", arg=version
    )
    page.evaluate("new Promise(requestAnimationFrame)")


@pytest.mark.parametrize(
    ("scenario", "table"), [further("terra-boarding", "plotted"), ("ft-boarding", "plotted")]
)
def test_pushed_regions_equal_a_fresh_load_for_every_kind_of_viewer(
    device, shared_server, link, scenario, table
):
    game, random = ApiGame(shared_server.client, scenario, table=table, seed=1), Random(1)
    seats = [seat["id"] for seat in game.view()["state"]["seats"]]
    screens = []
    for who, path in (("referee", ""), (seats[0], ""), ("spectator", ""), ("referee", "/display")):
        screens.append(device(link))
        screens[-1].page.goto(f"/join/{game.tokens[who]}")
        screens[-1].page.goto(screens[-1].page.url + path)
    odd = list(ODD_COMMANDS)
    odd.append({"type": "correct_unit", "unit": "u1", "seat": seats[-1]})
    for run in range(3):
        for number in range(24):
            if number % 8 == 4:
                game.send(odd.pop(0))
            elif offers := game.view()["offers"]:
                game.send(random.choice(offers)["command"])
            if run == 1 and number in (10, 15):  # Some versions are missed.
                link.cut() if number == 10 else link.mend()
            time.sleep(0.02)
        for screen in reversed(screens):  # The referee is last, since it is told who is back.
            drawn(screen.page, game.view()["version"])
        time.sleep(0.3)
        for screen in screens:
            fresh = screen.context.new_page()
            fresh.route("**/events*", lambda route: None)
            fresh.goto(screen.page.url)
            assert screen.page.evaluate(BOARD) == fresh.evaluate(BOARD)
            fresh.close()
