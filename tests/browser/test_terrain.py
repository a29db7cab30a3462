"""Terrain, placed by touch and met in play."""

import pytest

from tests.support.tablet import faults_on


def extent(t, piece):
    drawn = t.page.locator(f'.terrain[data-id="{piece}"]')
    x, y = map(float, drawn.get_attribute("data-at").split())
    return x, -y, float(drawn.get_attribute("data-radius"))


@pytest.mark.thorough
def test_a_planet_is_placed_sized_and_named_by_touch_and_an_order_is_warned_of_it(device):
    t = device().tap("The Bullion Run", "Plotted map").tap("Terrain", within=".map")
    t.tap("+ Planet").tap_map((50, 10)).drag((54, 10), (52.5, 10))
    assert extent(t, "t1") == pytest.approx((50, 10, 2.5), abs=0.2)
    t.drag((50, 10), (31, 24))
    t.page.get_by_label("Name").fill("Ilm")
    t.page.get_by_label("Name").press("Enter")
    t.shows("Ilm", ".map").tap("Drifts up, in: one more").shows("drifting 0, 1 a turn")
    assert faults_on(t, "terrain") == []
    t.tap("Back to set-up", "real dice").tap_map((31, 24))
    t.shows("It meets Ilm: certain destruction.")
    t.page.goto(t.page.url.split("?")[0] + "/positions")
    t.shows("planet, drifts")


def test_by_tape_on_a_phone_a_move_is_said_to_meet_a_field(device):
    t = device(size=(360, 740)).tap("Picket at Tannis Gap", "Terrain", "+ Asteroid field")
    t.tap("Back to set-up", "real dice", "League", "It meets Asteroid field").roll(10)
    t.shows("is hit in Asteroid field: 1 through", "aside")
