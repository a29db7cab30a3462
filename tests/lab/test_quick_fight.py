import html
import re
from random import Random

import pytest

from app.engine.core.position import REFEREE
from app.games.store import GameStore
from app.games.views import see_with_offers
from app.lab.quick_fight import QuickFight, scenario
from app.settings import Settings
from tests.lab.reading import Page, words


def begin(client, rules, attackers, defenders, **more):
    form = {"rules": rules, "attackers": attackers, "defenders": defenders, **more}
    return Page(client, client.post("/fight", data=form).url.path)


def test_ohlsons_own_example_with_real_dice_undo_and_a_log(client, database):
    page = begin(client, "ohlson", 4, 2, systems=2)
    page.do("fight", unit="u1")
    assert "for 2 of its 4" in page.answer([2, 5], [1, 4, 3, 6], [4])
    over = page.answer({"s1", "s2"})
    assert "The ship is taken, by 3 marines." in over
    assert "Given up: System 1 and System 2" in over
    assert "for 2 of its 4" in page.do("undo")
    assert "Given up: no system" in page.answer(set())
    assert "3 left, having lost 1 marine" in words(client.get(f"{page.url}/log"))
    assert GameStore(database).open(page.url.rpartition("/")[2]).state.result.winners == (
        "boarders",
    )


def test_a_fight_goes_straight_on_to_its_next_round_and_may_leave_nobody(client):
    page = begin(client, "ohlson", 2, 2, core_systems="false")
    page.do("fight", unit="u1")
    assert "1 defender against 1 boarder" in page.answer([4, 1], [5, 2])
    page.do("fight", unit="u1")
    assert "Both sides are lost" in page.answer([4], [4])


def test_the_ratio_table_pins_an_effect_for_the_paper_sheet_and_the_survivors_try_again(client):
    page = begin(client, "ratio", 10, 5, hull_points=6, threshold=1, hull_lost=1)
    assert "Board with 10" in page.read()
    page.do("board", unit="u1", target="u2", marines=10, range=1)
    over = page.answer([6], [6])
    assert "That leaves 8 boarders and 1 defender." in over
    assert "4 of 6 Hull Points left Thrust −1" in over
    assert "Board with 8" in page.do("reopen")
    page.do("board", unit="u1", target="u2", marines=8, range=1)
    assert "7 marines aboard, as a prize crew" in page.answer([3])


def test_a_mission_goes_by_the_numbers_on_the_form(client):
    page = begin(client, "missions", 6, 4, capture_difficulty=5)
    page.do("board", unit="u1", target="u2", marines=6, range=1, mission="capture")
    assert "The ship is taken." in page.answer([3])


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ({"attackers": "61"}, "Attackers must be 60 or less, not 61."),
        ({"defenders": "<b>"}, "Defenders must be a whole number, not “<b>”."),
        ({"defenders": "0"}, "With no defenders there is no fight"),
        ({"attacking_crew": "8"}, "Of 7 attackers, 8 cannot be crew."),
        ({"defending_marines": "4"}, "Of 3 defenders, 4 cannot be marines."),
        ({"rules": "ratio", "hull_lost": "8"}, "lost 8 of its 8 Hull Points is destroyed"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(client, wrong, why):
    form = {"rules": "ohlson", "attackers": "7", "defenders": "3", "systems": "11"} | wrong
    answer = client.post("/fight", data=form)
    assert why in words(answer, 422)
    assert 'name="systems" value="11"' in answer.text


def test_one_tap_makes_one_game_but_other_numbers_make_another(client):
    first, again, other = (begin(client, "ohlson", 4, 3, systems=n, tap="t") for n in (1, 1, 2))
    assert first.url == again.url != other.url


def test_a_servers_passcode_guards_quick_fights_too(app, client):
    app.state.settings = Settings(host="127.0.0.1", passcode="aye")
    assert begin(client, "ratio", 4, 3, passcode="nay").url == "/fight"
    assert begin(client, "ratio", 4, 3, passcode="aye").url.startswith("/games/")


@pytest.mark.parametrize("rules", ["ratio", "missions", "ohlson"])
def test_any_choice_of_offers_ends_a_quick_fight_and_undo_brings_back_its_start(store, rules):
    random = Random(rules)
    for tap in "abcd":
        numbers = {name: random.randint(1, 9) for name in ("attackers", "defenders", "systems")}
        asked = QuickFight(rules=rules, **numbers, dice="app", morale=tap == "a", hull_lost=7)
        game = store.open(store.begin(*scenario(asked), "referee", tap))
        start, link, taps = game.state, store.access.room(game.id).link_for(REFEREE), 0
        while not game.state.result:
            taps += 1
            assert taps < 100
            offer = random.choice(see_with_offers(game, REFEREE).offers)
            game = store.command(link, f"do{taps}", offer.command)
        for n in range(taps):
            game = store.command(link, f"undo{n}", {"type": "undo"})
        assert game.state == start


def test_the_labs_link_keeps_a_ship_past_its_threshold(client):
    link = re.search(r'href="(/fight[^"]*)"', client.get("/odds?damaged=true").text)[1]
    form = client.get(html.unescape(link)).text
    numbers = {
        n: re.search(rf'name="{n}"[^>]*value="(\d+)"', form)[1] for n in ("threshold", "hull_lost")
    }
    assert numbers == {"threshold": "3", "hull_lost": "4"}


def test_boarding_again_lists_only_its_own_effects(client):
    page = begin(client, "ratio", 10, 5, hull_points=6, threshold=1, hull_lost=1)
    page.do("board", unit="u1", target="u2", marines=10, range=1)
    assert "Hull Points left Thrust −1" in page.answer([6], [6])
    page.do("reopen")
    page.do("board", unit="u1", target="u2", marines=8, range=1)
    assert "Hull Points left Thrust −1" not in page.answer([3])
