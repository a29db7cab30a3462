"""Jumps, rams and rolls on the order pad, and marines from several ships."""

import pytest

from tests.support.tablet import faults_on

pytestmark = [pytest.mark.thorough, pytest.mark.parametrize("size", [(1180, 820), (360, 740)])]


def fits(t, screen):
    assert faults_on(t, screen, scrolls=t.page.viewport_size["width"] < 600) == []


def test_a_jump_a_ram_and_a_roll(device, size):
    t = device(size=size).begin("Contact off Sable Reach")
    t.tap("Jump", exact=True).shows("Next turn it jumps")
    fits(t, "jump")
    t.tap("Order in", "Roll over").shows("roll :").tap("Ram", "Order in").shows("Pick the ship")
    t.touch(t.page.get_by_role("group", name="Ship to ram").get_by_role("button").first)
    t.shows("From there it hits")
    fits(t, "ram")
    t.tap("straight on", "straight on").shows("initiative", "h1")
    t.tap("Roll initiative").roll(6).roll(1)
    if "launch" in t.page.locator("h1").first.inner_text():
        t.tap("no launches")
    t.shows("Move the models", "h1").tap("All moved").shows("within 2 MU").tap("No").undo()
    t.tap("Yes").roll(6).roll(6).roll(1)
    fits(t, "collision")
    t.roll(1).roll(1).shows("Threshold check")
    fits(t, "after")


def test_a_joint_party_and_marines_for_a_friend(device, size):
    t = device(size=size).begin("Picket at Tannis Gap").tap("Roll initiative").roll(9).roll(1)
    t.tap("all moved", "all moved")
    t.page.get_by_text("Send marines to a friend").tap()
    fits(t, "friends")
    t.touch(t.page.locator("details .picks button").first)
    fits(t, "send")
    t.tap("Send 1").shows("sends 1 marine to").undo()
    t.touch(t.page.locator(".targets button").first).tap("Board", "Other ships join in", "With ")
    fits(t, "joint")
    t.tap("Board with").roll(3).shows("of the party against")
