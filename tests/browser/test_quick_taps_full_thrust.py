"""Full Thrust's panels, tapped without waiting on a link with a 600 ms round trip."""

import pytest
from playwright.sync_api import expect

from tests.support.api_game import ApiGame

TABLET, PHONE = (1180, 820), (360, 740)
ARGENT, TERN, PLOVER, DIVIDEND, GALLOWS, SHRIKE, BURR = (f"u{n}" for n in range(1, 8))
MAIN_BUTTON = None
"""The last in the footer, whose words change as the answers to earlier taps arrive."""


class Hall:
    """The Bullion Run, put in position through the API, and its referee on slow Wi-Fi."""

    def __init__(self, game, device, link):
        self.game, self._device, self._link = game, device, link

    def fit(self, ship, kind):
        assert self.game.send({"type": "correct_system", "unit": ship, "kind": kind}).is_success

    def system_of(self, ship, kind):
        systems = next(u["systems"] for u in self.game.view()["state"]["units"] if u["id"] == ship)
        return next(key for key, system in systems.items() if system["kind"] == kind)

    def skip_to(self, step):
        while (now := self.game.view()["state"]["step"]) != step:
            if now == "initiative":
                self.game.do("order_of_play", order=["reavers"])
            else:
                self.game.do("done")

    def turn_to(self, size=TABLET, **choices):
        self.t = t = self._device(self._link, size=size, at=self.game.link())
        view = self.game.view()
        query = "".join(f"&{name}={value}" for name, value in choices.items())
        t.page.goto(f"{t.path}?at={view['round']}.{view['state']['step']}{query}")
        self._link.round_trip = 0.6
        return t

    def tap(self, *buttons):
        """Each is a name, or a group's name and a name in it."""
        for each in buttons:
            if each is MAIN_BUTTON:
                self.t.quickly(self.t.page.locator(".foot button").last)
            elif isinstance(each, str):
                self.t.quickly(self.t.button(each, ".panel"))
            else:
                group = self.t.page.get_by_role("group", name=each[0], exact=True)
                self.t.quickly(group.get_by_role("button", name=each[1], exact=True))
        return self.t

    def unit(self, key):
        """As its own side sees it, once every tap is in."""
        self.t.settle()
        seat = next(u["seat"] for u in self.game.view()["state"]["units"] if u["id"] == key)
        return next(u for u in self.game.view(seat)["state"]["units"] if u["id"] == key)

    def helm(self, key):
        return self.unit(key)["order"]["helm"]


@pytest.fixture
def hall(device, link, shared_server):
    def make(**options):
        game = ApiGame(shared_server.client, "ft-boarding", dice="real", **options)
        return Hall(game, device, link)

    return make


def test_the_order_pad_takes_every_key_and_typed_text(hall):
    h = hall()
    for ship in (PLOVER, DIVIDEND):
        h.game.do("correct_unit", unit=ship, squadron="Convoy")
    t = h.turn_to(PHONE, unit=ARGENT)
    h.tap("P1", "−3")
    expect(t.page.locator('.keys [aria-pressed="true"]')).to_have_text(["P1", "−3"])
    h.tap("Order in")
    assert h.helm(ARGENT) == "P1 −3"

    field = t.page.get_by_label("Order", exact=True)
    field.fill("s1")
    h.tap("+2", "Order in")
    assert h.helm(TERN) == "S1 +2"
    field.fill("+1")
    h.tap("Squadron")
    assert (h.helm(PLOVER), h.helm(DIVIDEND)) == ("+1", "+1")

    # Thrust 4 cannot do both, which the pad has had no time to show.
    h.tap("P2", "+4", "Order in").shows("takes 6 thrust", ".notice")
    assert h.unit(GALLOWS)["order"] is None
    t.page.locator(".notice [data-dismiss]").click()
    h.tap("Launch shuttles", ("Marines who go", "4"), ("Crew who go", "1"), "Order in")
    (sortie,) = h.unit(GALLOWS)["order"]["launch"]
    assert (h.helm(GALLOWS), sortie["marines"], sortie["crew"]) == ("", 4, 1)

    # An order that is in is where the next taps start from.
    t.quickly(t.button("R1 Gallows", "nav"))
    h.tap("Look at it")
    t.settle()
    h.tap(("Marines who go", "2"), "Change the order")
    (sortie,) = h.unit(GALLOWS)["order"]["launch"]
    assert (sortie["marines"], sortie["crew"]) == (2, 1)


@pytest.mark.thorough
def test_on_the_map_keys_follow_a_tap_and_a_launch_has_its_load_and_aim(hall):
    h = hall(table="plotted", movement="mixed")
    t = h.turn_to(unit=ARGENT)
    t.page.touchscreen.tap(*t.on_screen((29, 24)))  # 6 MU dead ahead, at speed 4.
    h.tap("S1", "Order in")
    assert h.helm(ARGENT) == "S1 +2"

    h.game.do("done", side="patrol")
    t.shows("Gallows", "h1")
    h.tap("MD1", "TP2", "PS1", "MD3", "PS1", "Order in")
    assert h.helm(GALLOWS) == "TP2 MD3"

    h.game.do("order", unit=GALLOWS, change=True, launch=[{"group": "u5a", "marines": 1}])
    h.skip_to("fighters")
    t.shows("Gallows shuttles", "h1")
    t.page.touchscreen.tap(*t.on_screen((24, 36)))
    h.tap(MAIN_BUTTON)
    assert h.unit("u5a")["place"] == pytest.approx({"x": 24, "y": 36, "heading": 72}, abs=2)

    t.shows("may launch", "h1")
    t.page.touchscreen.tap(*t.on_screen((30, 30)))
    h.tap(("Marines who go", "2"), ("Crew who go", "1"), MAIN_BUTTON).settle()
    (salvo,) = h.game.view()["state"]["salvos"]
    assert sorted(bf["trade"] for bf in salvo["aboard"]) == ["crew", "marine", "marine"]
    assert (salvo["place"]["x"], salvo["place"]["y"]) == pytest.approx((30, 30), abs=0.5)


@pytest.mark.thorough
def test_a_crossing_its_point_defence_and_the_fight(hall):
    h = hall()
    h.skip_to("allocate")
    t = h.turn_to(unit=BURR, to=ARGENT, **{"from": BURR})
    h.tap(("Marines who go", "1"), ("Marines who go", "3"), MAIN_BUTTON).settle()
    assert len(h.game.view()["state"]["salvos"][0]["aboard"]) == 3

    h.skip_to("defence")
    less = "Point defence of Argent at boarders from Burr : one less"
    t.shows("Check the point defence", "h1")
    h.tap(less, less, less, "Point defence of Argent at boarders from Burr : one more")
    assert [each["pds"] for each in h.unit(ARGENT)["guard"].values()] == [1]

    h.game.do("assign", unit=ARGENT, guard={})
    h.game.do("correct_system", unit=ARGENT, system=h.system_of(ARGENT, "ftl"), hits=1)
    h.skip_to("fights")
    t.shows("The fight aboard Argent", "h1")
    # Of 6 marines and 5 crew, two stay on repairs.
    h.tap(("Crew who stay on repairs", "2"), "Fight this round").shows("roll 9 dice")


def test_range_arc_a_held_weapon_and_a_needle_all_count_then_one_teleporter(hall):
    h = hall()
    h.fit(SHRIKE, "firecon")
    h.skip_to("fire")
    t = h.turn_to(PHONE, unit=SHRIKE, target=TERN)
    t.page.locator(".mount select").select_option(label="FTL drive")
    held = t.page.get_by_role("switch", name="Beam 1")
    h.tap(("Range", "0–12"), ("Arc", "F, fore")).quickly(held)
    h.tap(MAIN_BUTTON)
    t.shows("roll 2 dice").tap("0 damage", exact=True).shows("Needle").roll(1)
    fired = [h.unit(SHRIKE)["systems"][key]["name"] for key in h.unit(SHRIKE)["fired"]]
    assert fired == ["Beam 2", "Needle beam"]

    h.game.do("done", side="patrol")
    t.shows("Shrike", "h1")
    h.tap("Use one at a time", "⇄ Plover").shows("Teleporter: roll a d6")


def test_a_sheet_a_threshold_check_and_the_repairs(hall):
    h = hall()
    h.fit(ARGENT, "screen")
    t = h.turn_to(sheet=ARGENT)
    more = "Speed: one more"
    h.tap("Hull box 9", "Hull box 8", "Armour box 2", "FTL drive", more, more, more)
    argent = h.unit(ARGENT)
    assert (argent["hull_left"], argent["armour_left"], argent["speed"]) == (20, 2, 7)
    assert argent["effects"] == ["1 system out"]

    h.tap("Threshold check", "Screen", "Drive", "Marine", MAIN_BUTTON)
    argent = h.unit(ARGENT)
    marines = [bf for bf in argent["aboard"] if bf["trade"] == "marine"]
    assert (argent["screens"], argent["thrust"], len(marines)) == (0, 2, 5)

    h.skip_to("repairs")
    t.shows("repair parties", "h1")
    h.tap(("Parties on Drive", "0"), ("Parties on Screen", "1"), ("Parties on FTL drive", "2"))
    h.tap("Roll the repairs").shows("roll 2 dice").roll(5, 5)  # Only two parties mend on a 5.
    out = [each["name"] for each in h.unit(ARGENT)["systems"].values() if each["hits"]]
    assert sorted(out) == ["Drive", "Screen"]


def test_arcs_and_objectives_on_a_sheet(hall):
    h = hall()
    h.game.do("correct_unit", unit=ARGENT, objectives=["Gold", "Maps", "Spy"])
    beam = h.system_of(ARGENT, "beam")
    t = h.turn_to(PHONE, sheet=ARGENT, part=beam)
    t.quickly(t.page.get_by_text("Change a system’s numbers"))
    t.quickly(*(t.button(arc, ".panel", exact=True) for arc in ("FP", "AS", "A")))
    h.tap("Remove: ★ Spy", "Remove: ★ Gold")
    t.page.get_by_role("textbox", name="An objective").fill("Tea")
    h.tap("Add: An objective")
    argent = h.unit(ARGENT)
    assert argent["systems"][beam]["arcs"] == ["F", "FS", "AS", "A"]
    assert argent["objectives"] == ["Maps", "Tea"]
