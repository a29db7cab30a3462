"""A round with no pointer, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.support.api_game import ApiGame
from tests.support.hurried_referee import Referee
from tests.support.keyboard import Keyboard


def opened(server, device, scenario, who="referee", **options):
    game = ApiGame(server.client, scenario, seed=1, **options)
    device.page.goto(f"/join/{game.tokens[who]}")
    return game


def spoken(device):
    return device.page.get_by_role("status").last.locator("p")


def focused(device):
    return device.page.locator(":focus")


@pytest.mark.parametrize("scenario", ["terra-skirmish", "ft-skirmish"])
def test_a_round_is_played_by_keyboard_alone(shared_server, tablet, scenario):
    opened(shared_server, tablet, scenario)
    keyboard = Keyboard(tablet)
    keyboard.skip_to_the_action()
    seen = {page.kind for page in Referee(tablet, keyboard.press, closes_in=1).play(rounds=1)}
    assert {"initiative", "aim", "fire"} <= seen
    tablet.shows(" 2", ".round")
    assert max(map(len, keyboard.keys)) <= 6


def test_the_focus_leads_through_a_shot_and_each_result_is_spoken_once(shared_server, tablet):
    game = opened(shared_server, tablet, "terra-skirmish", dice="real")
    keys = tablet.page.keyboard
    game.do("order_of_play", order=["league"])
    game.do("done", side="union")
    game.do("done", side="league")
    tablet.shows("Steadfast U1 attacks", "h1").settle()
    Keyboard(tablet).skip_to_the_action()

    def after(*pressed):
        for key in pressed:
            keys.press(key)
            tablet.settle()

    after("Enter")
    expect(spoken(tablet)).to_have_text(["Steadfast U1 at Long Winter L1", "Range?"])
    after("ArrowRight", "Enter")
    expect(spoken(tablet)).to_have_text(["Arc?"])
    after("ArrowRight", "Enter")
    expect(focused(tablet)).to_have_text("Fire all")
    after("Enter")  # Accuracy +1, against a cruiser's Target Number of 5.
    expect(spoken(tablet)).to_have_text(["Laser turret to hit: roll 3 dice, 4 or more"])
    after("1")
    expect(spoken(tablet)).to_have_text(["1 of 3 dice entered 1"])
    after("2", "3")
    expect(spoken(tablet)).to_have_text(
        [
            "Steadfast U1 misses Long Winter L1 with Laser turret ×3.",
            "Halberd U2 attacks: pick a target",
        ]
    )

    # News from another screen is told, and leaves the focus where it was.
    game.do("note", text="Tea")
    expect(spoken(tablet)).to_have_text(["Note: Tea"])
    expect(focused(tablet)).to_contain_text("Long Winter")
    after("Control+z")
    expect(spoken(tablet)).to_contain_text(["Tea"])
    expect(tablet.page.locator("#redo")).to_be_enabled()


def test_a_refusal_takes_the_focus_and_escape_gives_it_back(shared_server, tablet):
    opened(shared_server, tablet, "ft-skirmish")
    keys = tablet.page.keyboard
    Keyboard(tablet).skip_to_the_action()
    keys.type("P9")
    tablet.shows("not 9", ".verdict")
    Keyboard(tablet).press(tablet.button("Order in"))
    expect(focused(tablet)).to_have_text("Leave it")
    keys.press("Escape")
    expect(tablet.page.locator(".notice")).to_be_hidden()
    expect(focused(tablet)).to_contain_text("Order in")


def test_the_page_answers_from_the_moment_that_it_has_loaded(shared_server, tablet):
    """A busy device gets round to its timers late, so getting ready must not wait for one."""
    tablet.page.add_init_script(
        "const later = setTimeout; window.setTimeout = (run, ms) => later(run, ms ?? 60_000);"
    )
    tablet.page.route("**/events", lambda _: None)  # The stream's first redrawing would hide it.
    opened(shared_server, tablet, "ft-skirmish")
    tablet.page.get_by_label("Order", exact=True).fill("P9")
    tablet.shows("not 9", ".verdict")
