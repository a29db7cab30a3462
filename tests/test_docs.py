"""The manual names everything that a user or a program can reach, and its example runs."""

import re
from pathlib import Path

from fastapi.testclient import TestClient

from app.games.scenarios import SCENARIOS, options_of
from app.settings import Settings
from app.web.application import create_app

ROOT = Path(__file__).parent.parent
PAGES = sorted((ROOT / "docs").rglob("*.md"))


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def whole_manual():
    return "".join(each.read_text("utf-8") for each in PAGES)


def missing(names, text):
    return [name for name in names if f"{name}`" not in text]


def test_every_route_and_command_is_in_the_manual(store):
    commands = [name for ruleset, _ in SCENARIOS.values() for name in ruleset.commands]
    assert missing(commands, page("commands.md")) == []
    routes = create_app(store, Settings(host="127.0.0.1")).openapi()["paths"]
    assert missing(routes, whole_manual()) == []


def test_every_scenario_and_setting_is_in_the_manual():
    settings = [name for ruleset, _ in SCENARIOS.values() for name in options_of(ruleset)]
    assert missing([*SCENARIOS, *settings], page("options.md")) == []


def test_the_referee_is_told_of_every_scenario_and_its_size():
    for ruleset, scenario in SCENARIOS.values():
        rows = page(f"referee/{ruleset.id}.md").replace("'", "’").splitlines()
        (row,) = (each for each in rows if each.startswith(f"| {scenario.name} |"))
        units, seats = len(scenario.position.units), len(scenario.position.seats)
        assert row.endswith(f"| {units} | {seats} | {scenario.last_round} |")


def test_every_picture_is_shown_and_small():
    for picture in (ROOT / "docs" / "pictures").iterdir():
        assert f"pictures/{picture.name})" in whole_manual()
        assert picture.stat().st_size < 100_000


def test_every_variable_is_in_the_running_page():
    variables = [f"STARBOARD_{name.upper()}" for name in Settings.model_fields]
    assert missing(variables, page("running.md")) == []


def test_the_api_example_plays_a_game(store):
    (example,) = re.findall(r"```python\n(.*?)```", page("api.md"), re.DOTALL)
    with TestClient(create_app(store, Settings(host="127.0.0.1"))) as client:
        exec(example, names := {"client": client})
    assert names["view"]["finished"]


def anchors(file):
    headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_or_a_heading():
    for source in [ROOT / "README.md", ROOT / "CHANGELOG.md", *PAGES]:
        for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", source.read_text("utf-8")):
            target = source.parent / name if name else source
            assert target.exists(), f"{source.name}: {name}"
            assert not anchor or anchor in anchors(target), f"{source.name}: {name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = [each.relative_to(ROOT).as_posix() for each in PAGES]
    assert [name for name in pages if name not in readme] == []


def test_the_referees_index_lists_every_page_beside_it():
    index = page("referee/README.md")
    pages = [each.name for each in PAGES if each.parent.name == "referee"]
    assert [name for name in pages if f"({name})" not in index] == ["README.md"]


def test_the_architecture_names_every_template_that_a_rule_set_must_bring():
    shared = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "app" / "web").glob("*.py")]
    source = "".join(each.read_text("utf-8") for each in shared)
    wanted = re.findall(r'(?:folder ~ "|folder}|shipyard/%s)/(\w+)\.html', source)
    assert "design" in wanted
    assert missing(wanted, page("architecture.md")) == []
