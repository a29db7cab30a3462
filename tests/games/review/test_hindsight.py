"""Each looks back at what they could see, until the referee opens the game to all."""

import re

import pytest

from app.rulesets.full_thrust.shipyard.catalogue import DESIGNS
from tests.games.review.club import words_of

FILES = ("/log.md", "/log.csv", "/report.html")
SECRETS = ("Nemesis", "Bluffing", "Sly", "Grazed")


def everything_read_by(evening, who):
    moments = range(evening.game.version + 1)
    pages = [evening.page("/replay", who, at=version, sheet="u6") for version in moments]
    pages += [evening.page(path, who) for path in ("/log?undone=true", "/report")]
    pages += [evening.api(path, who).text for path in (*FILES, "/log")]
    return "".join(pages + [evening.api("", who, at=version).text for version in moments])


@pytest.fixture
def evening(club):
    """Shrike's order is never carried out, so no line of the log tells of it."""
    evening = club.begin("ft-boarding", sheets="closed")
    evening.do("order", unit="u6", order="P2+1")
    evening.do("add_unit", seat="reavers", design=min(DESIGNS), name="Nemesis", hidden=True)
    evening.do("note", text="Bluffing", private=True).post("/log?line=3_0", text="Sly")
    evening.do("correct_unit", unit="u6", hull_left=11, reason="Grazed")
    return evening.do("end_game", winners=["patrol"])


def secrets_in(text):
    order = ["the order"] * bool(re.search(r'(order: |"helm":")P2', text))
    return [*order, *(secret for secret in SECRETS if secret in text)]


def test_each_viewer_looks_back_at_their_own_secrets_only(evening):
    found = {who: secrets_in(everything_read_by(evening, who)) for who in evening.links}
    assert found == {
        "referee": list(SECRETS),
        "reavers": ["the order", "Nemesis", "Grazed"],
        "patrol": [],
        "spectator": [],
    }
    assert all(evening.said("patrol", q=secret) == [] for secret in SECRETS)
    assert evening.browser("patrol").get(f"{evening.url}/log?line=3_0").status_code == 404
    assert "Ships left after each turn" in words_of(evening.page("/report", "patrol"))


def test_opening_a_finished_game_shows_everything_until_it_goes_on(club, evening):
    live = evening.api().json()
    evening.post("/opened", opened=True)
    for who in ("spectator", "referee"):
        assert secrets_in(everything_read_by(evening, who)) == ["the order", *SECRETS]
    assert evening.api().json() == live
    assert evening.api("/archive", "spectator").status_code == 403
    assert evening.post("/rematch", "spectator").status_code == 403
    branch = club.made_by(evening.post("/branch", at=evening.game.version))
    assert secrets_in(branch.api("/log.md", "spectator").text) == []
    evening.do("undo")
    assert evening.api("/opened", json={"opened": True}).status_code == 409
    evening.do("redo")
    assert secrets_in(everything_read_by(evening, "spectator")) == []


@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
def test_an_outsiders_files_hold_the_lines_of_their_own_log_and_no_more(club, scenario):
    evening = club.begin(scenario, sheets="closed").play_out()
    ours = {each["text"] for each in evening.entries("patrol")}
    theirs = {each["text"] for each in evening.entries()} - ours
    markdown, table, report = (evening.api(path, "patrol").text for path in FILES)
    assert theirs
    assert all(text in table and text in markdown for text in ours)
    assert not any(f",{text}," in table or f'"{text}"' in table for text in theirs)
    assert not any(f"- {text}\n" in markdown for text in theirs)
    assert not any(re.sub(r" \(\w+\)", "", text) in words_of(report) for text in theirs)
