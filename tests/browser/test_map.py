"""The map, worked by touch and by keyboard."""

import pytest

from tests.support.api_game import ApiGame
from tests.support.tablet import faults_on
from tests.support.thorough import further


def plotted(device, scenario, **look):
    return device(**look).tap(scenario, "Plotted map")


def test_sword_of_terra_deployed_moved_aimed_and_fired_by_touch(device):
    t = plotted(device, "Picket at Tannis Gap")
    t.drag((18, 3), (18, 20)).shows("Steadfast U1 is deployed at 18.0, 20.0 in", "aside")
    t.tap("real dice", "League").drag((18, 20), (26, 20))
    t.shows("6 of 6 Thrust spent. That is as near as it can get: 4″ short.")
    t.tap_map((18, 25)).shows("5 of 6 Thrust spent").tap("Make this move")
    assert t.place_of("u1") == pytest.approx((18, 25), abs=0.1)
    t.tap("all stay put", "all stay put").shows("Steadfast U1 attacks", "h1")
    t.tap_map((18, 33)).shows("fore, on its fore")
    assert t.button("Board").count() == 0
    t.tap("Fire all").shows("to hit").roll(10).shows("fore Armor 8")

    t.tap("Call it off").tap("Ruler", within=".map").drag((18, 25), (13, 33), sends=False)
    assert t.page.get_by_role("img", name="9.4 in").is_visible()
    t.page.locator("#map").press("ArrowLeft")  # The line would no longer join the two.
    assert t.page.locator("#overlay").is_hidden()
    t.page.locator("#map").press("ArrowRight")
    t.tap("Nudge", within=".map").drag((13, 33), (13, 30)).shows(
        "The referee moves Thistle", "aside"
    )
    t.page.goto(t.page.url.split("?")[0] + "/positions")
    t.shows("Thistle L3\t13.0\t30.0\t180°")


@pytest.mark.thorough
def test_full_thrust_by_touch_with_an_order_that_only_its_owner_sees(device):
    t = (
        plotted(device, "The Bullion Run")
        .open_sheet("Burr")
        .tap("Hide it", "Back to set-up", "real dice")
    )
    phones = {}
    for seat in ("Patrol", "Reavers"):
        t.tap("Share", within="header")
        phones[seat] = device(size=(360, 740))
        phones[seat].page.goto(t.page.locator(".address").inner_text().split("/", 3)[3])
        phones[seat].tap(seat)
        t.tap("Back to the game")
    patrol, reavers = phones.values()
    t.tap("Let in", within="body")  # The Reavers have a hidden ship.
    reavers.shows("Gallows R1 orders", "h1")
    unseen = reavers.page.locator("#world").inner_html()
    patrol.tap_map((31, 24)).shows("4 +4 : 8").tap("Order in")
    assert patrol.page.locator("#in-hand .ghost").count() == 2  # Argent's, and the next ship's.
    reavers.shows("Orders in for Argent", "aside")
    assert reavers.page.locator("#world").inner_html() == unseen
    assert t.page.locator("#in-hand .ghost").count() == 0
    assert [each.page.locator("#at-u7").count() for each in (patrol, reavers, t)] == [0, 1, 1]

    patrol.tap("straight on")
    reavers.tap("Launch shuttles", "Order in", "Order in")
    t.shows("Who has the initiative").tap("Patrol").drag((18, 34), (22, 29)).tap("Fly there")
    t.tap_map((31, 24)).tap("Launch with 6").shows("homing on Argent", "aside")
    assert t.place_of("u1") == (31, 24)
    t.tap("Tern", "Everyone", "Open fire").tap("Roll for me", "Roll for me", "Roll for me")
    t.shows("Argent Pa1 fires", "h1").tap_map((22, 34)).shows("13.5 MU · arc AP")
    t.tap("Fire all").shows("Beams: roll a d6")


def test_the_view_is_panned_pinched_and_typed_at_and_stays_put_through_an_update(
    device, shared_server
):
    game, t = ApiGame(shared_server.client, table="plotted"), device()
    game.do("order_of_play", order=["league"])
    t.page.goto(f"/join/{game.tokens['referee']}")
    whole, middle = t.on_screen((10, 10)), t.on_screen((18, 18))
    t.drag((18, 18), (22, 18), sends=False)
    assert t.on_screen((14, 18)) == pytest.approx(middle, abs=10)
    t.pinch(middle, 40, 80)
    assert t.on_screen((15, 18))[0] - t.on_screen((14, 18))[0] == pytest.approx(
        (middle[0] - whole[0]) / 4, rel=0.05
    )
    t.page.locator("#map").focus()
    t.page.keyboard.press("ArrowLeft")
    moved = t.on_screen((10, 10))
    game.do("note", text="Tea")
    assert t.shows("Tea", "aside").on_screen((10, 10)) == moved
    t.page.keyboard.press("Home")
    assert t.on_screen((10, 10)) == whole
    t.page.get_by_label("Across the table").fill("18")
    t.page.get_by_label("Up the table").fill("7,5")
    t.page.keyboard.press("Enter")
    t.shows("4.5 of 6 Thrust spent")


LABELS_ON_A_PATH = """() => {
  const dots = [...document.querySelectorAll(".plan")].flatMap((it) => [...Array(101).keys()].map(
    (n) => it.getPointAtLength(it.getTotalLength() * n / 100).matrixTransform(it.getScreenCTM())
  ));
  const under = ({ left, right, top, bottom }) => dots.some(
    ({ x, y }) => left < x && x < right && top + 2 < y && y < bottom - 2
  );
  const texts = [...document.querySelectorAll(".label text")];
  return [dots.length > 0, texts.filter((text) => under(text.getBoundingClientRect())).length];
}"""


def test_labels_step_aside_from_a_previewed_path(device):
    t = plotted(device, "The Bullion Run").tap("real dice")
    for change in ("+2", "P1", "S1"):
        assert t.tap(change).page.evaluate(LABELS_ON_A_PATH) == [True, 0], change


LABELS_THAT_OVERLAP = """() => {
  const texts = [...document.querySelectorAll(".label text")];
  const boxes = texts.map((text) => text.getBoundingClientRect()).filter((box) => box.width);
  const over = (a, b) => a !== b && a.left < b.right - 1 && b.left < a.right - 1
    && a.top < b.bottom - 3 && b.top < a.bottom - 3;
  return [boxes.length, boxes.filter((a) => boxes.some((b) => over(a, b))).length];
}"""


@pytest.mark.parametrize("size", [(1180, 820), further((820, 1180))], ids=str)
def test_a_melee_of_forty_is_in_view_beside_the_action_and_every_label_is_clear(
    device, shared_server, size
):
    game, t = ApiGame(shared_server.client, "ft-fleet-action", table="plotted"), device(size=size)
    for n in range(40):
        game.do("place", unit=f"u{n + 1}", x=34 + n * 7 % 29, y=21 + n * 5 % 18)
    for kind in ("done", "initiative", "done", "done"):
        game.do(kind)
    t.page.goto(f"/join/{game.tokens['referee']}")
    assert faults_on(t, "melee") == []
    assert t.page.evaluate(LABELS_THAT_OVERLAP) == [40, 0]
    cloth, frame, action = (
        t.page.locator(each).bounding_box() for each in (".cloth", "#map", ".panel")
    )
    for start, length in (("x", "width"), ("y", "height")):
        assert (
            frame[start]
            <= cloth[start]
            < cloth[start] + cloth[length]
            <= frame[start] + frame[length]
        )
    assert action["x"] >= frame["x"] + frame["width"] or action["y"] >= frame["y"] + frame["height"]


def opened(device, game):
    t = device()
    t.page.goto(f"/join/{game.tokens['referee']}")
    return t


def test_a_tap_on_the_map_changes_only_what_it_is_for(device, shared_server):
    game = ApiGame(shared_server.client, "ft-boarding", table="plotted")
    for ship, y in (("u1", 20), ("u5", 24)):
        game.do("place", unit=ship, x=30, y=y, heading=90)
        game.do("correct_unit", unit=ship, speed=0)
    game.do("done", side="patrol")
    t = opened(device, game).tap("Launch shuttles")
    for point in ((50, 10), (30, 24)):
        t.drag(point, point, sends=False)
    t.tap("straight on").tap("Patrol").shows("launches", "aside").tap("stays")
    t.tap_map((31, 20))
    assert float(t.page.get_by_label("Across the table").input_value()) == pytest.approx(
        31, abs=0.2
    )
    game.do("done")
    t.tap_map((30, 20)).tap("Go for Argent").shows("makes for Argent", "aside")
    group = next(each for each in game.view()["state"]["units"] if each["id"] == "u5a")
    assert (group["endurance"], t.place_of("u5a")) == (5, (30, 24))


def test_a_drag_selects_the_ship_that_it_deploys(device):
    t = plotted(device, "Picket at Tannis Gap").tap_map((13, 3)).drag((23, 3), (23, 12))
    t.tap("Port").page.goto(t.page.url.split("?")[0] + "/positions")
    t.shows("Lapwing U3\t23.0\t12.0\t345°").shows("Halberd U2\t13.0\t3.0\t0°")


def test_an_illegal_order_is_carried_out_as_written_from_its_refusal(device, shared_server):
    game = ApiGame(shared_server.client, "ft-boarding")
    t = opened(device, game)
    t.page.get_by_label("Order", exact=True).fill("P6")
    t.shows("the others").tap("Order in").tap("Carry it out as written", within=".notice").shows(
        "Orders in", "aside"
    )
    assert game.view("patrol")["state"]["units"][0]["order"]["helm"] == "P6"
