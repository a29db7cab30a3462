from random import Random

import pytest
from fastapi.testclient import TestClient

from app.games.scenarios import SCENARIOS
from app.rulesets.sword_of_terra.reference import REFERENCE
from tests.support.api_game import ApiGame
from tests.support.game_page import Controls, GamePage
from tests.support.thorough import seeds

HOSTILE = "<img src=x onerror=alert(1)>\"'{{7*7}}%s&amp;"


def new_game(client, scenario="terra-skirmish"):
    return GamePage(client, client.post("/games", data={"scenario": scenario}).url.path)


def test_a_browser_sees_only_its_own_games(app, client):
    mine = new_game(client)
    with TestClient(app) as stranger:
        theirs = new_game(stranger, "terra-boarding")
        assert stranger.get(mine.url).status_code == 404
        assert stranger.get(f"{mine.url}/log").status_code == 404
        assert stranger.get(f"{mine.url}/events").status_code == 404
        theirs.url, their_url = mine.url, theirs.url
        assert theirs.do("start").status_code == 404
    home = client.get("/").text
    assert (mine.url in home, their_url in home) == (True, False)


def test_the_identity_cookie_works_over_plain_http_and_is_hidden_from_scripts(client):
    cookie = client.get("/").headers["set-cookie"].lower()
    assert ("httponly" in cookie, "samesite=lax" in cookie, "secure" in cookie) == (
        True,
        True,
        False,
    )


def test_a_link_is_swapped_for_the_cookie_and_only_the_referees_has_controls(app, client):
    game = ApiGame(client)
    for role, controls in (("referee", True), ("spectator", False)):
        with TestClient(app) as browser:
            page = browser.get(game.made["links"][role])
            assert page.url.path == f"/games/{game.made['id']}"
            assert ('"command":' in page.text, game.tokens[role] in page.text) == (
                controls,
                False,
            )
            assert page.url.path in browser.get("/").text
            answer = GamePage(browser, page.url.path).do("note", text="Hi")
            assert answer.status_code == (200 if controls else 403)
    assert client.get("/join/guess").status_code == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://testserver:8080"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://testserver"}, 200),
    ],
)
def test_posts_from_other_sites_are_refused(client, headers, status):
    screen = new_game(client)
    client.headers.update(headers)
    assert screen.do("start").status_code == status
    assert client.post("/games", data={"scenario": "terra-skirmish"}).status_code == status
    assert ("Round 1" in client.get(screen.url).text) is (status == 200)


def test_a_double_tap_on_a_scenario_makes_one_game_and_never_reopens_a_played_one(client):
    client.get("/")

    def tap():
        return client.post("/games", data={"scenario": "terra-skirmish", "tap": "t"}).url.path

    first = tap()
    assert tap() == first
    GamePage(client, first).do("start")
    assert tap() != first


def test_a_tap_that_is_sent_twice_acts_once_and_another_still_acts(client):
    screen = new_game(client)
    for key in ("page:1", "page:1", "page:2"):
        screen.tap(key=key, command={"type": "add_unit", "seat": "union", "design": "frigate"})
    assert screen.start["version"] == 2


def test_a_game_set_up_in_a_browser_can_be_undone_back_into_set_up(client):
    screen = new_game(client)
    assert "Roll initiative" in screen.do("start").text
    assert "Start with real dice" in screen.do("undo").text


def test_html_in_any_name_stays_text_on_every_page(client):
    screen = new_game(client)
    screen.do("start")
    screen.arrange("rename", name=HOSTILE)
    texts = {"name": HOSTILE, "reason": HOSTILE}
    for kind, fields in (
        ("correct_side", {"side": "union"} | texts),
        (
            "correct_unit",
            {"unit": "u1", "tag": "<img>", "squadron": HOSTILE, "objectives": [HOSTILE]} | texts,
        ),
        ("correct_weapon", {"unit": "u1", "weapon": "w1"} | texts),
        ("correct_system", {"unit": "u1"} | texts),
        ("settings", {"settings": {"effect_8": HOSTILE}}),
        ("note", {"text": HOSTILE}),
        ("order_of_play", {"order": ["league"]}),
        ("done", {}),
    ):
        assert screen.do(kind, **fields).status_code == 200
    views = [
        "",
        "?sheet=u1",
        "?panel=setup",
        "?panel=tools",
        "?line=2",
        "/log",
        "?at=1.attack&unit=u1&target=u5",
    ]
    for html in [client.get("/").text, *(client.get(screen.url + view).text for view in views)]:
        assert "&lt;img src=x onerror=alert(1)&gt;" in html
        assert "onerror" not in Controls(html).tags
        assert "<img>" not in html


def test_the_rules_page_shows_every_rule_with_its_marks(client):
    page = client.get("/rules/sword-of-terra").text
    assert all(f'id="{rule}"' in page for rule in REFERENCE)
    assert all(f">{mark}<" in page for mark in ("published", "reading", "house"))
    assert client.get("/rules/chess").status_code == 404


@pytest.mark.parametrize(
    "query",
    [
        "line=²",
        "line=99999999999999999999",
        "sheet=x&rule=y",
        "at=1.move&unit=u1&leg=%00zz",
        "at=1.move&unit=u9999",
    ],
)
def test_picks_that_make_no_sense_are_ignored(client, query):
    screen = new_game(client)
    screen.do("start")
    screen.do("order_of_play", order=["league"])
    assert " moves</h1>" in client.get(f"{screen.url}?{query}").text


@pytest.mark.parametrize("seed", seeds(1, 6))
@pytest.mark.parametrize("game", ["terra", "ft"])
def test_pressing_anything_at_random_never_breaks_or_strands_the_page(client, game, seed):
    """Mostly the middle of the screen, so that the game gets somewhere."""
    random = Random(seed)
    screen = new_game(client, random.choice([f"{game}-skirmish", f"{game}-boarding"]))
    settings = {"table": ["tape", "plotted"][(seed + (game == "ft")) % 2]}
    if game == "terra":
        settings["boarding"] = ["ratio", "missions"][seed % 2]
        settings["turns"] = ["fleet", "unit"][seed % 3 == 2]
    screen.do("settings", settings=settings)
    for _ in range(120):
        assert "\x02" not in screen.html
        controls = screen.controls(whole=random.random() < 0.1)
        answer = screen.press(random.choice(controls), random.choice(["", "3", "-1", HOSTILE]))
        assert answer.status_code in (200, 409, 422), answer.text


def test_a_squadrons_orders_are_logged_by_its_first_ship(client):
    game = ApiGame(client, "ft-fleet-action")
    game.do("order", unit="u1", order="P1", squadron=True)
    assert (
        game.get("/log").json()["entries"][-1]["text"]
        == "Orders in for Argent (C1) and 4 other ships."
    )


def test_a_tap_with_half_of_a_character_is_refused(client):
    body = r'{"taps": [{"key": "k", "command": {"type": "note", "text": "\ud800"}}]}'
    headers = {"Content-Type": "application/json"}
    answer = client.post(f"{new_game(client).url}/taps", content=body, headers=headers)
    assert (answer.status_code, "half of a character" in answer.text) == (422, True)


@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-skirmish"])
def test_set_up_offers_every_setting_of_the_rules(client, scenario):
    game = new_game(client, scenario)
    assert game.do("settings", settings={"table": "plotted"}).status_code == 200
    page, (ruleset, _) = game.html, SCENARIOS[scenario]
    assert [each.label for each in ruleset.settings.values() if each.label not in page] == []
