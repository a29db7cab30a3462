"""The keys that give a result: what each sends, and who is shown them."""

import pytest
from fastapi.testclient import TestClient

from tests.games.review.test_report import tables
from tests.lab.reading import seated, stored
from tests.rulesets.full_thrust.combat.test_own_weapons import own
from tests.rulesets.full_thrust.story import beam, duel, shelled, ship
from tests.support.api_game import ApiGame
from tests.support.game_page import GamePage

ARGENT = "u1"
EVERYONE = {"type": "done"}


def page_of(app, game, who="referee", **choices):
    client = TestClient(app)
    client.get(f"/join/{game.tokens[who]}", follow_redirects=False)
    page, view = GamePage(client, f"/games/{game.made['id']}"), game.view()
    page.choices = {"at": f"{view['round']}.{view['state']['step']}", **choices}
    return page


def key(page, action):
    return next((c for c in page.controls() if c.meaning.get("action") == action), None)


def named(game, name):
    return next(each for each in game.view()["state"]["units"] if each["name"] == name)


def log(game):
    return " ".join(entry["text"] for entry in game.get("/log").json()["entries"])


def dealt_by(game, name):
    rows = (row for table in tables(game.get("/report.html").text, "records") for row in table)
    return next(int(figures["Damage dealt"]) for words, figures in rows if words.startswith(name))


def at_fire(client, scenario="ft-boarding", first="patrol", **options):
    game = ApiGame(client, scenario, **{"dice": "real", **options})
    if scenario.startswith("ft"):
        game.do("done")
    view = game.do("order_of_play", order=[first])
    while view["phase"] not in ("fire", "attack"):
        view = game.do("done")
    return game


def aimed(app, game, unit, target, who="referee", **choices):
    ids = {"unit": named(game, unit)["id"], "target": named(game, target)["id"]}
    return page_of(app, game, who, **ids, **choices)


def thrust(client, **options):
    return at_fire(client, first="patrol", **options)


def test_a_result_can_be_voided_and_undone(app, client):
    game = thrust(client)
    page = aimed(app, game, "Argent", "Gallows", **{"result-through": "2"})
    assert "less than the 2 that goes past armour" in page.press(key(page, "result:1")).text
    page.press(key(page, "result:5"))
    gallows = named(game, "Gallows")
    assert (gallows["armour_left"], gallows["hull_left"]) == (1, 22)
    assert named(game, "Argent")["activity"] == "done"
    fired = next(e for e in game.get("/log").json()["entries"] if e["kind"] == "fire")
    game.do("void", entry=fired["entry"])
    assert (named(game, "Gallows")["hull_left"], named(game, "Argent")["activity"]) == (
        24,
        "waiting",
    )
    game.do("undo")
    assert named(game, "Gallows")["hull_left"] == 22
    game.do("undo")
    assert named(game, "Gallows")["hull_left"] == 24


def test_larger_numbers_are_a_page_further_on(app, client):
    game = thrust(client)
    page = aimed(app, game, "Argent", "Gallows")
    page.press(next(c for c in page.controls() if c.meaning.get("set") == {"result-from": 20}))
    page.press(key(page, "result:28"))
    assert named(game, "Gallows")["hull_left"] == 0


def test_a_choice_that_makes_no_sense_is_taken_as_not_made(app, client):
    game = thrust(client)
    page = aimed(app, game, "Argent", "Gallows", **{"result-from": "²", "result-through": "1000"})
    page.press(key(page, "result:3"))
    assert named(game, "Gallows")["armour_left"] == 1


def test_the_first_handful_is_given_on_the_aiming_panel(app, client):
    """At 24 to 36 MU only the class 3 beam reaches, with one die, so no arc is picked."""
    game = thrust(client)
    page = aimed(app, game, "Argent", "Gallows", range="36")
    assert "only if more is penetrating" in page.press(key(page, "score:3")).text
    page = aimed(app, game, "Argent", "Gallows", range="36", **{"score-extra": "1"})
    page.press(key(page, "score:3"))
    assert "fires Beam 3 at Gallows (R1): 3 damage, 1 of it penetrating" in log(game)
    gallows = named(game, "Gallows")
    assert (gallows["armour_left"], gallows["hull_left"], game.view()["questions"]) == (2, 23, [])


def test_the_arc_is_still_asked_where_it_changes_what_fires(app, client):
    page = aimed(app, thrust(client), "Argent", "Gallows", range="12")
    assert key(page, "score:0") is None
    assert "Pick the arc" in page.press(key(page, "fire")).text


def test_a_score_that_is_entered_again_replaces_the_voided_one(client):
    game = thrust(client)
    shot = {"unit": ARGENT, "target": named(game, "Gallows")["id"], "range": 36, "bears": True}
    game.do("fire", **shot, score=2)
    fired = next(e for e in game.get("/log").json()["entries"] if e["kind"] == "fire")
    game.do("void", entry=fired["entry"])
    game.do("fire", **shot, score=1)
    assert named(game, "Gallows")["armour_left"] == 3


@pytest.mark.parametrize(
    ("options", "fields", "status", "why"),
    [
        ({}, {"score": 3}, 422, "0 to 2 damage, not 3"),
        ({}, {"extra": 1}, 422, "goes with a score"),
        ({}, {"score": 1, "bears": False}, 422, "every measurement"),
        ({"dice": "app"}, {"score": 1}, 409, "No real dice"),
    ],
)
def test_a_score_that_cannot_be_used_is_refused(client, options, fields, status, why):
    game = thrust(client, **options)
    shot = {"unit": ARGENT, "target": named(game, "Gallows")["id"], "range": 36, "bears": True}
    answer = game.send({"type": "fire", **shot, **fields})
    assert (answer.status_code, named(game, "Gallows")["armour_left"]) == (status, 4)
    assert why in answer.text


def test_a_player_has_the_keys_unless_only_the_referee_types_dice(app, client):
    game = thrust(client)
    page = aimed(app, game, "Argent", "Gallows", "patrol", range="36")
    assert key(page, "score:1")
    assert key(page, "result:1")
    game.do("permit", player_dice=False)
    page = aimed(app, game, "Argent", "Gallows", "patrol", range="36")
    assert (key(page, "score:1"), key(page, "result:1")) == (None, None)
    shot = {"type": "fire", "unit": ARGENT, "target": named(game, "Gallows")["id"], "score": 1}
    assert game.send(shot, "patrol").status_code == 403


def test_with_closed_sheets_the_keys_say_nothing_of_the_target(app, client):
    def keys(armour):
        game = thrust(client)
        game.do("permit", sheets="closed")
        target = named(game, "Gallows")["id"]
        game.do("damage", target=target, amount=4 - armour)
        shot = {"type": "fire", "unit": ARGENT, "target": target, "range": 36, "score": 9}
        assert game.send(shot, "patrol").status_code == 403
        html = page_of(app, game, "patrol", unit=ARGENT, target=target, range="36").html
        return html[html.index('class="result-keys') : html.index('class="mounts')]

    assert keys(armour=4) == keys(armour=0)


def test_on_the_map_the_result_needs_no_measuring(app, client):
    game = thrust(client, table="plotted")
    target = named(game, "Gallows")["id"]
    place = named(game, "Argent")["place"]
    game.do("place", unit=target, x=place["x"] + 3, y=place["y"] + 3)
    page = aimed(app, game, "Argent", "Gallows", "patrol")
    page.press(key(page, "result:6"))
    assert named(game, "Gallows")["hull_left"] == 22


def test_in_sword_of_terra_one_hit_of_two_points_brings_one_effect(app, client):
    game = at_fire(client, "terra-skirmish", "league")
    target = named(game, "Jackdaw")
    game.do("damage", target=target["id"], amount=target["threshold"])
    page = aimed(app, game, "Steadfast", "Jackdaw", hits="1")
    page.press(key(page, "result:2"))
    game.do("answer", question=game.view()["questions"][0]["id"], dice=[6])
    assert named(game, "Jackdaw")["hull_left"] == target["hull_left"] - target["threshold"] - 2
    assert game.view()["questions"] == []


@pytest.mark.parametrize(
    ("layers", "parts", "total", "left", "hull"),
    [
        pytest.param((8, 4), {"through": 2}, 5, (6, 1), 20, id="re-rolls"),
        pytest.param((8, 4), {"through": 1, "hull": 3}, 5, (7, 3), 17, id="a K-gun"),
        pytest.param((2, 2, 2), {"through": 1, "in2": 1, "hull": 1}, 4, (1, 1, 1), 19, id="three"),
        pytest.param((8, 4), {"hull": 1}, 1, (8, 4), 19, id="a needle"),
    ],
)
def test_damage_can_be_given_for_any_layer(client, store, layers, parts, total, left, hull):
    story = duel(ship(b=beam(2)), shelled(*layers)).to("fire")
    game = stored(store, story.ruleset, story.state)
    page = GamePage(client, seated(client, store, game, "referee").url)
    page.choices = {"at": "1.fire", "unit": "Heron", "target": "Kite"}
    page.choices |= {f"result-{name}": str(number) for name, number in parts.items()}
    page.press(key(page, f"result:{total}"))
    kite = store.open(page.url.rpartition("/")[2]).state.units["Kite"]
    assert (kite.layers_left, kite.hull_left) == (left, hull)


@pytest.mark.parametrize(
    ("edition", "armour", "hull"), [("fleet-book", 1, 22), ("continuum", 0, 23)]
)
def test_a_salvo_is_halved_as_a_whole_only_in_the_fleet_book(app, client, edition, armour, hull):
    """Five damage, on 4 armour and 24 hull. In Continuum the players say what goes past."""
    game = ApiGame(client, "ft-fleet-action", dice="real", edition=edition)
    game.do("done")
    view = game.do("order_of_play", order=["dominion"])
    launch = next(o["command"] for o in view["offers"] if o["command"]["type"] == "launch")
    view = game.send(launch).json()
    while not view["questions"]:
        view = game.do("done")
    target = next(o for o in view["questions"][0]["options"] if o["label"] == "Gallows")
    view = game.do("answer", question=view["questions"][0]["id"], option=target["id"])
    while not view["questions"] or view["questions"][0]["kind"] != "dice":
        asked = view["questions"]
        view = game.do("answer", question=asked[0]["id"], option="no") if asked else game.do("done")
    salvo = view["questions"][0]
    page = page_of(app, game, salvo["seat"])
    page.press(key(page, f"result-{salvo['roll']['unit']}:5"))
    gallows = named(game, "Gallows")
    assert (gallows["armour_left"], gallows["hull_left"]) == (armour, hull)
    launcher = next(u for u in view["state"]["units"] if u["id"] == launch["unit"])
    assert dealt_by(game, launcher["name"]) == 5


@pytest.mark.parametrize(
    ("scenario", "first", "unit", "target"),
    [
        ("ft-boarding", "patrol", "Argent", "Gallows"),
        ("terra-skirmish", "league", "Steadfast", "Jackdaw"),
    ],
)
def test_the_report_credits_a_result_to_the_ship_that_fired(
    app, client, scenario, first, unit, target
):
    game = at_fire(client, scenario, first)
    page = aimed(app, game, unit, target)
    page.press(key(page, "result:1"))
    assert dealt_by(game, unit) == 1


@pytest.mark.parametrize("total", [2, 5])
def test_what_penetrates_is_not_asked_of_a_target_with_no_armour(app, client, total):
    """One die scores 2 at most, so the rest of a 5 was rolled again."""
    game = thrust(client)
    game.do("correct_unit", unit=named(game, "Gallows")["id"], armour_left=0)
    page = aimed(app, game, "Argent", "Gallows", range="36")
    assert "Penetrating" not in page.html
    page.press(key(page, f"score:{total}"))
    assert named(game, "Gallows")["hull_left"] == 24 - total


@pytest.mark.parametrize(("again", "activity"), [("", "done"), ("1", "waiting")])
def test_a_handful_ends_the_ships_turn_unless_it_is_to_teleport(app, client, again, activity):
    game = thrust(client)
    game.send({"type": "correct_system", "unit": ARGENT, "kind": "teleporter"}).raise_for_status()
    page = aimed(app, game, "Argent", "Gallows", range="36", again=again)
    assert "Then teleport" in page.html
    page.press(key(page, "score:1"))
    assert named(game, "Argent")["activity"] == activity


def test_late_in_the_step_the_referee_ends_everyones_fire_in_one_tap(app, client):
    game = at_fire(client, "ft-skirmish", first="concord")
    assert "Everyone" not in page_of(app, game).html
    for _ in range(len(game.view()["state"]["units"]) - 2):
        game.do("done", unit=game.view()["offers"][0]["unit"])
    page = page_of(app, game)
    page.press(next(c for c in page.controls() if c.meaning.get("command") == EVERYONE))
    assert game.view()["phase"] != "fire"


def test_a_weapon_of_ones_own_spends_one_of_its_shots_at_a_time(app, client):
    game = thrust(client)
    design = ship(gun=own(name="Harpoon", shots=2)).model_dump(mode="json")
    game.do("add_unit", seat="patrol", name="Heron", own_design=design)
    left = []
    for _ in range(2):
        game.do("act_again", unit=named(game, "Heron")["id"])
        page = aimed(app, game, "Heron", "Gallows", spent="gun")
        assert "Spend Harpoon" in page.html
        page.press(key(page, "result:1"))
        gun = named(game, "Heron")["systems"]["gun"]
        left.append((gun["shots_left"], gun["condition"]))
    assert left == [(1, "working"), (0, "spent")]
