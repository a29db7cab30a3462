"""Sword of Terra's controls, tapped faster than the server can answer."""

import pytest
from playwright.sync_api import expect

from tests.support.api_game import ApiGame

ROUND_TRIP = 0.6
TABLET, PHONE = (1180, 820), (360, 740)
STEADFAST, HALBERD, LONG_WINTER = "u1", "u2", "u5"


@pytest.fixture
def begin(shared_server):
    """A game in which the side that lost the initiative is to move, or to attack."""

    def begin(step, scenario="terra-skirmish", winner="league", **options):
        game = ApiGame(shared_server.client, scenario, **{"dice": "app"} | options)
        game.do("order_of_play", order=[winner])
        if step == "attack":
            game.do("done")
        return game

    return begin


@pytest.fixture
def screen(device, link):
    """The referee's, with those choices made.

    Nothing is answered until `catch_up`, however slowly a busy machine taps.
    """

    def screen(game, query="", size=TABLET):
        t, state = device(link, size=size, at=game.link()), game.view()["state"]
        if query:
            t.page.goto(f"{t.path}?at={state['round']}.{state['step']}&{query}")
        link.round_trip, link.stalled = ROUND_TRIP, True
        return t

    return screen


def catch_up(t, link):
    link.mend()
    t.settle()


def keys(t, *names, group=None):
    within = t.page.get_by_role("group", name=group) if group else t.page.locator(".desk")
    return [within.get_by_role("button", name=name, exact=True) for name in names]


def told(game, *kinds):
    return [line["text"] for line in game.get("/log").json()["entries"] if line["kind"] in kinds]


def unit(game, key):
    return next(each for each in game.view()["state"]["units"] if each["id"] == key)


def measured(t):
    """Range, arc and side struck, for Steadfast at 14″ or less."""
    return [
        *keys(t, "5–14″"),
        *keys(t, "Port", group="Arc"),
        *keys(t, "Aft Armor 6", group="Side struck"),
    ]


def test_legs_add_up_and_the_last_can_be_taken_back(begin, screen, link):
    game = begin("move", "terra-boarding", "patrol")
    t = screen(game, "by_legs=1", PHONE)
    t.quickly(*keys(t, "2″", "↰ Port 90°", "4″", "Take back the last leg", "3″"))
    assert t.page.get_by_label("Legs").input_value() == "2, P90, 3"
    t.quickly(*keys(t, "Make this move"))
    catch_up(t, link)
    assert told(game, "move") == ["Red Tithe (C1) moves: 2″, 90° port, 3″."]


@pytest.mark.thorough
def test_typed_legs_and_keys_follow_one_another(begin, screen, link):
    game = begin("move")
    t = screen(game, "by_legs=1")
    legs = t.page.get_by_label("Legs")
    legs.fill("1")
    t.quickly(*keys(t, "↗ Starboard 45°"))
    legs.press("End")
    legs.press_sequentially(", 2")
    t.quickly(*keys(t, "1″"))
    assert legs.input_value() == "1, S45, 2, 1"
    t.quickly(*keys(t, "Make this move"))
    catch_up(t, link)
    assert told(game, "move") == ["Steadfast (U1) moves: 1″, 45° starboard, 2″, 1″."]


def test_a_tap_on_the_map_is_followed_by_a_key_or_by_the_move(begin, screen, link):
    game = begin("move", table="plotted")
    t = screen(game)
    move = t.page.locator(".foot > .grow")
    t.page.touchscreen.tap(*t.on_screen((18, 7)))
    t.quickly(*keys(t, "2″"), move)
    catch_up(t, link)
    assert t.place_of(STEADFAST) == pytest.approx((18, 9), abs=0.15)
    t.page.touchscreen.tap(*t.on_screen((13, 10)))
    t.quickly(move)
    catch_up(t, link)
    assert t.place_of(HALBERD) == pytest.approx((13, 10), abs=0.15)


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=str)
def test_range_arc_side_and_spread_all_reach_fire_all(begin, screen, link, size):
    game = begin("attack", dice="real")
    t = screen(game, f"target={LONG_WINTER}", size)
    t.quickly(*measured(t), *keys(t, "Spread", group="How Laser turret fires"))
    lit = t.page.locator('.body [aria-pressed="true"]:not(.usual)').all_inner_texts()
    assert [words.split()[0] for words in lit][:4] == ["5–14″", "Port", "Aft", "Spread"]
    t.quickly(t.page.locator(".foot > .grow"))
    catch_up(t, link)
    # Only the turrets bear to port. Spread, the three make one attack, at +1 +2 against 5.
    (to_hit,) = game.view()["questions"]
    assert (to_hit["roll"]["title"], to_hit["count"]) == ("Laser turret to hit", 1)
    game.do("answer", question=to_hit["id"], dice=[2])
    t.shows("aft Armor 6")


def test_one_weapon_and_then_another_fire_at_the_range_that_was_said(begin, screen, link):
    game = begin("attack")
    game.do("correct_unit", unit=LONG_WINTER, target_number=99)
    t = screen(game, f"target={LONG_WINTER}")
    fire_only = keys(t, *(f"Fire only {gun}" for gun in ("Railgun", "Laser turret", "Point guns")))
    t.quickly(*keys(t, "5–14″"), *keys(t, "Fore", group="Arc"), *fire_only)
    catch_up(t, link)
    assert [text.split(" with ")[1] for text in told(game, "fire")] == [
        "Railgun.",
        "Laser turret ×3.",
    ]
    t.shows("Point guns reaches only 5″", ".notice")


def test_a_tap_where_fire_all_is_about_to_be_does_not_end_the_ships_turn(begin, screen, link):
    game = begin("attack")
    game.do("correct_unit", unit="u6", target_number=99)
    game.do("fire", unit=STEADFAST, target="u6", shots=[{"weapon": "w1"}], range=20, arc="fore")
    t = screen(game, f"unit={STEADFAST}&target={LONG_WINTER}")
    t.quickly(*measured(t)[:2], *keys(t, "Steadfast is done →"))
    catch_up(t, link)
    t.shows("ready to fire", ".notice")
    assert unit(game, STEADFAST)["activity"] == "waiting"


def test_two_launchers_launch_one_after_the_other(begin, screen, link):
    game = begin("attack")
    game.do("correct_weapon", unit=HALBERD, name="Racks", missiles=2, speed=10, salvos=1)
    t = screen(game, f"unit={HALBERD}&target={LONG_WINTER}&tab=launch", PHONE)
    t.quickly(*keys(t, "Launch Missile tubes", "Launch Racks"))
    catch_up(t, link)
    assert [salvo["missiles"] for salvo in game.view()["state"]["salvos"]] == [3, 2]
    expect(keys(t, "Fire only Laser turret")[0]).to_be_visible()


@pytest.mark.thorough
def test_a_mission_takes_the_party_that_was_just_picked(begin, screen, link):
    game = begin("attack", "terra-boarding", "patrol", boarding="missions", dice="real")
    t = screen(game, "target=u4&tab=board", PHONE)
    t.quickly(*keys(t, "4", "6"), t.button("Sabotage"))
    catch_up(t, link)
    assert game.view()["questions"][0]["roll"]["title"] == "Sabotage, 6 against 5"


def test_marines_less_four_times_from_six_and_hull_boxes(begin, screen, link):
    game = begin("move")
    t = screen(game, f"sheet={STEADFAST}", PHONE)
    t.quickly(*keys(t, "Marines: one less") * 4)
    assert t.page.get_by_role("textbox", name="Marines").input_value() == "2"
    # Five are crossed out, and then the third and those after it are mended.
    t.quickly(*keys(t, "Hull box 5", "Hull box 3"))
    catch_up(t, link)
    assert (unit(game, STEADFAST)["marines"], unit(game, STEADFAST)["hull_left"]) == (2, 6)


def test_arcs_systems_effects_and_reminders_on_a_sheet(begin, screen, link):
    game = begin("move")
    game.do("correct_unit", unit=STEADFAST, reminders=["Smoke", "Leak", "Fire"])
    for name in ("Bridge", "Drive"):
        game.do("correct_system", unit=STEADFAST, name=name)
    t = screen(game, f"sheet={STEADFAST}")
    link.mend()  # So the sheet is drawn again between the taps.
    t.page.locator(f"#weapon-{STEADFAST}-w1 summary, #add-to-{STEADFAST} summary").evaluate_all(
        "(all) => all.forEach((each) => each.click())"
    )
    t.quickly(*keys(t, "Remove: Smoke", "Remove: Fire", "Port", "Aft", "Fore"))
    t.quickly(*keys(t, "Power: one more") * 2, *keys(t, "Destroy Bridge", "Remove Drive"))
    t.quickly(*keys(t, "no attacks", "−1 Accuracy", group="Next round"))
    reminder = t.page.get_by_role("textbox", name="A reminder")
    for text in ("Mutiny", "Rats"):
        reminder.fill(text)
        reminder.press("Enter")
    t.settle()
    ship = unit(game, STEADFAST)
    assert ship["reminders"] == ["Leak", "Mutiny", "Rats"]
    assert ship["next_round"] == ["no_attacks", "accuracy"]
    assert (ship["weapons"]["w1"]["arcs"], ship["weapons"]["w1"]["power"]) == (["port", "aft"], 6)
    assert list(ship["systems"].values()) == [{"name": "Bridge", "destroyed": True}]
