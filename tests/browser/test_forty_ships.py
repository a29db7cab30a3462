"""With forty ships, what the referee needs next is in sight."""

import pytest

from tests.support.api_game import ApiGame
from tests.support.tablet import faults_on

OUT_OF_SIGHT = """(all) => all.filter((each) => {
  const { left, right, bottom } = each.getBoundingClientRect();
  return !each.contains(document.elementFromPoint((left + right) / 2, bottom - 3));
}).length"""

# In pixels on the screen: off the map, and on it, where text is scaled.
LEAST_TEXT = """() => {
  const hasText = (each) => [...each.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
  const shown = [...document.querySelectorAll(".display *:not(.unseen)")]
    .filter((each) => each.checkVisibility() && hasText(each));
  const size = (each) => parseFloat(getComputedStyle(each).fontSize);
  const scaled = (each) => size(each) * each.getBoundingClientRect().width / each.getBBox().width;
  const least = (sizes) => (sizes.length ? Math.min(...sizes) : null);
  return [
    least(shown.filter((each) => !each.closest("#map")).map(size)),
    least(shown.filter((each) => each.matches("#map text")).map(scaled)),
  ];
}"""


def out_of_sight(device, selector):
    found = device.page.locator(selector)
    return found.evaluate_all(OUT_OF_SIGHT), found.count()


@pytest.mark.thorough
def test_any_ship_is_one_tap_away_and_a_squadrons_move_is_read_out_once(shared_server, tablet):
    game, t = ApiGame(shared_server.client, "ft-fleet-action", seed=1), tablet
    t.page.goto(f"/join/{game.tokens['referee']}")
    assert out_of_sight(t, ".unit") == (0, 40)
    t.tap("Stoat", within="nav").shows("Stoat D20 orders", "h1").tap("P1", "Squadron")
    t.tap("straight on", "straight on", "Roll initiative", "Everyone")
    assert t.page.locator(".courses ol").all_inner_texts() == [
        "6 MU on course 12",
        "6 MU on course 6",
        "3 MU on course 6\npivot 1 to port, 3 MU on course 5",
    ]
    assert faults_on(t, "moves") == []
    t.tap("Wren has moved").shows("Wren", ".told").tap("All moved")
    t.tap("Sheet of", within=".unit.acting").shows("Hull:", "main")
    assert t.scrolls == 0

    t.button("List", "nav", exact=True).tap()
    t.page.reload()
    assert t.page.get_by_role("button", name="Sheet of").count() == 40


@pytest.mark.parametrize("scenario", ["ft-fleet-action", "terra-fleet-action"])
@pytest.mark.parametrize("table", ["tape", "plotted"])
def test_a_tv_shows_every_ship_in_text_that_can_be_read(shared_server, device, scenario, table):
    game = ApiGame(shared_server.client, scenario, table=table)
    game.do("done") if scenario.startswith("ft") else game.do("initiative")
    tv = device(size=(1280, 720))
    tv.page.goto(f"/join/{game.tokens['spectator']}")
    tv.page.goto(f"{tv.page.url}/display")
    assert out_of_sight(tv, ".armada .summary") == (0, 40)
    page, on_the_map = tv.page.evaluate(LEAST_TEXT)
    assert page >= 18
    assert on_the_map >= 16 if table == "plotted" else on_the_map is None
