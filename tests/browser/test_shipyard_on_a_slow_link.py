"""The shipyard, the lab and the quick fight, tapped faster than the server can be heard."""

import pytest
from playwright.sync_api import expect

from tests.fleets.ship_files import SQUADRON, read

NEW = "/shipyard/new?ruleset={}&kind={}"


class Hurried:
    """Somebody who never waits for an answer."""

    def __init__(self, tablet, link, round_trip=0.4):
        self.tablet, self.page, self.link = tablet, tablet.page, link
        link.round_trip = round_trip

    def tap(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).first.tap()
        return self

    def pick(self, name):
        self.page.get_by_role("radio", name=name).tap()
        return self

    def add(self, design):
        self.tablet.button(f"Add {design}").tap()
        return self

    def twice(self, name):
        """At one spot, whatever is there by the second time."""
        button = self.page.get_by_role("button", name=name).first
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        for _ in range(2):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def type(self, field, text):
        field.tap()
        field.select_text()
        self.page.keyboard.type(text, delay=60)

    def saved(self):
        expect(self.page.locator("#save")).to_have_text("Saved ✓", timeout=20_000)
        return read(self.fetch(f"{self.page.url}/file")).documents[0]

    def fetch(self, url):
        return self.page.evaluate("async (url) => (await fetch(url)).text()", url)

    def games(self):
        return self.fetch("/").count('href="/games/')


@pytest.fixture
def hurried(device, link):
    return lambda url, *more, **how: Hurried(device(link, at=url), link, *more, **how)


def point_defence(document):
    return sum(part.kind == "pds" for part in document.design.parts.values())


@pytest.mark.parametrize("round_trip", [0, 0.4])
def test_point_defence_four_times_a_name_and_save_give_four_the_name_and_saved(hurried, round_trip):
    h = hurried(NEW.format("full-thrust", "design"), round_trip=round_trip)
    h.tap(*["Add Point defence"] * 4).type(h.page.get_by_label("Name", exact=True), "Hedgehog")
    saved = h.tap("Save").saved()
    assert (point_defence(saved), saved.name) == (4, "Hedgehog")


def test_taps_show_while_they_wait_and_a_step_adds_to_them(hurried, link):
    h = hurried(NEW.format("full-thrust", "design"))
    h.tap("Add Point defence")
    row = h.page.get_by_role("group", name="Point defence")
    expect(row).to_be_visible()
    link.stalled = True
    h.tap("Add Point defence", "Add Point defence")
    row.get_by_role("button", name="How many: more").tap()
    h.tap("Save")
    assert h.tablet.button("Add Point defence").get_attribute("data-waiting") == "+2"
    assert h.page.locator("#save").inner_text() == "Saving…"
    link.mend()
    assert point_defence(h.saved()) == 4


def test_typing_and_ticks_follow_their_row_when_one_above_it_is_removed(hurried, link):
    h = hurried(NEW.format("sword-of-terra", "design"))
    h.tap("Add a weapon", "Add a launcher", "Add a weapon", "Add a system", "Add a system")
    third = h.page.get_by_role("group", name="Weapon 3")
    expect(third).to_be_visible()
    link.stalled = True
    h.twice("Remove Laser")
    h.page.get_by_role("button", name="Remove Special system").first.tap()
    h.type(h.page.get_by_role("textbox", name="Special system").last, "Cloak")
    third.get_by_label("Aft").tap()
    h.type(third.get_by_role("textbox", name="Weapon"), "Rail")
    link.mend()
    expect(third).to_have_count(0)
    h.page.keyboard.type("gun")
    design = h.tap("Save").saved().design
    assert [(gun.name, len(gun.arcs)) for gun in design.weapons.values()] == [
        ("Missile rack", 4),
        ("Railgun", 3),
    ]
    assert [system.name for system in design.systems.values()] == ["Cloak"]


def test_each_add_goes_to_the_seat_then_picked_and_save_takes_what_was_typed_by_then(hurried, link):
    h = hurried(NEW.format("full-thrust", "scenario"))
    link.stalled = True
    h.pick("Fleets")
    for side, design in (("Blue", "Sentinel"), ("Blue", "Dray"), ("Orange", "Dray")):
        h.pick(side).add(design)
    h.tap("Save").pick("Briefing").type(h.page.get_by_label("Summary"), "Later")
    link.mend()
    h.tablet.settle().shows("3 ships", "#tray")
    expect(h.page.locator("#save")).to_have_text("Save")
    expect(h.page.get_by_label("Summary")).to_have_value("Later")
    expect(h.pick("Fleets").page.get_by_role("radio", name="Orange")).to_be_checked()
    saved = read(h.fetch(f"{h.page.url}/file")).documents[0]
    assert [len(side.seats[0].ships) for side in saved.sides] == [2, 1]
    assert (saved.ships[1].design, saved.summary) == (saved.ships[2].design, "")
    assert saved.ships[0].design != saved.ships[1].design


def test_touches_on_the_map_reach_their_pieces_while_rows_come_and_go(hurried, link):
    h = hurried("/shipyard/papers/terra-skirmish?copy=1", round_trip=0)
    t, original = h.tablet, read(h.fetch("/shipyard/papers/terra-skirmish/file")).documents[0]
    gone, kept, *_ = original.ships
    link.stalled = True
    h.pick("Fleets").tap(f"Remove {gone.name}").pick("Table")
    t.drag((kept.place.x, kept.place.y), (30, 40), sends=False, waits=False)
    assert t.place_of("u2") == (30, 40)
    h.tap("Turn to starboard", "Turn to starboard", "+ Planet")
    t.drag((8, 20), (8, 20), sends=False, waits=False)
    h.tap("Save")
    link.mend()
    saved = h.saved()
    assert saved.ships[0].name == kept.name
    assert dict(saved.ships[0].place) == {"x": 30, "y": 40, "heading": kept.place.heading + 30}
    assert [(piece.kind, piece.x, piece.y) for piece in saved.terrain] == [("planet", 8, 20)]
    expect(h.page.get_by_role("button", name="Remove Planet")).to_be_visible()


@pytest.mark.parametrize("fault", ["cut", "deaf"])
def test_an_editor_sends_again_by_itself_and_saves_one_thing(hurried, link, fault):
    h = hurried(NEW.format("full-thrust", "fleet"), round_trip=0.1)
    link.cut() if fault == "cut" else setattr(link, "deaf", True)
    h.add("Gadfly").add("Gadfly").twice("Save")
    h.tablet.shows("The server has not answered. Trying again", "#waiting")
    assert "not saved" not in h.page.locator("body").inner_text().lower()
    link.mend()
    assert len(h.saved().ships) == 2
    assert len(read(h.fetch("/shipyard/everything/full-thrust")).documents) == 1
    expect(h.page.locator("#waiting")).to_be_empty()


def test_a_refused_paste_stays_as_it_has_been_mended_and_a_lost_keep_keeps_once(hurried, link):
    h = hurried("/shipyard?ruleset=sword-of-terra")
    h.page.get_by_text("Or paste it").tap()
    box = h.page.get_by_label("Pasted ships")
    box.fill(wrong := SQUADRON.replace(",8,3,6,", ",eight,3,6,"))
    h.tap("Preview").tablet.shows("Row 2, column Hull Points", "#refusal")
    expect(box).to_have_value(wrong)
    link.stalled = True
    h.tap("Preview")
    box.fill(SQUADRON)
    link.mend()
    h.tablet.shows("3 Sword of Terra ships", "h1")
    h.page.go_back()
    expect(box).to_have_value(SQUADRON)
    h.page.go_forward()
    link.deaf = True
    h.twice("Keep in the shipyard")
    h.tablet.shows("Trying again", "#waiting")
    link.mend()
    h.page.wait_for_url("**/shipyard/papers/*")
    kept = read(h.fetch("/shipyard/everything/sword-of-terra")).documents
    assert sorted(each.kind for each in kept) == ["design"] * 3 + ["fleet"]


def test_a_scenario_is_played_once_and_the_ticked_ships_are_brought_once(hurried, link):
    h = hurried("/shipyard/papers/terra-skirmish", round_trip=0.2)
    h.twice("Play")
    h.page.wait_for_url("**/games/*")
    assert h.games() == 1
    game = h.page.url
    h.page.goto(f"{game}/bring?seat=league")
    file = {"name": "squadron.csv", "mimeType": "text/csv", "buffer": SQUADRON.encode()}
    h.page.get_by_label("Ship file").set_input_files(file)
    h.tap("Untick all", "Add them").tablet.shows("Tick at least one ship", "#refusal")
    expect(h.page.locator("[name=ship]:checked")).to_have_count(0)
    h.page.get_by_role("checkbox", name="Hornets").tap()
    link.deaf = True
    h.twice("Add them")
    h.tablet.shows("Trying again", "#waiting")
    link.mend()
    h.page.wait_for_url(game)
    printed = h.fetch(f"{game}/print?show=sheets")
    assert (printed.count("<h2>Hornets"), printed.count("<h2>Écuyer")) == (1, 0)


def test_two_quick_choices_of_the_print_page_both_count(hurried):
    h = hurried("/shipyard/papers/terra-skirmish/print")
    h.page.evaluate("""() => {
      document.querySelector("[data-value=letter]").click();
      document.querySelector("[data-value=orders]").click();
    }""")
    expect(h.page.locator(".leaves.letter .order-sheet").first).to_be_visible()
    expect(h.page.locator(".ship-sheet")).to_have_count(0)


def test_an_editor_says_why_a_request_was_turned_away_and_can_go_on(hurried):
    h = hurried(NEW.format("full-thrust", "design"), round_trip=0)
    h.page.route("**/draft", lambda route: route.fulfill(status=413, json={"detail": "Too big."}))
    h.type(h.page.get_by_label("Name", exact=True), "Moth")
    h.tap("Add Point defence", "Save").tablet.shows("Too big. The form is as it was", "#refusal")
    h.page.unroute("**/draft")
    saved = h.tap("Add Point defence", "Save").saved()
    assert (point_defence(saved), saved.name) == (1, "Moth")
    expect(h.page.locator("#refusal")).to_be_hidden()


def test_the_lab_catches_up_by_itself_and_its_links_never_lag(hurried, link):
    h = hurried("/odds?systems=5")
    link.cut()
    h.tap("Attackers: one less", "Attackers: one less", "Defenders: one less")
    h.tablet.shows("Trying again", "#waiting")
    link.mend()
    h.tablet.shows("32.3% ship taken", "#ohlson", timeout=15_000)
    link.stalled = True
    h.tap("Attackers: one more")
    h.page.get_by_role("link", name="Quick fight").tap(no_wait_after=True)
    link.mend()
    h.page.wait_for_url("**/fight?*")
    expect(h.page.get_by_role("textbox", name="Attackers", exact=True)).to_have_value("5")


def test_a_quick_fight_starts_once_with_the_numbers_and_rules_first_tapped(hurried, link):
    h = hurried("/fight")
    link.deaf = True
    h.tap(*["Attackers: one more"] * 3).twice("Ratio table")
    h.tap("Attackers: one less").page.get_by_role("button", name="Ohlson’s fight").tap()
    h.tablet.shows("Trying again", "#waiting")
    link.mend()
    h.page.wait_for_url("**/games/*")
    h.tablet.shows("Board with 9")
    assert h.games() == 1
