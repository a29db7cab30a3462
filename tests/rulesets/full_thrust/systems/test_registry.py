"""What every record must have, and that a new one needs nothing else."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.full_thrust.craft.role import CraftRole
from app.rulesets.full_thrust.ordnance.record import Ordnance
from app.rulesets.full_thrust.systems.records import Size, SystemKind
from app.rulesets.full_thrust.systems.registry import ORDNANCE, ROLES, SYSTEMS

HERE = Path(__file__).parent
ROOT = HERE.parents[3]
RULES = Path("app/rulesets/full_thrust")
RECORDS = [*SYSTEMS.values(), *ROLES.values(), *ORDNANCE.values()]
TESTS = "".join(
    path.read_text("utf-8") for path in HERE.parent.rglob("*.py") if path.parent != HERE
)


def lacks(record):
    has = {
        "a rule": record.rule in FULL_THRUST.reference,
        # Ordnance is fitted as a rack or a magazine, so no test has a use for its id.
        "a test": f'rule("{record.rule}"' in TESTS
        and (isinstance(record, Ordnance) or f'"{record.id}"' in TESTS),
    }
    if isinstance(record, SystemKind):
        unpriced = record.core or record.manual or "weapon" in record.options
        has["a symbol"] = record.symbol or (record.number and record.number.in_play)
        has["a price"] = unpriced or record.weigh(Size(ship_mass=100, rating=1, loads=1, carried=1))
        has["a place in the shipyard"] = record.core or record.stock
    elif isinstance(record, CraftRole):
        has["a price"] = record.points
    return [what for what, present in has.items() if not present]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.name)
def test_a_registered_kind_has_a_rule_a_symbol_a_price_and_a_test(record):
    assert lacks(record) == []


@pytest.mark.parametrize(
    ("change", "lacking"),
    [
        ({"rule": "ft.unwritten"}, ["a rule", "a test"]),
        ({"id": "untried"}, ["a test"]),
        ({"symbol": ""}, ["a symbol"]),
        ({"mass": 0}, ["a price"]),
    ],
)
def test_what_a_record_lacks_is_noticed(change, lacking):
    assert lacks(replace(SYSTEMS["torpedo"], **change)) == lacking


def test_each_file_with_a_record_is_registered_under_an_id_of_its_own():
    sources = (path.read_text("utf-8") for path in (ROOT / RULES).rglob("*.py"))
    assert sum("\nRECORD = " in source for source in sources) == len(RECORDS)


def test_each_of_an_assignments_numbers_counts_one_kind():
    pooled = [each for each in SYSTEMS.values() if each.defence and each.defence.pool]
    assert sorted((each.defence.pool, each.id) for each in pooled) == [
        ("beams", "beam"),
        ("pds", "pds"),
    ]


def append(path, text):
    path.write_text(f"{path.read_text('utf-8')}\n\n{text}", "utf-8")


def test_the_manuals_lance_needs_only_its_four_steps(tmp_path):
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    section = manual.split("## Adding a weapon")[1].split("\n## ")[0]
    record, rule, test = map(dedent, re.findall(r"```\w+\n(.*?) *```", section, re.DOTALL))
    line = re.search(r"Add `(.*?)` to the list", section)[1]
    litter = shutil.ignore_patterns("__pycache__", "recorded")
    for folder in ("app", "migrations", "static", "templates", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=litter)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    rules, tests = tmp_path / RULES, tmp_path / HERE.parent.relative_to(ROOT)
    (rules / "systems/weapons/lance.py").write_text(record, "utf-8")
    registry, beam = rules / "systems/registry.py", '"systems.weapons.beam",'
    registry.write_text(registry.read_text("utf-8").replace(beam, beam + line), "utf-8")
    append(rules / "data/reference.toml", rule)
    append(tests / "combat/test_fire.py", test)

    files = ["combat/test_fire.py", "systems/with_a_lance.py", "systems/test_registry.py"]
    files.append("../test_weapon_odds.py")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-k", "lance and not four_steps"]
        + [str((tests / name).resolve()) for name in files],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "7 passed" in run.stdout
