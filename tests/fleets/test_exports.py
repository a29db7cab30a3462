import csv
import io
import json
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from typer.testing import CliRunner

from app.cli import cli
from app.engine.core.input_types import tidy
from app.engine.shipyard.json_format import checked
from app.engine.shipyard.saving import scenario_of
from app.engine.shipyard.staging import stage
from app.fleets.exports import as_csv, as_json
from app.fleets.library import built_in
from app.games.scenarios import SCENARIOS
from app.rulesets.sword_of_terra.shipyard.documents import SHIPYARD
from tests.fleets.ship_files import PROJECT, SQUADRON, built, read, sample, ships


def test_every_built_in_paper_comes_back_from_its_export():
    for _, shipyard, document, _ in built_in().values():
        assert read(as_json(shipyard, [document])).documents == [document]


@pytest.mark.parametrize("scenario_id", SCENARIOS)
def test_a_set_up_saved_as_a_scenario_is_the_same_set_up(scenario_id):
    shipyard, position = built_in()[scenario_id].shipyard, SCENARIOS[scenario_id][1].position
    saved = as_json(
        shipyard, [checked(shipyard, "scenario", scenario_of(shipyard, position, "Again"))]
    )
    assert stage(shipyard, read(saved).documents[0], "").position == position


@pytest.mark.parametrize("name", ["terra-ships.csv", "ftlibship/kravak.json", "ftlibship/nac.json"])
def test_a_sample_comes_back_from_its_export(name):
    parsed = read(sample(name))
    assert read(as_json(parsed.shipyard, parsed.documents)).documents == parsed.documents
    if parsed.shipyard is SHIPYARD:
        assert read(as_csv(parsed.documents[0].ships)).documents == parsed.documents


def test_a_plain_fleet_is_exported_in_the_usual_layout():
    assert (
        as_csv(read(SQUADRON).documents[0].ships).decode("utf-8-sig").splitlines()
        == SQUADRON.splitlines()
    )


NAMES = st.one_of(
    st.sampled_from(
        ["=SUM(A1)", "+1", "-", "@home", "'=x", "'Tis", "Total", "#1", "Ship", "none", "007"]
    ),
    st.text(st.characters(codec="utf-8"), max_size=12).map(tidy).filter(bool),
)


@given(
    st.lists(
        st.tuples(NAMES, NAMES, st.sampled_from(list(SHIPYARD.catalogue))), min_size=1, max_size=4
    )
)
@example([("＝1+1", "'＠x", "frigate")])
def test_any_fleet_comes_back_from_csv_and_no_name_is_a_formula(units):
    def entry(name, other, key):
        design = SHIPYARD.catalogue[key].model_dump(exclude_defaults=True)
        design["weapons"] = {"w1": {"name": other, "count": 2, "battery": False, "range": 1.25}}
        design["systems"] = {"s1": {"name": other}, "s2": {"name": other}}
        damage = {"hull_lost": 1, "thrust": 0, "weapons": {"w1": {"lost": 1}}, "systems": ["s2"]}
        return {"name": name, "design": design, "objectives": [other], "damage": damage}

    fleet = checked(
        SHIPYARD, "fleet", {"name": "My fleet", "ships": [entry(*unit) for unit in units]}
    )
    data = as_csv(fleet.ships)
    assert read(data).documents == [fleet]
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@＝＋－＠"))] == []


def test_the_manuals_examples_are_read():
    manual = (PROJECT / "docs" / "ship-files.md").read_text("utf-8")
    examples = re.findall(r"```(?:csv|json)\n(.*?)```", manual, re.DOTALL)
    assert [[ship["name"] for ship in ships(each)] for each in examples] == [
        ["Ardent", "Hornets"],
        ["Tern", "Burr"],
    ]


def check(*arguments):
    return CliRunner().invoke(cli, ["fleet", "check", *map(str, arguments)])


def test_fleet_check_prints_one_json_object(tmp_path):
    (file := tmp_path / "ship.txt").write_text(json.dumps(built({"name": "lance", "class": 1})))
    printed = json.loads(check(file, "--json").stdout)
    wanted = {"name": "Sparrow", "points": 104, "mass": 50, "manual": ["Lance 1"]}
    wanted |= {"hull_rows": [4, 4, 4, 3], "crew_factors": 3, "crew_boxes": [5, 10, 15]}
    assert (printed["ruleset"], printed["ships"][0] | wanted) == (
        "full-thrust",
        printed["ships"][0],
    )


def test_fleet_check_refuses_100_mb_with_one_line(tmp_path):
    with (file := tmp_path / "huge.csv").open("wb") as opened:
        opened.truncate(100_000_000)
    done = check(file)
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr == "starboard: huge.csv: That is too large. A file can be 5 MB at most.\n"


def test_fleet_check_lists_ships_with_their_warnings(tmp_path):
    (file := tmp_path / "moths.csv").write_text(
        "Ship,Kind,TN,Armor,Craft,Points\nMoths,wing,9,2,6,40"
    )
    assert check(file).stdout.splitlines() == [
        "moths: a Sword of Terra fleet of 1 ship, 40 points",
        "  Moths: 40 points, 6 craft, Thrust 0, 0 weapons",
        "    ! It has no Thrust, and takes 0.",
        "    ! A wing has at most 5 craft, and it has 6.",
    ]


@pytest.mark.parametrize(
    ("version", "settings", "aft_fire"),
    [
        (1, None, "allowed"),
        (1, {"morale": True}, "allowed"),
        (1, {"aft_fire": "forbidden"}, "forbidden"),
        (1, {"aft_fire": "coasting"}, "coasting"),
        (2, None, "forbidden"),
    ],
)
def test_a_scenario_file_keeps_the_aft_fire_that_it_had(version, settings, aft_fire):
    _, shipyard, document, _ = built_in()["ft-skirmish"]
    written = json.loads(as_json(shipyard, [document])) | {"version": version}
    written.pop("settings", None)
    (first,) = read(written | ({"settings": settings} if settings else {})).documents
    (again,) = read(as_json(shipyard, [first])).documents
    assert stage(shipyard, again, "again").position.settings.aft_fire == aft_fire
