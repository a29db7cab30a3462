"""Full Thrust on the screens: a boarding fight on three devices, tap budgets, and fit."""

import pytest

from tests.support.tablet import faults_on

PHONE = {"size": (360, 740)}


def seated(device, referee, seat):
    phone = device(**PHONE)
    phone.page.goto(referee.page.locator(".address").inner_text().split("/", 3)[3])
    return phone.tap(seat)


@pytest.mark.thorough
def test_a_boarding_fight_of_three_turns_on_a_tablet_and_two_phones(device):
    t = device().begin("The Bullion Run").tap("Share", within="header")
    patrol, reavers = seated(device, t, "Patrol"), seated(device, t, "Reavers")
    t.tap("Back to the game")

    def orders_and_initiative():
        patrol.shows("orders", "h1").tap("straight on")
        reavers.shows("orders", "h1").tap("straight on")
        t.shows("Who has the initiative", "h1").tap("Patrol")

    def to_fire():
        t.shows("Move the models", "h1").tap("All moved", "Everyone")
        patrol.shows("fires", "h1").tap("no more fire")

    # Turn 1. Six marines go by torpedo. Five lock on, and Tern's point defence kills one.
    orders_and_initiative()
    reavers.shows("Gallows R1 may launch", "h1").tap("Launch with 6", "Burr holds")
    t.shows("Move the models", "h1").tap("All moved")
    reavers.shows("nearest to the aim point").tap("Tern")
    t.shows("do boarders cross", "h1").tap("Everyone")
    patrol.shows("Check the point defence", "h1").tap("Open fire")
    reavers.shows("Lock-on").roll(5)
    patrol.shows("Point defence of Tern at").roll(4)
    t.shows("Aboard Tern Pa2 by torpedo: 4 marines", "aside")
    patrol.shows("fires", "h1").tap("no more fire")
    reavers.shows("fires", "h1").tap("no more fire")

    # Five defenders score 2. Four boarders score 4, and life support stands for two of them.
    patrol.shows("The fight aboard Tern", "h1").tap("Fight this round").roll(4, 5, 1, 2, 3)
    reavers.shows("Boarders (Reavers) inflict: roll 4 dice").roll(1, 4, 3, 6).roll(4)
    patrol.shows("may give up systems for 2 of its 4").tap("Life support")
    assert faults_on(patrol, "giving up systems", scrolls=True) == []
    patrol.tap("Lose 2 marines, and these").roll(6)
    t.shows("Patrol 3 left, having lost 2 marines; Reavers 2 left", "aside")

    # Turn 2. Shrike's teleporters roll 6, 4 and then 5: four more marines go across.
    orders_and_initiative()
    reavers.shows("may launch", "h1").tap("no launches")
    to_fire()
    reavers.shows("fires", "h1").tap("Shrike").pick("Teleport to", "Tern").roll(6, 4).roll(5)
    reavers.shows("Up to 4").tap("Teleport 4 BFs", "no more fire")
    patrol.shows("The fight aboard Tern", "h1").tap("Fight this round").roll(5, 1, 1)
    reavers.shows("roll 6 dice").roll(4, 4, 1, 1, 2, 3)
    patrol.shows("for 1 of its 2").tap("Lose 1 marine and 1 crew, and no system")

    # Turn 3. The last defender falls, and the ship is taken.
    orders_and_initiative()
    reavers.shows("may launch", "h1").tap("no launches")
    to_fire()
    reavers.shows("fires", "h1").tap("no more fire")
    patrol.shows("The fight aboard Tern", "h1").tap("Fight this round").roll(2)
    reavers.shows("roll 5 dice").tap("2 casualties", exact=True)
    patrol.shows("The defenders all fall").tap("Lose 1 crew, and no system")
    t.shows("Tern Pa2 is taken by Reavers", "aside").shows("218 points", "nav").shows("Turn 4")


def test_tap_budgets(tablet):
    t = tablet
    assert t.counting(lambda: t.begin("The Bullion Run", "app’s dice").shows("Turn 1")) <= 3
    t.tap("Tern", within="nav")
    assert t.counting(lambda: t.tap("P2", "+4").shows("4 P2 +4 : 8").tap("Order in")) <= 3
    assert "P2 +4" not in t.page.content()
    t.page.get_by_label("Order", exact=True).fill("P9")
    t.tap("Order in").shows("can turn 2 points, not 9", ".notice")
    t.page.get_by_label("Order", exact=True).fill(" s1 ")
    t.tap("Order in", "straight on")

    def shuttles():
        t.tap("Launch shuttles").pick("Marines who go", "5").pick("Crew who go", "1").tap(
            "Order in"
        )

    def torpedoes():
        t.pick("Marines who go", "3").tap("Launch with 3").shows("with 3 marines", ".told")

    assert t.counting(shuttles) <= 5
    t.tap("straight on")
    assert t.counting(lambda: t.tap("Roll initiative").shows("with 5 marines and 1 crew")) == 1
    t.undo().tap("Patrol", "has moved")
    assert t.counting(torpedoes) <= 5
    t.tap("Burr holds").shows("pivot 1 to port, 4 MU on course 2")
    assert t.counting(lambda: t.tap("Tern has moved")) == 1
    assert t.counting(lambda: t.tap("All moved").shows("nearest to the aim point")) == 1
    t.tap("None").tap("Burr", within="nav").tap("Plover", "Send 4", "Everyone")
    t.tap("Point defence of Plover at boarders from Burr : one less", "one less", "Open fire")

    def fire_all():
        t.tap("Gallows").pick("Range", "24–36").pick("Arc", "FP").tap("Fire all")
        t.shows("fires Beam 3 at Gallows", ".told")

    assert t.counting(fire_all) <= 4
    assert t.counting(lambda: t.open_sheet("Tern").tap("Hull box 3").has_hull("Tern", 6)) <= 2
    t.tap("Real dice", within="header").tap("Threshold check")
    assert (
        t.counting(lambda: t.tap("FTL drive", "Beam 1", "2 losses").shows("loses Beam 1 and FTL"))
        == 3
    )
    t.tap("App dice", within="header").tap("no more fire", "no more fire")
    assert t.counting(lambda: t.tap("Fight this round").shows("Fighting aboard Plover")) == 1


def tour(t):
    t.tap("The Gates of Ormuz")
    yield "set-up"
    t.tap("real dice", "P1", "+2")
    yield "orders"
    t.tap("Squadron").tap("High Summer", within="nav").tap("Launch torpedo")
    t.tap("Order in").tap("Open Hand", within="nav").tap("Launch shuttles")
    yield "shuttles"
    t.tap("Order in", "straight on", "straight on", "Concord", "all moved")
    yield "salvos"
    t.tap("Launch a salvo", "Everyone")
    yield "moves"
    t.tap("All moved")
    yield "homing"
    t.tap("Long Patience")
    yield "a group's target"
    t.tap("Last Word", "does nothing")
    yield "point defence"
    t.tap("Open fire", "Too far").roll(1, 1, 1, 1, 1).tap("Too far").roll(1, 1, 1, 1)
    t.roll(1).tap("0 damage", exact=True)
    yield "targets"
    t.tap("Mastiff").pick("Range", "0–6").pick("Arc", "F,")
    yield "volley"
    t.tap("Fire all")
    yield "beam dice"
    t.tap("5 damage", exact=True).roll(1)
    yield "threshold check"
    t.tap("Drive", "1 loss").open_sheet("Argent")
    yield "sheet"
    t.tap("Back to the game", "no more fire", "no more fire")
    yield "repairs"


@pytest.mark.parametrize(("size", "theme"), [((1180, 820), "light"), ((360, 740), "dark")], ids=str)
@pytest.mark.thorough
def test_every_screen_fits(device, size, theme):
    t, faults = device(size=size, theme=theme), []
    for screen in tour(t):
        faults += faults_on(t, screen, scrolls=size[0] < 700)
    assert not faults, "\n".join(map(str, faults))
