import pytest


@pytest.mark.thorough
def test_from_the_home_page_to_a_victory_by_touch(tablet):
    t = tablet.tap("The Envoy’s Passage", "Ratio table", "real dice")

    # Round 1. The Patrol wins the initiative, 9+1 to 2+2, so the Corsairs go first.
    t.tap("Roll initiative").roll(9, 2).shows("Red Tithe C1 moves", "h1")
    t.tap("leg by leg", "2″", "Port 90°", "3″").shows("7 of 7 Thrust spent").tap("Make this move")
    t.tap("all moved", "all moved")
    # 12 against 5 is 2:1, and a 6 a Victory: 2 boarders, 4 defenders and a Hull Point.
    t.tap("Halcyon", "Board", "Board with 12").roll(6).has_hull("Halcyon", 8)
    t.tap("Targets", "Red Tithe is done")
    # 6 against 1 is 5:1, and 3+4 a Major Victory.
    t.tap("Halcyon", "Board", "Board with 6").roll(3).shows("is taken, with a prize crew of 5")
    t.tap("Magpie is done", "Warden", "Launch", "Launch the salvo", "Targets", "is done")
    t.shows("3 missiles", "nav")

    t.open_sheet("Vigil").tap("Hull box 3").has_hull("Vigil", 1)
    t.undo().has_hull("Vigil", 4).tap("Hull box 1").has_hull("Vigil", 3).tap("Back to the game")
    t.tap("all done").shows("Halcyon P4 now sails for Corsairs", "main")

    # Round 2. Warden's point guns, Accuracy +3 against 8, down one missile of the three.
    t.tap("Roll initiative").roll(1, 9).tap("all moved", "all moved", "Port")
    t.tap("salvo M1").shows("at range 0, in the port arc").tap("Fire only Point guns").roll(5, 4)
    t.shows("1 missile down, 2 left").tap("Targets", "all done", "all done")
    # Power +3 against side Armor 8.
    t.shows("roll 2 dice, 5 or more").roll(5, 4).has_hull("Warden", 7)

    # Rounds 3 and 4, with the app's dice.
    t.tap("App dice", within="header").give_initiative_and_move("Corsairs")
    t.tap("Vigil", within="nav").tap("Gallowglass", "5–12″").pick("Arc", "Fore")
    t.pick("Side struck", "Fore").tap("Fire all").shows("app dice", ".told")
    t.tap("all done", "all done").has_hull("Vigil", 3)
    t.tap("Roll initiative", "all moved", "all moved", "all done", "all done")

    t.shows("Victory to Corsairs", "h1").shows("Objective held: the Envoy")
    t.touch(t.page.get_by_role("link", name="Home").last).shows("Victory to Corsairs in round 4")


def test_tap_budgets(tablet):
    t = tablet
    assert t.counting(lambda: t.begin("The Envoy’s Passage", "app’s dice").shows("Round 1")) <= 3
    assert t.counting(lambda: t.tap("Roll initiative").shows("app dice", ".told")) == 1
    assert t.counting(lambda: t.undo().shows("who has the initiative")) == 1
    t.tap("Patrol")
    assert t.counting(lambda: t.tap("Red Tithe has moved").shows("Magpie C2 moves", "h1")) == 1
    assert t.counting(lambda: t.tap("Corsairs: all moved").shows("Warden P1 moves", "h1")) == 1
    t.tap("all moved")

    def fire_all():
        # Two Coilgun hits cannot pass Warden's Threshold of 3, so no effect asks for a pick.
        t.tap("Warden", "5–12″").pick("Arc", "Port").pick("Side struck", "Aft").tap("Fire all")
        t.shows("Warden P1 with Coilgun ×2", ".told").shows("Magpie C2 attacks", "h1")

    def board():
        t.tap("Halcyon", "Board").pick("Marines who go", "3").tap("Raid")
        t.shows("3 against 5", ".told")

    assert t.counting(fire_all) <= 5
    assert t.counting(board) <= 5
    t.tap("Gallowglass", within="nav")
    assert t.counting(lambda: t.tap("Vigil", "Launch", "Launch the salvo").shows("M1", "nav")) <= 3
    assert t.counting(lambda: t.open_sheet("Vigil").tap("Hull box 1").has_hull("Vigil", 3)) <= 2
    t.tap("Back to the game")
    assert t.counting(lambda: t.open_sheet("Vigil").tap("Hull box 1").has_hull("Vigil", 4)) <= 2


def test_a_mission_takes_five_taps_at_most_and_a_typed_die_one_more(tablet):
    t = tablet.tap("The Envoy’s Passage", "Missions", "real dice").give_initiative_and_move(
        "Patrol"
    )

    def raid():
        t.tap("Halcyon", "Board").pick("Marines who go", "6").tap("Raid for the Envoy").roll(4)
        t.shows("carries off the Envoy")

    assert t.counting(raid) <= 5 + 1


def test_setting_up_and_the_referees_tools(tablet):
    t, page = tablet.tap("Picket at Tannis Gap"), tablet.page
    union = page.locator("#side-union")
    for field, typed in (
        (page.locator("#game-name"), "Club night"),
        (union.get_by_label("Name", exact=True), "Navy"),
        (union.get_by_label("Command Rating"), "−2"),
    ):
        field.fill(typed)
        page.keyboard.press("Enter")
        t.settle()
    t.tap("Remove Lapwing", "Add a side")
    page.locator("#design-side3").select_option("cutter")
    page.locator("#new-side3").fill("Stray")
    t.tap("Add to Side 3").shows("Stray", "nav")
    assert page.locator("#new-side3").input_value() == ""
    t.tap("real dice").shows("Navy −2").tap("Roll initiative").roll(5, 5, 5)
    assert "Club night" in page.title()
    t.shows("Order of play: Navy, then Side 3, then League")

    t.tap("leg by leg")
    page.get_by_label("Legs").fill("4")
    t.tap("5″")
    t.tap("Make this move").shows("costs 9 Thrust", ".notice")
    assert page.get_by_label("Legs").input_value() == "4, 5"
    page.get_by_label("Reason for overruling").fill("slingshot")
    t.tap("Overrule", within=".notice").shows("“slingshot”", ".told")
    t.shows("Halberd U2 moves", "h1")

    t.tap("Tools", within="header").tap("d20").shows("rolls 1d20", ".told")
    page.get_by_label("Note").fill("Pizza at eight")
    t.tap("Add to the log").shows("Note: Pizza at eight")
    t.tap("Tools", within="header").tap("Reinforcements", "Add to League").shows(
        "arrives to reinforce"
    )
    t.tap("Tools", within="header").tap("Victory to League").shows("Victory to League", "h1")
    t.tap("Reopen").shows("Halberd U2 moves", "h1")
