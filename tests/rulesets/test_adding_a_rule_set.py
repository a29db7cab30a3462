"""The manual's steps for a new rule set, followed on a copy of the source."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.platform != "linux", reason="The manual's script needs GNU sed.")
def test_the_manuals_steps_make_a_third_game(tmp_path):
    section = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Adding a rule set")[1]
    litter = shutil.ignore_patterns("__pycache__", "recorded")
    for folder in ("app", "migrations", "static", "templates", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=litter)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    script = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]
    subprocess.run(["bash", "-ec", script], cwd=tmp_path, check=True)
    for name, imported, listed, added in (
        ("rulesets", "app.rulesets.void_war import VOID_WAR", "FULL_THRUST))", "VOID_WAR, "),
        (
            "fleets/drafts",
            "app.fleets.drafts import void_war",
            '"full-thrust":',
            '"void-war": void_war.DesignDraft, ',
        ),
    ):
        path = tmp_path / "app" / name / "__init__.py"
        text = path.read_text("utf-8").replace(listed, added + listed)
        path.write_text(f"from {imported}\n{text}", "utf-8")

    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/rulesets/with_a_third_game.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "2 passed" in run.stdout
