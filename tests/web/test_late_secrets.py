"""Twin games again: secrets that are made late, who is waited for, and every copy and export."""

from random import Random

import pytest

from tests.web.twins import Twin

FT, TERRA = "ft-boarding", "terra-boarding"


@pytest.fixture
def twins_of(app, store):
    return lambda scenario: (Twin(app, store, scenario), Twin(app, store, scenario))


def play_to(twin, step):
    while twin.view.state.step != step:
        initiative = twin.view.state.step == "initiative"
        twin.do("order_of_play", order=["patrol"]) if initiative else twin.do("done")


@pytest.mark.parametrize(("scenario", "hull"), [(FT, "hull"), (TERRA, "hull_points")])
def test_secrets_made_after_the_start_cover_the_past_and_every_copy(twins_of, scenario, hull):
    twins, seen = twins_of(scenario), []
    for more, twin in enumerate(twins):
        twin.do("correct_unit", unit="u7", name=["Nemesis", "Phantom"][more])
        twin.do("correct_unit", unit="u5", **{hull: 71 + more})
        twin.do("start")
        twin.do("correct_unit", unit="u5", hull_left=41 + more)
        twin.do("undo")
        twin.do("hide", unit="u7")
        twin.do("permit", sheets="closed")
        seen.append([twin.exports(), twin.past()])
        paths = ("/api/v1/GAME", "/api/v1/GAME?at=3", "/api/v1/GAME/log")
        seen[-1] += [copy.read("patrol", path) for copy in twin.copies(at=4) for path in paths]
    assert seen[0] == seen[1]
    assert "Nemesis" not in str(seen[0])
    twin = twins[0]
    twin.do("hide", unit="u7", hidden=False)
    assert "Nemesis" in twin.read("patrol", "/api/v1/GAME?at=3")


def test_a_ship_that_is_hidden_late_leaves_the_log_of_other_sides_only(twins_of):
    twin, _ = twins_of(TERRA)
    twin.let_in("corsairs")
    twin.do("correct_unit", unit="u7", name="Nemesis")
    twin.do("start")
    play_to(twin, "attack")
    twin.do("done")
    twin.do("hide", unit="u7")
    assert "Nemesis" in twin.read("corsairs", "/api/v1/GAME?at=2")
    assert "No attack from" in twin.read("corsairs", "/api/v1/GAME/log")
    assert "Nemesis" not in str([twin.past(), twin.now(Random(1))])


def test_boarders_who_are_crossing_do_not_name_a_ship_that_is_then_hidden(twins_of):
    twin, _ = twins_of(FT)
    twin.do("correct_unit", unit="u5", name="Nemesis")
    twin.do("start")
    play_to(twin, "move")
    twin.do("cross", unit="u5", target="u1", marines=1, range=1, overrule=True)
    assert "from Nemesis" in twin.read("patrol", "/api/v1/GAME")
    twin.do("hide", unit="u5")
    assert "Nemesis" not in str([twin.past(), twin.now(Random(1))])


@pytest.mark.rule("ft.closed")
def test_who_is_waited_for_tells_nothing_of_salvos_weapons_or_damage(twins_of):
    whole, crippled = twins = twins_of(FT)
    for unit in crippled.view.state.units:
        for key, system in unit.systems.items() if unit.id in ("u5", "u6") else ():
            if system.record.core or system.kind != "drive":
                crippled.do("correct_system", unit=unit.id, system=key, hits=1)
    for twin in twins:
        twin.do("permit", sheets="closed")
        twin.do("start")
    steps = []
    while not steps or steps[-1] != "repairs":
        steps.append(whole.view.state.step)
        for path in ("/api/v1/GAME", "/GAME/display"):
            assert whole.read("spectator", path) == crippled.read("spectator", path)
        for twin in twins:
            initiative = steps[-1] == "initiative"
            twin.do("order_of_play", order=["patrol"]) if initiative else twin.do("done")
    assert {"orders", "salvos", "fire"} < set(steps)


@pytest.mark.rule("terra.closed")
@pytest.mark.parametrize("late", [False, True])
def test_who_is_waited_for_tells_nothing_of_thrust(twins_of, late):
    twins = twins_of(TERRA)
    for thrust, twin in zip((0, 4), twins, strict=True):
        twin.do("correct_unit", unit="u5", thrust=thrust)
        twin.do("permit", sheets="open" if late else "closed")
        twin.do("start")
        twin.do("order_of_play", order=["patrol"])
        twin.do("permit", sheets="closed")
    assert (twins[0].now(Random(1)), twins[0].past()) == (twins[1].now(Random(1)), twins[1].past())


@pytest.mark.parametrize(
    ("scenario", "step", "aim"),
    [(FT, "fire", {"arc": "F"}), (TERRA, "attack", {"facing": "aft"})],
)
def test_hiding_a_ship_under_attack_does_not_name_it(twins_of, scenario, step, aim):
    twin, _ = twins_of(scenario)
    twin.do("correct_unit", unit="u7", name="Nemesis")
    twin.do("start", dice="real")
    play_to(twin, step)
    if twin.view.state.turn != "patrol":
        twin.do("done", side=twin.view.state.turn)
    twin.do("fire", unit="u1", target="u7", range=3, **aim)
    version = twin.view.version
    twin.do("hide", unit="u7")
    assert "Nemesis" not in str(twin.now(Random(1)))
    twin.do("play_on")
    log = twin.read("patrol", "/api/v1/GAME/log")
    assert "Called off: an action by" in log
    assert "Nemesis" not in log + twin.read("patrol", f"/api/v1/GAME?at={version}")
    branch, *_ = twin.copies(at=version)
    assert "Nemesis" not in branch.read("patrol", "/api/v1/GAME")
    twin.do("hide", unit="u7", hidden=False)
    assert "is hidden" not in twin.read("patrol", "/api/v1/GAME/log")
