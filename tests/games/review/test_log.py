"""Reading, sifting and annotating the log."""

import html
import re

import pytest

from app.games.review import log_search
from tests.games.review.club import words_of

MOVE = "Lapwing U3 stays put."


@pytest.fixture
def evening(club):
    """Version 1 is the initiative, 2 a move that is undone, and 4 to 8 the rest."""
    evening = club.begin(dice="real").do("order_of_play", order=["league"])
    evening.do("move", unit="u1").do("undo").do("move", unit="u3")
    evening.do("correct_unit", unit="u5", name="Étoile", reason="Misread")
    return evening.do("note", text="Tea.").do("roll", count=2, sides=6).do("done")


def test_the_log_is_sifted_by_ship_side_kind_round_and_words(evening):
    everything = evening.said()
    assert evening.said(ship="u3") == [MOVE]
    assert evening.said(side="union", kind="Movement") == [MOVE, "All sides: 7 units moved."]
    assert evening.said(side="league", kind="Movement") == ["All sides: 7 units moved."]
    (correction,) = evening.said(kind="Corrections")
    assert correction.endswith(" correction")
    assert evening.said(q=" ETOILE  misread") == [correction]
    assert evening.said(kind="Notes") == ["Note: Tea."]
    assert (evening.said(round=" 1 "), evening.said(round="")) == (everything, everything)
    assert evening.said(round=2) == evening.said(q="%") == []
    assert "No line matches" in evening.page("/log", q="nothing like it")


def test_undone_actions_are_shown_only_when_asked_for_or_linked_to(evening):
    undone = [line for line in evening.said(undone=True) if line not in evening.said()]
    assert [line.split()[-1] for line in undone] == ["undone", "put."]
    assert undone[1].startswith("Undone:")
    assert undone[0] in evening.said(line="2_0")


def test_a_line_opens_to_its_dice_modifiers_and_rule(club):
    evening = club.begin(dice="real").do("correct_side", side="union", command_rating=2)
    evening.do("initiative").answer([7], [3])
    opened = words_of(evening.page("/log", line="4_0").partition('id="picked" open')[2])
    assert re.search(r"7 .*total 9 Command Rating \+2 · table dice", opened)
    assert evening.game.ruleset.reference["terra.initiative"].passages[0].text in opened


def test_pages_are_of_one_size_and_miss_no_line_in_either_direction(club, monkeypatch):
    evening = club.begin("ft-boarding").play(45)
    monkeypatch.setattr(log_search, "LINES_PER_PAGE", 1000)
    everything = evening.said()
    monkeypatch.setattr(log_search, "LINES_PER_PAGE", 25)

    def follow(path, label):
        while path:
            yield evening.said(path=path)
            link = re.search(rf'href="([^"]*)">. {label}', evening.page(path))
            path = link and "/log" + html.unescape(link[1])

    forward, back = list(follow("/log", "Later")), list(follow("/log?before_line=999_0", "Earlier"))
    assert len(forward[0]) == len(back[0]) == 25 < len(everything) / 2
    assert [line for page in forward for line in page] == everything
    assert [line for page in reversed(back) for line in page] == everything


def test_an_annotation_outlasts_undo_and_travels_with_the_game(club, evening):
    version = evening.game.version
    for _ in range(2):
        assert evening.post("/log?line=4_0", "union", text="  Too   far? ").status_code == 200
    assert evening.game.version == version
    annotated = [f"{MOVE} Union: Too far?"]
    assert evening.said("spectator", kind="Annotated") == evening.said(q="too far") == annotated
    for way in ["undo"] * 5 + ["redo"] * 5:
        evening.do(way)
    copy = club.made_by(club.offer(evening.api("/archive").content))
    branch = club.made_by(evening.post("/branch", at=4))
    assert [each.said(kind="Annotated") for each in (evening, copy, branch)] == [annotated] * 3
    assert all("Union: Too far?" in evening.api(f).text for f in ("/log.md", "/log.csv"))


def test_only_its_author_or_the_referee_removes_an_annotation(evening):
    evening.post("/log?line=4_0", "union", text="One")
    evening.post("/log?line=4_0", "union", text="Two")
    one, two = re.findall(r'name="remove" value="(\d+)"', evening.page("/log?line=4_0"))
    assert evening.post("/log?line=4_0", "league", remove=one).status_code == 403
    evening.post("/log?line=4_0", "union", remove=one)
    assert evening.said(kind="Annotated") == [f"{MOVE} Union: Two"]
    evening.post("/log?line=4_0", remove=two)
    assert evening.said(kind="Annotated") == []


def test_a_refused_annotation_keeps_what_was_typed(evening):
    answer = evening.post("/log?line=4_0", text="word " * 300)
    assert (answer.status_code, "word " * 300 in answer.text) == (422, True)
    assert "The most is 1,000" in answer.text
    assert evening.post("/log?line=99_0", text="Hm.").status_code == 409
    assert evening.browser().get(f"{evening.url}/log?line=99_0").status_code == 404


def test_a_sides_lines_include_its_seats_its_squadrons_and_everyones(club):
    evening = club.begin().do("order_of_play", order=["union", "league"])
    evening.do("correct_unit", unit="u1", squadron="Van")
    evening.do("done", squadron="Van", overrule=True).do("done", seat="union", overrule=True)
    van, seat, everyone = evening.do("done").said(side="union", kind="Movement")
    assert (van, seat[:6], everyone[:10]) == ("Van: 1 unit moved.", "Union:", "All sides:")
    assert evening.said(side="league", kind="Movement") == [everyone]


def test_orders_for_everyone_are_found_under_each_side(club):
    evening = club.begin("ft-skirmish").do("done")
    for side in evening.game.state.sides:
        assert [line[:9] for line in evening.said(side=side, q="orders")] == ["Orders in"]


def test_a_ships_lines_include_its_salvos_strike(club):
    evening = club.begin().do("order_of_play", order=["union", "league"]).do("done")
    rack = {"name": "Rack", "missiles": 3, "speed": 12, "salvos": 1}
    evening.do("correct_weapon", unit="u1", **rack)
    weapon = list(evening.game.state.units["u1"].weapons)[-1]
    evening.do("launch", unit="u1", target="u5", weapon=weapon, arc="fore", overrule=True)
    evening.do("done").do("order_of_play", order=["union", "league"]).do("done")
    evening.answer("aft").do("done")
    (strike,) = evening.said(q="strikes 3 missiles")
    assert strike in evening.said(ship="u1")
    assert strike in evening.said("league", ship="u1")
    assert strike not in evening.said(ship="u2")


@pytest.mark.parametrize("scenario", ["terra-skirmish", "ft-skirmish"])
def test_what_the_referee_says_in_set_up_reaches_everyone(club, scenario):
    evening = club.made_by(club.client.post("/games", data={"scenario": scenario}))
    assert evening.game.state.step == "setup"
    evening.do("note", text="Bring tea.").do("note", text="Ambush.", private=True)
    evening.do("roll", count=2, sides=6)
    for who in (*evening.game.state.seats, "spectator"):
        assert [line["kind"] for line in evening.entries(who)] == ["note", "roll"]
        assert "Bring tea." in evening.page("", who)
    report = evening.do("start").do("end_game").page("/report")
    assert [each in report for each in ("Bring tea.", "rolls 2d6", "Ambush")] == [True, True, False]
