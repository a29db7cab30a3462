"""The manual's two walk-throughs, tap for tap. `take` is called wherever a page has a picture."""


def link_in(t):
    return t.page.locator(".address").inner_text().split("/", 3)[3]


def first_game(t, phone, take):
    """docs/referee/first-game.md"""
    t.begin("Picket at Tannis Gap", "Start with real dice")
    t.tap("Roll initiative").roll(8, 3).shows("Initiative to Union")
    t.tap("League: all moved", "Union: all moved").shows("Long Winter L1 attacks", "h1")
    t.tap("Steadfast", "Launch", "Launch the salvo").shows("M1", "nav")
    t.tap("Targets", "League: all done").shows("Steadfast U1 attacks", "h1")

    t.tap("Jackdaw", "5–14″").pick("Arc", "Fore").pick("Side struck", "Side")
    take(t, "aiming")
    t.tap("Fire all").roll(8).roll(6).roll(9, 3)
    take(t, "referee")
    t.roll(2).roll(7).roll(1).has_hull("Jackdaw", 2).shows("−1 Accuracy next round", "nav")

    t.undo().shows("Damage effect", "main").tap("Redo", within="header").has_hull("Jackdaw", 2)
    t.open_sheet("Thistle").tap("Hull box 1").has_hull("Thistle", 3).tap("Back to the game")

    t.tap("App dice", within="header").tap("Union: all done").shows("Round 2", "header")
    t.tap("League").tap("Union: all moved").tap("Share", within="header")
    phone.page.goto(link_in(t))
    take(phone.tap("League").shows("Long Winter L1 moves", "h1"), "phone")

    t.tap("Back to the game").tap("Tools", within="header").tap("Victory to Union")
    t.touch(t.page.get_by_role("link", name="The report")).shows("First blood")


def first_turn(t, take):
    """docs/referee/first-turn.md"""
    t.begin("Contact off Sable Reach", "Start with real dice").shows("Argent C1 orders", "h1")
    t.tap("P1", "+2").shows("5 MU on course 3; pivot 1 to port, 5 MU on course 2")
    take(t, "order")
    t.tap("Order in", "Concord: straight on", "Dominion: straight on")

    t.tap("Roll initiative").roll(5, 2).shows("Iron Duchess D1 may launch", "h1")
    t.tap("Everyone: no launches").shows("Move the models", "h1").tap("All moved")

    t.shows("Argent C1 fires", "h1").tap("Basilisk", "12–18").pick("Arc", "F, fore")
    t.tap("Fire all").roll(1, 4, 5, 6).roll(4).roll(4).roll(4).shows("Threshold check", "main")
    take(t.tap("Fire control"), "threshold")
    t.tap("1 loss").has_hull("Basilisk", 11).shows("loses Fire control", "aside")

    take(t.shows("Iron Duchess D1 fires", "h1").tap("Tern"), "result-keys")
    t.tap("2 damage in all", exact=True).shows("Tern C2 loses", "aside")
    t.tap("Concord: no more fire", "Dominion: no more fire")

    t.shows("Basilisk", "h1").roll(6).shows("repairs Fire control", "aside")
    t.shows("Turn 2", "header")
    take(t.open_sheet("Basilisk").shows("Hull: 11 of 16 left"), "sheet")
