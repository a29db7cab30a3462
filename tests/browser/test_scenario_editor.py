"""A club night's convoy is built by touch from ships of one's own, and played."""

import pytest
from playwright.sync_api import expect

from tests.fleets.ship_files import read
from tests.support.tablet import faults_on

OUR_SHIPS = "Ship,TN,Armor,HP,Thrust\nMule,7,5,6,16\nWolf,8,5,4,6"
PARTS = ("Briefing", "Sides", "Fleets", "Table", "Reinforcements", "Ways to win")


def pick(tablet, name):
    tablet.page.get_by_role("radio", name=name).tap()


def field(tablet, label):
    return tablet.page.get_by_label(label, exact=True).filter(visible=True)


def touch(tablet, start, end=None):
    tablet.page.locator("#map").scroll_into_view_if_needed()
    tablet.drag(start, end or start, sends=False, waits=False)


def saved(tablet):
    tablet.tap("Save").shows("Saved", "#save")
    fetch = "async () => (await fetch(location.pathname + '/file')).text()"
    return read(tablet.page.evaluate(fetch)).documents[0]


def test_a_convoy_is_built_from_our_own_ships_saved_and_won_by_escape(tablet):
    t, page = tablet, tablet.page
    page.goto("/shipyard?ruleset=sword-of-terra")
    page.get_by_text("Or paste it").tap()
    page.get_by_label("Pasted ships").fill(OUR_SHIPS)
    t.tap("Preview", "Keep in the shipyard")
    page.wait_for_url("**/shipyard/papers/*")
    page.goto("/shipyard/new?ruleset=sword-of-terra&kind=scenario")
    t.shows("Blue has no ships.", "#warnings")
    field(t, "Name").fill("Club night")
    page.get_by_role("textbox", name="Briefing").fill("Run east.\nDo not <stop>.")
    pick(t, "Sides")
    field(t, "Side 1").fill("Convoy")

    pick(t, "Fleets")
    page.get_by_role("searchbox").fill("MUL")
    expect(page.locator("#found button:visible")).to_have_count(1)
    for _ in range(3):
        t.button("Add Mule").tap()
    pick(t, "Orange")
    page.get_by_role("searchbox").fill("wolf")
    t.tap("Add Wolf")

    pick(t, "Table")
    field(t, "Table’s width").fill("30")
    field(t, "Table’s depth").fill("24")
    t.settle()
    for place in ((3, 14), (3, 11), (3, 8), (-2, 22)):
        touch(t, place)
    t.shows("Wolf is off the table.", "#warnings")
    touch(t, (-2, 22), (2, 22))
    touch(t, (3, 14))
    ahead = 48 / (t.on_screen((1, 0))[0] - t.on_screen((0, 0))[0])
    touch(t, (3, 14 + ahead), (8, 14))
    t.button("Give its fleet this heading").tap()
    t.tap("+ Planet")
    touch(t, (14, 19))
    touch(t, (18, 19), (17, 19))
    t.tap("+ Asteroid field")
    field(t, "Across").fill("22")
    field(t, "Up").fill("4")

    pick(t, "Ways to win")
    t.tap("+ Get ships away").shows("“Get ships away” needs a ship", "#tray")
    way = page.get_by_role("group", name="Get ships away")
    for name in ("Mule", "Mule 2", "Mule 3"):
        way.get_by_role("checkbox", name=name, exact=True).tap()
    way.get_by_label("How many").select_option("2")
    way.get_by_role("combobox", name="By", exact=True).select_option("east")
    way.get_by_label("From round").fill("9")
    t.shows("the game ends with round 6", "#warnings")
    way.get_by_label("From round").fill("one")
    t.tap("Save").shows("Not saved.", "#tray")
    expect(way.get_by_label("From round")).to_have_value("one")
    way.get_by_label("From round").fill("")
    t.shows("Get 2 of Mule, Mule 2 and Mule 3 off the east edge", ".beside-form")
    expect(page.locator("#warnings")).to_have_count(0)
    assert faults_on(t, "ways to win") == []

    scenario = saved(t)
    assert [tuple(dict(ship.place).values()) for ship in scenario.ships] == [
        (3, 14, 90),
        (3, 11, 90),
        (3, 8, 90),
        (2, 22, 0),
    ]
    assert [(each.kind, each.x, each.y, each.radius) for each in scenario.terrain] == [
        ("planet", 14, 19, 3),
        ("field", 22, 4, 5),
    ]
    t.tap("Play")
    page.wait_for_url("**/games/*")
    t.shows("Do not <stop>.", ".briefing")
    t.tap("Plotted map", "real dice", "Orange").shows("0 of 2 away by the east edge", "#fleets")
    for y in (14, 11):
        t.tap_map((18, y)).tap("Make this move")
    t.tap("Mule 3 stays put", "Wolf stays put", "Orange")
    for y in (14, 11):
        t.tap_map((31, y)).tap("Make this move")
    t.tap("Mule 3 stays put", "Wolf stays put").shows("Victory to Convoy")
    t.shows("Mule and Mule 2 have got away.")


@pytest.mark.thorough
def test_undo_takes_back_each_slip_in_turn_however_late_the_answers(device, link):
    t = device(link)
    page = t.page
    page.goto("/shipyard/papers/terra-convoy")
    for name in ("Print", "Export", "Copy"):
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    expect(t.button("Undo")).to_be_disabled()

    def form():
        fields = page.evaluate("[...new FormData(document.getElementById('draft'))]")
        return [each for each in fields if each[0].startswith("f.")]

    def remove(part):
        pick(t, part)
        t.touch(page.locator("#draft [value^=remove]:visible").last)

    forms = [form()]
    for slip in (
        lambda: field(t, "Name").press_sequentially("oops"),
        lambda: (pick(t, "Table"), touch(t, (4, 18), (9, 5))),
        lambda: t.tap("+ Planet"),
        lambda: remove("Table"),
        lambda: remove("Ways to win"),
        lambda: remove("Fleets"),
        lambda: (pick(t, "Sides"), t.tap("Add a side")),
        lambda: remove("Sides"),
    ):
        slip()
        t.settle()
        assert form() != forms[-1]
        forms.append(form())
    for earlier in reversed(forms[2:-1]):
        t.tap("Undo")
        assert form() == earlier

    # A slip and three undos, none of which is answered until all have been tapped.
    link.stalled = True
    t.button("Add a side").tap()
    for _ in range(3):
        t.button("Undo").tap()
    link.stalled = False
    t.settle()
    assert form() == forms[0]
    expect(t.button("Undo")).to_be_disabled()


@pytest.mark.thorough
@pytest.mark.parametrize("scenario", ["ft-convoy", "terra-boarding"])
@pytest.mark.parametrize("size", [(1180, 820), (360, 740)])
def test_every_part_fits_and_passes_axe(device, scenario, size):
    t = device(size=size, theme="light" if "terra" in scenario else "dark")
    t.page.goto(f"/shipyard/papers/{scenario}")
    steps = {
        "Sides": lambda: t.tap("Add a side"),
        "Table": lambda: t.page.get_by_label("In hand").select_option(index=1),
        "Reinforcements": lambda: t.touch(t.page.locator("#in-due [type=checkbox]").first),
        "Ways to win": lambda: t.tap("+ Get ships away", "+ Hold a zone"),
    }
    faults = []
    for part in PARTS:
        pick(t, part)
        steps.get(part, t.settle)()
        faults += faults_on(t, part, scrolls=size[0] < 800)
    assert faults == []
