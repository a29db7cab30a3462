"""The tap budgets for just the result, and for a guided attack with real dice."""

import re

from tests.support.api_game import ApiGame
from tests.support.tablet import faults_on


def at_fire(server, scenario, first, **options):
    game = ApiGame(server.client, scenario, dice="real", **options)
    if scenario.startswith("ft"):
        game.do("done")
    view = game.do("order_of_play", order=[first])
    while view["phase"] not in ("fire", "attack"):
        view = game.do("done")
    return game


def join(device, game, who="referee"):
    device.page.goto(f"/join/{game.tokens[who]}")
    return device


def damage(device, amount):
    return device.tap(f"{amount} damage in all", exact=True)


def test_full_thrust(device, shared_server):
    game = at_fire(shared_server, "ft-boarding", "patrol")
    t = join(device(), game)

    def result():
        damage(t.tap("Gallows"), 3).shows("Gallows R1 loses 3 armour").shows("Gallows R1 fires")

    def past_armour():
        damage(t.tap("Argent").pick("Past armour", "2"), 5).has_hull("Argent", 25)

    def guided():
        """Only the class 3 beam reaches, so the arc changes nothing."""
        t.tap("Gallows").pick("Range", "24–36")
        assert faults_on(t, "the first handful") == []
        t.tap("1 damage", exact=True).shows("fires Beam 3 at Gallows R1: 1 damage")

    assert t.counting(guided) == 3
    t.undo()
    assert t.counting(result) == 2
    assert t.counting(past_armour) == 3
    assert t.counting(lambda: t.tap("Fired: no damage").shows("fires: no damage", ".told")) == 1
    assert t.scrolls == 0

    game = ApiGame(shared_server.client, "ft-skirmish")
    game.do("done")
    game.do("order_of_play", order=["concord"])
    assert join(t, game).counting(lambda: t.tap("Launch a salvo").shows("M1", "nav")) <= 3


def test_sword_of_terra_on_a_players_phone(device, shared_server):
    game = at_fire(shared_server, "terra-skirmish", "league")
    phone = join(device(size=(360, 740)), game, "union")

    def one_hit_of_two():
        phone.tap("Long Winter").pick("Damaging hits", re.compile("^1$"))
        assert faults_on(phone, "just the result", scrolls=True) == []
        damage(phone, 2).shows("Halberd U2 attacks", "h1")

    def result():
        damage(phone.tap("Jackdaw"), 1).shows("Jackdaw L2 loses 1")

    assert phone.counting(one_hit_of_two) == 3
    assert phone.counting(result) == 2
    assert phone.counting(lambda: phone.tap("Fired: no damage").shows("no damage", ".told")) == 1
    assert phone.scrolls == 0
