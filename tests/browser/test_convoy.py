"""A convoy is set up from menus, and won by an escape."""

import pytest

from tests.support.tablet import faults_on


def pick(tablet, label, option, within="#way-form"):
    tablet.page.locator(within).get_by_label(label).first.select_option(label=option)
    tablet.settle()


@pytest.mark.parametrize(
    "size", [(1180, 820), pytest.param((360, 740), marks=pytest.mark.thorough)]
)
@pytest.mark.thorough
def test_a_convoy_is_set_up_and_two_of_three_get_away(tablet, size):
    page = tablet.page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    tablet.tap("Picket at Tannis Gap")
    page.get_by_text("Edit the briefing").tap()
    page.get_by_role("textbox", name="Briefing").fill("Run east.\nDo not <stop>.")
    page.locator("#wins-union summary").tap()
    tablet.tap("Add a way for Union to win").shows("needs a ship", "#way-form")
    tablet.tap("Steadfast", "Halberd", "Lapwing", within="#way-form")
    pick(tablet, "How many", "2")
    pick(tablet, "By the edge", "West (left)")
    page.locator("#way-round").fill("9")
    tablet.tap("Save this way").shows("the game ends with round 6")
    tablet.tap("Change: get 2 of")
    pick(tablet, "By the edge", "East (right)")
    page.locator("#way-round").fill("")
    tablet.shows("get 2 of Steadfast, Halberd and Lapwing off the east edge", "#way-form")
    assert faults_on(tablet, "a way to win", scrolls=size[0] < 700) == []
    tablet.tap("Save this way").shows("3 ways to win", "#wins-union")
    assert page.locator(".caution").count() == 0

    page.locator("#due-league summary").tap()
    pick(tablet, "Hold back", "Thistle", "#due-league")
    pick(tablet, "At", "North edge (far)", "#due-league .card label:has([name='f.edge'])")
    tablet.shows("Thistle in round 2, by the north edge", "#due-league")
    tablet.shows("Do not <stop>.", ".briefing")

    tablet.tap("real dice", "League")
    tablet.shows("0 of 2 away by the east edge", "#fleets")
    tablet.tap("Leaves the table")
    tablet.tap("North").shows("0 of 2 away by the east edge; 1 cannot be", "#fleets")
    tablet.undo().tap("East").shows("1 of 2 away by the east edge", "#fleets")
    tablet.tap("Leaves the table", "East", "all moved", "all moved", "all done", "all done")
    tablet.shows("Victory to")
    tablet.shows("Steadfast and Halberd have got away.")
