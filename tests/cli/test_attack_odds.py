"""`starboard odds attack`, against sums done by hand."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from app import cli


def made(name, *weapons, hull=40, armour=(), systems=()):
    fitted = [{"name": "fireControl"}, *systems]
    ship = {"name": name, "mass": 100, "hull": {"points": hull}, "armour": armour}
    return ship | {"weapons": weapons, "systems": fitted}


def gun(name, **fields):
    return {"name": name, "leftArc": "F", "numArcs": 1, **fields}


OTHER_GAME = str(Path(__file__).parents[1] / "fleets/files/squadron.csv")
TURRET = {"name": "turret", "leftArc": "F", "numArcs": 3, "weapons": ["b"]}
SHIPS = [
    made("Lancer", gun("kgun", **{"class": 3})),
    made("Packer", gun("mkp"), gun("spinalNova"), gun("salvo")),
    made("Pulsar", gun("pulser")),
    made("Swivel", gun("beam", id="b", **{"class": 1}), systems=[TURRET]),
    made("Shelled hulk", hull=12, armour=[[8, 0], [4, 0]]),
    made("Bare hulk", hull=4),
    made("Barge", hull=400),
]


@pytest.fixture
def odds(tmp_path):
    (file := tmp_path / "fleet.json").write_text(json.dumps(SHIPS))

    def run(ship, target, distance, *flags):
        names = ["--ship", ship, "--target", target, "--range", str(distance)]
        return CliRunner().invoke(cli.cli, ["odds", "attack", str(file), *names, *flags])

    return run


def figures(result):
    answer = json.loads(result.stdout)
    return [answer[key] for key in ("mean_hull", "mean_armour", "threshold", "destroyed")]


def test_a_k_gun_on_two_layers(odds):
    """It hits half the time, for 1 or 4 on the hull, evenly. A row is 3."""
    expected = [1.25, 1, 0.25, 0]
    assert figures(odds("Lancer", "shelled", 14, "--json")) == pytest.approx(expected)


def test_a_one_shot_weapon_counts_and_what_has_no_odds_is_named(odds):
    assert figures(odds("packer", "Bare hulk", 12, "--json")) == pytest.approx([2, 0, 0, 0.5])
    assert "Not counted: Nova cannon; Salvo rack." in odds("Packer", "Bare hulk", 12).stdout


@pytest.mark.parametrize(
    ("distance", "edition", "dice"),
    [(12, "fleet-book", 6), (24, "fleet-book", 2), (40, "fleet-book", 0), (40, "Continuum", 1)],
)
def test_a_pulser_with_no_setting_takes_the_best(odds, distance, edition, dice):
    mean, *_ = figures(odds("Pulsar", "Barge", distance, "--edition", edition, "--json"))
    assert mean == pytest.approx(0.8 * dice)


@pytest.mark.parametrize(("arc", "mean"), [("as", 0.8), ("FP", 0)])
def test_a_turret_faces_the_target_if_it_can(odds, arc, mean):
    assert figures(odds("Swivel", "Barge", 6, "--arc", arc, "--json"))[0] == pytest.approx(mean)


def test_the_target_may_be_in_another_file(odds, tmp_path):
    (other := tmp_path / "other.json").write_text(json.dumps(made("Lancer", hull=3)))
    result = odds("Lancer", "Lancer", 6, "--target-file", str(other), "--json")
    assert figures(result)[3] == pytest.approx(5 / 6)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("Nobody", "Barge", 6), "no ship called “Nobody”. It has: Lancer, Packer"),
        (("Lancer", "hulk", 6), "fits 2 ships"),
        (("Lancer", "Barge", "far"), "Range"),
        (("Lancer", "Barge", -1), "Range"),
        (("Lancer", "Barge", 6, "--arc", "up"), "Arc"),
        (("Lancer", "Barge", 6, "--edition", "3"), "Edition"),
        (
            ("Lancer", "Barge", 6, "--target-file", OTHER_GAME),
            "no Full Thrust",
        ),
        (("Lancer", "Barge", 6, "--target-file", "absent.json"), "Cannot read"),
    ],
)
def test_bad_input_gets_one_line(odds, arguments, words):
    result = odds(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert words in result.stderr
