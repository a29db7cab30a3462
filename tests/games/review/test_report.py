"""The report, against counts made from the words and dice of the API's log."""

import re
from collections import Counter
from itertools import product

import pytest

from app.games.review.luck import Luck, chance_of_at_most
from app.web.review.report_charts import ticks
from tests.games.review.club import words_of

TAG = r".*? \((\w+)\)"
NUMBER = r"(\d+|none)"
SENTENCES = {
    "sword-of-terra": [
        ("Hits", rf"{TAG} hits .*: (\d+) hits?"),
        ("Damage taken", rf"{TAG} loses (\d+) (?:Hull Point|craft)"),
        ("Marines lost", rf"{TAG} boards .*boarders lose {NUMBER}"),
        ("Marines lost", rf".* boards {TAG}, .*the defenders {NUMBER}"),
    ],
    "full-thrust": [
        ("Damage dealt", rf"{TAG} (?:fires|attacks) .*: (\d+) damage"),
        ("Damage taken", rf"{TAG} loses (\d+) armour"),
        ("Damage taken", rf"{TAG} loses (?:\d+ armour and )?(\d+) hull"),
        ("Shot down", rf"Point defence of {TAG} against .*: (\d+) kills?;"),
    ],
}


def tables(page, kind):
    """Each row, as the words of its heading and its figures by their labels."""
    for table in re.findall(rf'<table class="{kind}.*?</table>', page, re.DOTALL):
        rows = re.findall(r'<th scope="row".*?>(.*?)</th>(.*?)</tr>', table, re.DOTALL)
        figures = (re.findall(r'data-label="([^"]*)">([\d.]+)', cells) for _, cells in rows)
        yield [(words_of(row[0]), dict(each)) for row, each in zip(rows, figures, strict=True)]


def count_from_words(ruleset, texts):
    counted, launchers = Counter(), {}
    for text in texts:
        if launch := re.match(rf"{TAG} launches {TAG}", text):
            launchers[launch[2]] = launch[1]
        if shot := re.match(rf"{TAG} .*: (\d+) missiles? down", text):
            counted[shot[1], "Hits"] += int(shot[2])
        if strike := re.match(rf"The {TAG} strikes .*: (\d+) damage", text):
            counted[launchers[strike[1]], "Damage dealt"] += int(strike[2])
        for column, pattern in SENTENCES[ruleset]:
            if found := re.match(pattern, text):
                counted[found[1], column] += int(found[2].replace("none", "0"))
    return +counted


@pytest.mark.parametrize(
    "scenario", ["terra-boarding", "terra-skirmish", "ft-boarding", "ft-skirmish"]
)
def test_the_totals_equal_a_count_made_from_the_log(club, scenario):
    evening = club.begin(scenario, dice="real").play(45)
    for _ in range(12):
        evening.do("undo")
    evening.play_out(3)
    page, state = evening.page("/report"), evening.api().json()["state"]
    log = [each for each in evening.entries() if not each["undone"] and each["kind"] != "undo"]
    texts, ruleset = [each["text"] for each in log], evening.game.ruleset.id

    reported, totals = Counter(), Counter()
    for *rows, (_, total) in tables(page, "records"):
        summed = Counter()
        for name, figures in rows:
            (tag,) = (
                u["tag"] for u in state["units"] if name.startswith(f"{u['name']} {u['tag']}")
            )
            summed.update({column: int(figure) for column, figure in figures.items()})
            reported.update({(tag, column): int(figure) for column, figure in figures.items()})
        assert summed == {column: int(figure) for column, figure in total.items()}
        totals += summed
    columns = {column for column, _ in SENTENCES[ruleset]}
    counted = count_from_words(ruleset, texts)
    assert {key: n for key, n in reported.items() if key[1] in columns} == counted != {}
    assert totals["Kills"] == sum(
        each["kind"] == "destroyed" and "is destroyed" in each["text"] for each in log
    )
    if ruleset == "sword-of-terra":
        assert totals["Damage dealt"] == totals["Damage taken"]
        assert totals["Prizes"] == sum("is taken, with a prize crew" in text for text in texts)

    names = {side["id"]: side["name"] for side in state["sides"]}
    whose, faces = {seat["id"]: names[seat["side"]] for seat in state["seats"]}, {}
    for rolled in (rolled for each in log for rolled in each["rolls"]):
        for die in rolled["dice"] + rolled["again"]:
            source = f"{'typed' if die['typed'] else 'app'} dice, d{rolled['roll']['sides']}"
            faces.setdefault(f"{whose[rolled['roll']['seat']]} {source}", []).append(die["face"])
    (luck,) = tables(page, "luck")
    assert {name: (each["Dice"], each["Average"]) for name, each in luck} == {
        name: (str(len(each)), f"{sum(each) / len(each):.2f}") for name, each in faces.items()
    }
    assert {"typed", "app"} == {name.split()[-3] for name in faces}

    for side, name in names.items():
        ships = [u for u in state["units"] if u["side"] == side and u["kind"] != "group"]
        left = sum(
            u["hull_left"] for u in ships if u["fate"] != "surrendered" and not u.get("hulk")
        )
        assert re.search(rf"{name} \d+ → {left}(?!\d)", words_of(page))


def test_a_boarding_action_is_told_and_its_prize_has_a_record_with_each_side(club):
    evening = club.begin("terra-boarding", dice="real", boarding="ratio")
    evening.do("order_of_play", order=["patrol"]).do("done")
    # 12 against 4 is 3:1, so a 6 makes 7: a Major Victory, which costs a tenth of the party.
    evening.do("correct_unit", unit="u4", marines=4).do(
        "board", unit="u5", target="u4", marines=12, range=1
    )
    evening.answer([6]).do("done").do("end_game", winners=["corsairs"])
    report = words_of(evening.page("/report"))
    story = "Red Tithe boards Halcyon, 12 against 4: Major Victory. "
    story += "The boarders lose 1, the defenders 4."
    assert f"Round 1 · Taken {story} Halcyon is taken, with a prize crew of 11." in report
    assert f"The fight for Halcyon taken Replay Round 1 {story} 6" in report
    assert all(said in report for said in ("Lost Halcyon", "Prizes Halcyon", "taken by Corsairs"))


def test_a_track_follows_each_corner_of_a_move_and_a_tape_game_has_none(club):
    evening = club.begin(table="plotted").do("order_of_play", order=["league"])
    evening.do("place", unit="u3", x=20, y=10, heading=0)
    evening.do("move", unit="u3", legs="3 S90 2", overrule=True)
    page = evening.page("/report")
    assert re.search(
        r'<polyline class="series" points="[^"]* 20.00 -10.00 20.00 -13.00 22.00 -13.00"', page
    )
    assert "Tracks" not in club.begin().play(12).page("/report")


def test_the_file_needs_nothing_else_and_the_page_keeps_to_the_policy(club):
    evening = club.begin("ft-boarding").play(60)
    evening.do("note", text="Tea was taken.").do("note", text="Reavers are bluffing.", private=True)
    answer, page = evening.api("/report.html"), evening.page("/report")
    assert answer.headers["content-disposition"].endswith('"the-bullion-run-report.html"')
    assert not re.search(r"\b(href|src|action)=|url\(|@import|<script", answer.text)
    assert ("@media print" in answer.text, evening.id in answer.text) == (True, False)
    assert not re.search(r"<style|style=|<script", page)
    assert ("Tea was taken." in answer.text, "bluffing" in answer.text) == (True, False)


def test_a_game_in_set_up_has_every_page(club):
    for scenario in ("terra-skirmish", "ft-skirmish"):
        evening = club.made_by(club.client.post("/games", data={"scenario": scenario}))
        for who, path in product(("referee", "spectator"), ("/log", "/replay", "/export")):
            evening.page(path, who)
        assert "Not yet begun" in evening.page("/report", "spectator")


def test_the_chance_of_a_total_is_that_of_counting_every_throw():
    for count, sides in ((1, 6), (4, 6), (3, 10)):
        totals = [sum(throw) for throw in product(range(1, sides + 1), repeat=count)]
        for total in set(totals):
            counted = sum(each <= total for each in totals) / len(totals)
            assert chance_of_at_most(total, count, sides) == pytest.approx(counted)


def test_the_curve_for_many_dice_is_within_a_hundredth_of_the_exact_chance():
    ways = Counter({0: 1})
    for _ in range(31):
        ways = sum(
            (Counter({t + face: n for t, n in ways.items()}) for face in range(1, 7)), Counter()
        )
    for total in ways:
        exact = sum(n for t, n in ways.items() if t <= total) / 6**31
        assert chance_of_at_most(total, 31, 6) == pytest.approx(exact, abs=0.01)


def test_dice_are_judged_only_when_there_are_enough_of_them():
    def verdict(*faces):
        return Luck("a", True, 6, Counter(faces)).verdict

    assert verdict(6, 6, 6) == "too few to judge"
    assert verdict(*[1, 2, 3, 4, 5, 6] * 2) == "about as fair dice fall"
    assert verdict(*[6] * 10).startswith("hot")
    assert verdict(*[1, 2, 3] * 4).startswith("cold")


def test_a_charts_scale_has_round_numbers():
    assert [list(ticks(n)) for n in (0, 4, 58)] == [[0, 1], [0, 1, 2, 3, 4], [0, 20, 40, 60]]
