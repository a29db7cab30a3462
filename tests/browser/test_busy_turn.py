"""The taps of a busy turn, which docs/measurements.md reports. Run with -s to see them."""

import pytest

from tests.support.busy_turn import Replay, Script

pytestmark = pytest.mark.thorough


def counts(script, device):
    found = {}
    for way in ("by results", "guided"):
        found[way], scrolls = Replay(script, device(), way == "by results").count()
        print(f"\n{script.phase}, {way}: {found[way]} taps, {scrolls} after a scroll")
    print(f"{script.checks} threshold checks, {script.marks} marks on paper")
    return found


def test_the_fire_step(device, shared_server):
    script = Script(shared_server.client, "fire", seed=9)
    taps = counts(script, device)
    assert (len(script.attacks), script.checks) == (31, 9)
    assert taps["by results"] <= 110
    assert taps["guided"] <= 170


def test_a_heavier_fire_step_leaves_the_same_sheets_either_way(device, shared_server):
    script = Script(shared_server.client, "fire", seed=28)
    taps = counts(script, device)
    assert (len(script.attacks), script.checks) == (31, 10)
    assert taps["by results"] <= min(111, script.marks)
    assert taps["guided"] <= 172


def test_arrivals(device, shared_server):
    script = Script(shared_server.client, "arrivals", seed=1)
    taps = counts(script, device)
    assert (len(script.before["state"]["salvos"]), len(script.engagements)) == (8, 4)
    assert max(taps.values()) <= min(52, script.marks)
