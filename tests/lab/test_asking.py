"""The command line, the API and the lab's page: their shapes, their limits, and that they agree."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from app import worker
from app.cli import cli
from tests.lab.reading import words


def run(line):
    return CliRunner().invoke(cli, ["odds", *shlex.split(line)])


def flags(**asked):
    return " ".join(f"--{name} {shlex.quote(str(value))}" for name, value in asked.items())


@pytest.mark.parametrize(
    ("command", "asked", "keys"),
    [
        ("boarding", {"rules": "ratio", "attackers": 10, "defenders": 3}, "outcomes"),
        (
            "boarding",
            {"rules": "missions", "attackers": 6, "defenders": 4},
            "raid sabotage capture",
        ),
        (
            "boarding",
            {"rules": "ohlson", "attackers": 4, "defenders": 3, "systems": 5},
            "capture repelled both_lost mean_rounds",
        ),
        ("beams", {"dice": 3, "screen": 1}, "mean chances"),
        ("ways", {"attackers": 6, "defenders": 4, "pds": 2}, "ways"),
        ("map", {"rules": "ohlson", "size": 3, "way": "torpedo"}, "chances"),
    ],
)
@pytest.mark.thorough
def test_the_command_line_and_the_api_give_the_same(client, command, asked, keys):
    printed = json.loads(run(f"{command} {flags(**asked)} --json").stdout)
    assert printed == client.get(f"/api/v1/odds/{command}", params=asked).json()
    assert set(keys.split()) <= printed.keys()
    heads, *rows = csv.reader(run(f"{command} {flags(**asked)} --csv").stdout.splitlines())
    assert {len(row) for row in rows} == {len(heads)}


def test_a_face_of_the_ratio_table_has_just_the_keys_that_are_promised():
    faces = json.loads(run("boarding --rules ratio --attackers 10 --defenders 3 --json").stdout)
    assert [each["face"] for each in faces["outcomes"]] == [1, 2, 3, 4, 5, 6]
    assert faces["outcomes"][5] == {
        "face": 6,
        "result": "Major Victory",
        "attacker_losses": 1,
        "defender_losses": 3,
        "hull_damage": 0,
        "captured": True,
    }


def test_numbers_and_words_are_read_as_people_type_them():
    clean = run("boarding --rules missions --attackers 6 --defenders 4 --setting raid_difficulty=4")
    typed = run(
        "boarding --rules ' Missions' --attackers '+6 ' --defenders ４ "
        "--setting 'Raid-difficulty = 4'"
    )
    assert typed.stdout == clean.stdout
    assert re.search(r"Raid +90%", clean.stdout)


@pytest.mark.parametrize(
    ("command", "wrong", "why"),
    [
        ("boarding", {"attackers": 61}, "Attackers must be 60 or less, not 61."),
        ("boarding", {"attackers": 0}, "Attackers must be 1 or more, not 0."),
        ("boarding", {"attackers": ""}, "Attackers is missing."),
        ("boarding", {"defenders": "lots"}, "Defenders must be a whole number, not “lots”."),
        ("boarding", {"systems": 10**9}, "Systems must be 60 or less, not 1000000000."),
        (
            "boarding",
            {"rules": "dice"},
            "Rules must be 'ratio', 'missions' or 'ohlson', not “dice”.",
        ),
        ("beams", {"dice": 201}, "Dice must be 200 or less, not 201."),
        ("beams", {"dice": 1, "screen": 3}, "Screen must be 2 or less, not 3."),
        ("map", {"rules": "ohlson", "size": 21}, "Size must be 20 or less, not 21."),
    ],
)
def test_bad_input_gets_one_sentence_and_no_sums(client, monkeypatch, command, wrong, why):
    monkeypatch.delattr(worker.Worker, "ask")
    usual = {"rules": "ohlson", "attackers": 4, "defenders": 3} if command == "boarding" else {}
    result = run(f"{command} {flags(**usual | wrong)}")
    assert (result.exit_code, result.stdout, result.stderr) == (1, "", f"starboard: {why}\n")
    answer = client.get(f"/api/v1/odds/{command}", params=usual | wrong)
    assert (answer.status_code, answer.json()) == (422, {"detail": why})


def test_a_misspelt_setting_is_refused_rather_than_ignored(client):
    assert "NAME is raid_difficulty" in run("map --rules missions --setting raid=4").stderr
    for wrong, why in (("raid=4", "“raid” is not"), ("raid_difficulty=99", "can be 2, 3")):
        assert why in client.get(f"/api/v1/odds/map?rules=missions&{wrong}").json()["detail"]


def test_the_labs_address_holds_its_view_and_its_numbers_download(client):
    page = client.get("/odds?attackers=4&defenders=3&systems=5&missions_map=raid&utm_source=club")
    assert "Ship taken 32% Repelled 59% Both lost 9%" in words(page)
    assert "Raid, %: attackers down" in words(page).replace(" ,", ",")
    sheets = {}
    for link in re.findall(r'href="(/odds\.csv[^"]+table=(\w+))"', page.text):
        answer = client.get(link[0].replace("&amp;", "&"))
        assert answer.headers["content-disposition"].startswith("attachment")
        sheets[link[1]] = list(csv.reader(answer.text.splitlines()))
    assert ["ohlson", "4", "3", "capture", "0.323402928"] in sheets["outcomes"]
    assert ["ratio", "4", "3", "outcomes.6.result", "Minor Victory"] in sheets["outcomes"]
    assert ["missions", "raid", "2", "8", "0.3"] in sheets["maps"]
    assert len(sheets["maps"]) == 1 + 9 * 12 * 12
    assert [row[0] for row in sheets["ways"]] == ["way", "own", "torpedo", "shuttle", "teleporter"]


def test_the_lab_keeps_what_was_typed_when_it_refuses_it(client):
    page = client.get("/odds", params={"attackers": '"><i>', "systems": "7"})
    assert 'Attackers must be a whole number, not “"><i>”.' in words(page, 422)
    assert 'name="attackers" value="&#34;&gt;&lt;i&gt;"' in page.text
    assert 'name="systems" value="7"' in page.text


def test_every_figure_in_the_answers_to_the_authors_is_what_its_command_prints():
    page = (Path(__file__).parents[2] / "docs" / "boarding-questions.md").read_text("utf-8")
    rows = re.findall(r"^\|[^|]*(\|.*)\| `starboard odds (.*)` \|$", page, re.MULTILINE)
    assert len(rows) > 15
    for cells, command in rows:
        printed = re.findall(r"[\d.]*\d%?", run(command).stdout)
        assert set(re.findall(r"[\d.]*\d%?", cells)) <= set(printed), command
