"""Alien and home-made weapons on the screens."""

import pytest

from tests.rulesets.full_thrust.combat.test_own_weapons import own
from tests.rulesets.full_thrust.story import beam, part, shelled, ship
from tests.support.api_game import ApiGame
from tests.support.game_page import outbox
from tests.support.tablet import MISFITS, faults_on

K4, K1, PULSER = part("kgun", rating=4, arcs=("F",)), part("kgun", rating=1), part("pulser")
HUMAN = ship(a=beam(3, "F"), b=beam(2, "F"), c=beam(1), d=beam(1), e=part("pds"))
ALIEN = ship(a=K4, b=K4, c=K1, d=K1, e=part("scattergun"), f=part("mkp", arcs=("F",)))


def with_ships(device, server, *designs, **options):
    """Heron has the first design, and is the first to fire at Hulk."""
    game = ApiGame(server.client, "ft-skirmish", **options)
    for unit in game.view()["state"]["units"]:
        game.do("remove_unit", unit=unit["id"])
    ours, theirs = (seat["id"] for seat in game.view()["state"]["seats"])
    for seat, name, design in ((ours, "Heron", *designs), (theirs, "Hulk", shelled(hull=200))):
        game.do("add_unit", seat=seat, name=name, own_design=design.model_dump(mode="json"))
    device.page.goto(f"/join/{game.tokens['referee']}")
    return game


def to_fire(game):
    while (state := game.view()["state"])["step"] != "fire":
        sides = [side["id"] for side in state["sides"]]
        game.do("order_of_play", order=sides) if state["step"] == "initiative" else game.do("done")


@pytest.mark.parametrize("dice", ["app", pytest.param("real", marks=pytest.mark.thorough)])
def test_a_k_gun_cruisers_attack_takes_no_more_taps_than_a_human_ones(tablet, shared_server, dice):
    """With real dice, one of each class of K-gun hits, and no beam rolls a 6."""

    def taps(design, *faces):
        game = with_ships(tablet, shared_server, design, dice=dice, seed=1)
        to_fire(game)
        before = tablet.shows("fires", "h1").taps
        tablet.tap("Hulk").pick("Range", "12").pick("Arc", "F, fore").tap("Fire all")
        tablet.roll(*faces if dice == "real" else ()).shows("Turn 2")
        return tablet.taps - before

    assert taps(ALIEN, 5, 1, 2, 4, 2, 3) <= taps(HUMAN, 1, 2, 3, 4, 5, 4, 2)


@pytest.mark.thorough
def test_one_tap_sets_all_pulsers_and_the_order_pad_turns_a_turret(tablet):
    t = tablet.tap("Contact off Sable Reach")
    side = t.page.locator('[id^="side-"]').first.get_attribute("id").removeprefix("side-")
    gun = own(name="Harpoon", shots=2).but(turret="t")
    design = ship(a=PULSER, b=PULSER, c=gun, t=part("turret")).model_dump(mode="json")
    send(t, "add_unit", seat=side, name="Heron", own_design=design)
    t.shows("2 not yet set", "main").pick("All pulsers of Concord", "Close")
    assert faults_on(t, "set-up") == []
    t.tap("Start with real dice").shows("orders", "h1").tap("Heron", within="#fleets")
    t.pick("The turret: Harpoon", "AS")
    assert faults_on(t, "order pad") == []
    t.tap("Order in", "straight on", "straight on", "Concord")
    send(t, "done").shows("turns the turret to AS", "aside")
    t.open_sheet("Heron").shows("Pulser, close", "main").shows("facing AS, 2 shots", "main")


POST = """async ([url, body]) => (await fetch(url, {
  method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body)
})).status"""


def send(device, kind, **fields):
    taps = outbox(command={"type": kind, **fields})
    assert device.page.evaluate(POST, [f"{device.path}/taps", taps]) == 200
    return device


def test_the_range_bands_of_a_weapon_of_ones_own_can_be_touched_on_a_phone(device):
    phone = device(size=(360, 740))
    for name in ("Shipyard", "Full Thrust", "New design"):
        phone.touch(phone.page.get_by_role("link", name=name, exact=True))
    phone.tap("Your own weapon", "Add a range band")
    assert phone.page.evaluate(MISFITS, True) == []
