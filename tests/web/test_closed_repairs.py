"""With closed sheets, damage control does not show which ship has lost a system."""

from random import Random

import pytest

from tests.support.thorough import further
from tests.web.twins import Twin

pytestmark = pytest.mark.rule("ft.closed")


def damaged(app, store, unit, kind="firecon", play="guided"):
    twin = Twin(app, store, "ft-boarding")
    twin.let_in("reavers")
    twin.do("permit", sheets="closed")
    twin.do("play", play=play)
    twin.do("start", dice="real")
    while play == "guided" and twin.view.state.step != "repairs":
        initiative = twin.view.state.step == "initiative"
        twin.do("order_of_play", order=["patrol"]) if initiative else twin.do("done")
    systems = store.open(twin.id).state.units[unit].systems
    key = next(key for key in systems if systems[key].kind == kind)
    twin.do("correct_system", unit=unit, system=key, hits=1)
    return twin


def outside(twin):
    return [*twin.now(Random(1)), twin.read("spectator", "/GAME/display")]


def answer(twin, *dice):
    twin.do("answer", question=twin.view.questions[0].id, dice=dice)


@pytest.mark.parametrize("play", ["guided", "sheets"])
def test_a_repair_looks_like_nothing_from_outside(app, store, play):
    twin = damaged(app, store, "u6", play=play)
    before = outside(twin)
    twin.do("repair", unit="u6")
    assert "Repairs on Shrike" in twin.read("reavers", "/api/v1/GAME")
    assert outside(twin) == before
    twin.do("cancel", action=twin.view.actions[0].id)
    assert outside(twin) == before
    twin.do("repair", unit="u6")
    answer(twin, 6)
    assert "repairs Fire control" in twin.read("reavers", "/api/v1/GAME/log")
    assert outside(twin) == before
    if play == "guided":
        twin.do("done", unit="u5")
        assert outside(twin) == before


@pytest.mark.parametrize(
    ("kind", "play"),
    [("firecon", "guided"), further("bridge", "guided"), further("power_core", "sheets")],
)
def test_a_roll_that_the_game_asks_for_does_not_name_its_ship(app, store, kind, play):
    twins, refusals = [damaged(app, store, unit, kind, play) for unit in ("u5", "u6")], []
    for twin in twins:
        if kind != "bridge":
            twin.do("done" if play == "guided" else "end_turn")
        assert twin.view.questions[0].seat == "reavers"
        assert twin.view.questions[0].text in twin.read("reavers", "/api/v1/GAME")
        body = {"key": "k", "command": {"type": "initiative"}}
        refusals.append(twin.clients["patrol"].post(f"/api/v1/games/{twin.id}/commands", json=body))
    assert refusals[0].status_code == 409
    assert refusals[0].text == refusals[1].text
    assert outside(twins[0]) == outside(twins[1])
    if kind != "bridge":
        assert "to finish something out of sight" in twins[0].read("spectator", "/GAME/display")
    for twin in twins:
        answer(twin, 2)
    assert (outside(twins[0]), twins[0].past()) == (outside(twins[1]), twins[1].past())


def test_a_core_roll_within_a_threshold_check_does_not_say_what_it_is_for(app, store):
    twin = damaged(app, store, "u6")
    ship = store.open(twin.id).state.units["u6"]
    twin.do("correct_unit", unit="u6", hull_left=1)
    twin.do("threshold", unit="u6")
    answer(twin, *[6] * twin.view.questions[0].count)
    assert twin.view.questions[0].rule == "ft.core"
    assert ship.name in twin.read("patrol", "/api/v1/GAME")
    assert "ft.core" not in str(outside(twin))
