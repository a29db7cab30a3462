import pytest

from tests.support.tablet import faults_on


@pytest.mark.thorough
def test_a_ship_is_built_put_in_a_fleet_and_a_scenario_and_boards(tablet):
    t, page = tablet, tablet.page

    def follow(name):
        return t.touch(page.get_by_role("link", name=name, exact=True))

    follow("Shipyard")
    follow("Full Thrust")
    follow("New design")
    page.get_by_label("Name", exact=True).fill("Press Gang")
    t.tap("Add Teleporter", "Add Teleporter")
    page.get_by_role("textbox", name="Marines").fill("5")
    t.button("Marines: more").tap()
    # Of mass 40: hull 12, drive 8, FTL 4, fire control 1, teleporters 2 and marines 6.
    t.shows("Mass 33 of 40 · 134 points", "#tray").shows("Marines", ".ship-sheet")
    assert faults_on(t, "design", scrolls=True) == []
    t.tap("Save")

    follow("Put in a new fleet")
    page.get_by_role("group", name="Press Gang").get_by_role("textbox").first.fill("Crimp")
    t.tap("Save").shows("1 ship · 134 points", "#tray")

    follow("Put in a new scenario")
    page.get_by_role("radio", name="Fleets").tap()
    page.get_by_role("radio", name="Orange").tap()
    t.tap("Add Dray", "Save")
    follow("Starboard").tap("Your own · 2 units")
    page.wait_for_url("**/games/*")

    t.tap("real dice", "Order in", "Order in").shows("Who has the initiative", "h1").tap("Blue")
    t.tap("All moved").pick("Teleport to", "Dray").roll(5, 4).tap("Teleport 2 BFs")
    t.shows("The fight aboard Dray", "h1").shows("2 marines of Crimp")

    def add_a_paper_target():
        t.tap("Tools", within="header")
        page.get_by_label("Name of the paper ship").fill("Moth")
        t.tap("Add to Orange")

    assert t.counting(add_a_paper_target) == 2
    t.shows("Moth", "#fleets")


def test_after_back_from_a_files_preview_pasted_ships_are_the_ones_read(tablet):
    t, page, header = tablet, tablet.page, "Ship,TN,Armor,HP\n"
    t.touch(page.get_by_role("link", name="Shipyard", exact=True))

    def choose_file():
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": f"{header}Moth,7,5,3".encode()}
        page.get_by_label("Ship file").set_input_files(file)
        t.shows("Moth", ".findings")

    choose_file()
    page.go_back()
    page.get_by_text("Or paste it").tap()
    page.get_by_label("Pasted ships").fill(f"{header}Wasp,7,5,3")
    t.tap("Preview").shows("Wasp", ".findings")
    page.go_back()
    choose_file()


def test_undo_gives_a_design_back_its_weapon_and_its_number_even_after_a_save(tablet):
    page = tablet.page
    page.goto("/shipyard/new?ruleset=full-thrust&kind=design")
    rows = page.locator("#draft [value^=remove]")
    count, number = rows.count(), page.locator(".steps input").first
    was = number.input_value()
    tablet.touch(page.locator("[data-step]").nth(1)).touch(rows.last).tap("Save")
    assert (rows.count(), number.input_value() == was) == (count - 1, False)
    tablet.tap("Undo")
    assert (rows.count(), number.input_value() == was) == (count, False)
    assert tablet.tap("Undo").page.locator("#save").inner_text() == "Save"
    assert number.input_value() == was
