"""`starboard simulate`, and “Is it fair?”."""

import json
import re
import threading
import time
from itertools import combinations
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from app.cli import cli
from app.engine.autoplay.lining_up import lined_up
from app.engine.space.geometry import distance, off_the_bow
from app.games.captains import fairness
from app.games.captains.simulating import Outcome, Tally, margin
from app.games.scenarios import SCENARIOS
from tests.support.api_game import ApiGame

SKIRMISH = Path(__file__).parents[3] / "app/rulesets/full_thrust/data/ft-skirmish.json"


def simulate(*arguments):
    return CliRunner().invoke(cli, ["simulate", *map(str, arguments)])


def test_a_file_with_no_places_is_played_and_a_seed_repeats(tmp_path, use_captain):
    file = tmp_path / "mine.json"
    file.write_text(re.sub(r'"place": \{.*?\}, ', "", SKIRMISH.read_text("utf-8")), "utf-8")
    first, again = (simulate(file, "--games", 2, "--seed", 7, "--json").stdout for _ in range(2))
    found = json.loads(first)
    assert first == again
    assert list(found["wins"]) == ["concord", "dominion"]
    assert sum(found["wins"].values()) + found["draws"] == found["games"] == 2
    assert found["draws"] < 2
    assert 1 <= found["mean_rounds"] <= 6


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["nowhere"], "no scenario or file"),
        (["ft-skirmish", "--games", "0"], "games"),
        (["ft-skirmish", "--seed", "x"], "seed"),
        ([__file__], "test_simulating.py"),
    ],
)
def test_bad_input_is_named(arguments, said):
    result = simulate(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert said in result.stderr.lower()


@pytest.mark.parametrize("scenario", ["ft-fleet-action", "terra-fleet-action", "terra-skirmish"])
@pytest.mark.parametrize("kept", [0, 1])
def test_ships_with_no_place_line_up_apart_and_facing_the_enemy(scenario, kept):
    battle = SCENARIOS[scenario][1].position
    placed = list(battle.units.values())[:kept]
    for key in list(battle.units)[kept:]:
        battle = battle.with_place(key, None)
    units = list(lined_up(battle).units.values())
    assert units[:kept] == placed
    assert all(battle.field.holds(unit.place) for unit in units)
    for one, other in combinations(units, 2):
        assert distance(one.place, other.place) > (1 if one.side == other.side else 18)
        assert one.side == other.side or abs(off_the_bow(other.place, one.place)) < 90


def test_margins_and_verdicts():
    # 1.96 × √(0.25 / 103.84), and with no wins 1.96 × √(0.0185 × 0.9815 / 103.84).
    assert (margin(50, 100), margin(0, 100)) == pytest.approx((0.0962, 0.0259), abs=1e-4)

    def verdict(a, b):
        outcomes = [Outcome(side, 6, True, 0) for side in ["a"] * a + ["b"] * b + [None]]
        return Tally({"a": "A", "b": "B"}, outcomes).verdict

    assert verdict(204, 196).startswith("It is fair: A won 51% ± 5")
    assert verdict(25, 75).startswith("It favours one side: B won 75%")
    assert verdict(13, 7).startswith("More games")
    assert verdict(3, 0).startswith("More games")


def saved_scenario(app):
    browser = TestClient(app)
    game = ApiGame(browser, "ft-skirmish")
    browser.get(f"/join/{game.tokens['referee']}")
    return browser, browser.post(f"/games/{game.made['id']}/scenario").url.path + "/fairness"


def test_a_run_shows_each_sides_wins_to_its_owner_alone(app, runner):
    browser, url = saved_scenario(app)
    assert url in browser.get(url.removesuffix("/fairness")).text
    browser.post(url, data={"games": 2})
    while "hx-get" in (page := browser.get(f"{url}/progress").text):
        time.sleep(0.02)
    assert "2 of 2 games played" in page
    assert re.search(r"Dominion</th><td>\d</td><td>\d+% ± \d+", page)
    assert "games" not in TestClient(app).get(f"{url}/progress").text


def test_a_run_can_be_stopped_and_only_so_many_go_at_once(app, runner, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(fairness, "play", lambda _: go_on.wait(30) and Outcome(None, 1, True, 0))
    owners = [saved_scenario(app) for _ in range(fairness.MOST_RUNS + 1)]
    answers = [browser.post(url, data={"games": 400}) for browser, url in owners]
    assert [each.status_code for each in answers] == [200] * fairness.MOST_RUNS + [409]
    for browser, url in owners[:-1]:
        assert "0 of 400 games played, and then stopped" in browser.post(url).text
    go_on.set()
