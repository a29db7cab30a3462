"""Full Thrust's secrets: two games that differ only in one look the same to an outsider."""

from random import Random

import pytest

from tests.support.thorough import seeds
from tests.web.twins import RAIDERS, Twin, play_alike


@pytest.fixture
def twins(app, store):
    return Twin(app, store, "ft-boarding"), Twin(app, store, "ft-boarding")


def referees_screens(twin):
    looks = ("", "?at=1.orders&unit=u6", "?at=1.orders&unit=u6&look=1", "?sheet=u6", "/log")
    pages = [twin.read("referee", f"/GAME{look}") for look in looks]
    return [*pages, twin.read("referee", "/api/v1/GAME"), twin.read("referee", "/api/v1/GAME/log")]


@pytest.mark.parametrize(
    ("secret", "players"),
    [
        ({"order": "P2+4"}, "act"),
        ({"order": "P9", "overrule": True}, "act"),
        ({"shroud": True, "active": True}, "act"),
        (None, "act"),
        ({"order": "-1"}, "propose"),
        (None, "propose"),
    ],
)
def test_until_ships_move_no_outsider_nor_the_referee_can_tell_an_order(twins, secret, players):
    def alike():
        assert twins[0].now(Random(1)) == twins[1].now(Random(1))
        assert referees_screens(twins[0]) == referees_screens(twins[1])

    for twin, order in zip(twins, [{"order": "S1"}, secret], strict=True):
        twin.let_in("referee")
        twin.do("permit", players=players)
        if secret and "shroud" in secret:
            shroud = {"type": "correct_system", "unit": "u6", "kind": "shroud"}
            twin.store.command(twin.links["referee"], "fit", shroud)
            twin.do("correct_unit", unit="u6", stealth_hull=2)
        twin.do("start")
        command = {"type": "order", **order} if order else {"type": "done"}
        giver = "reavers" if players == "propose" else "referee"
        twin.store.command(twin.links[giver], "mine", command | {"unit": "u6"})
    alike()
    for twin in twins:
        for request in twin.view.requests:
            twin.do("accept", request=request.id)
    for kind, fields in (
        ("undo", {}),
        ("redo", {}),
        ("done", {}),
        ("order_of_play", {"order": ["patrol"]}),
    ):
        for twin in twins:
            twin.do(kind, **fields)
        alike()
    assert twins[0].past() == twins[1].past()
    for twin in twins:
        twin.do("done")
    assert "4 S1 : 4" in twins[0].read("spectator", "/api/v1/GAME/log")
    assert twins[0].now(Random(1)) != twins[1].now(Random(1))


def test_a_launch_is_as_secret_as_any_order(twins):
    for twin, launch in zip(twins, ([], [{"group": "u5a", "marines": 6}]), strict=True):
        twin.do("start")
        twin.do("order", unit="u5", launch=launch)
        twin.do("done")
    assert (twins[0].now(Random(1)), twins[0].past()) == (twins[1].now(Random(1)), twins[1].past())


def test_its_own_side_sees_an_order_and_the_referee_does_by_a_logged_look(twins):
    twin, page = twins[0], "/GAME?at=1.orders&unit=u6"
    twin.let_in("referee")
    twin.let_in("reavers")
    twin.do("start")
    twin.do("order", unit="u6", order="P2+4")
    assert "4 P2 +4 : 8" in twin.read("reavers", page)
    twin.do("look", unit="u6")
    assert "4 P2 +4 : 8" in twin.read("referee", f"{page}&look=1")
    assert "P2 +4" not in twin.read("referee", page) + twin.read("referee", "/GAME?sheet=u6")
    assert "looks at the order for Shrike" in twin.read("patrol", "/api/v1/GAME/log")
    assert "P2 +4" not in twin.read("patrol", "/api/v1/GAME")


@pytest.mark.rule("ft.hidden")
@pytest.mark.parametrize("seed", seeds(1, 2))
@pytest.mark.thorough
def test_a_hidden_carrier(twins, seed):
    secret = twins[1]
    secret.do("add_unit", seat="reavers", design="carrier", name="Nemesis", hidden=True)
    (nemesis,) = (unit.id for unit in secret.view.state.units if unit.name == "Nemesis")
    for twin in twins:
        twin.do("start", dice="real")

    def something_secret(random):
        orders = [o.command for o in secret.view.offers if (o.unit, o.kind) == (nemesis, "order")]
        others = [
            {"type": "correct_unit", "unit": nemesis, "hull_left": random.randint(9, 30)},
            {"type": "correct_system", "unit": nemesis, "system": "power_core", "hits": 1},
            {"type": "correct_group", "unit": f"{nemesis}a", "endurance": random.randint(1, 5)},
        ]
        if random.random() < 0.3:
            secret.send(random.choice([o for o in orders if "recover" not in o] + others))

    play_alike(twins, seed, lambda offer: True, something_secret)
    assert "Nemesis" not in str(secret.past())


def test_a_hidden_ship_that_fires_is_revealed(twins):
    twin = twins[0]
    twin.do("hide", unit="u6")
    twin.do("start")
    while twin.view.state.step != "fire":
        twin.send(next(o.command for o in twin.view.offers if not o.unit))
    assert '"u6"' not in twin.read("patrol", "/api/v1/GAME")
    twin.do("fire", unit="u6", target="u1", range=5, arc="F")
    assert "Shrike (R2) is revealed" in twin.read("patrol", "/api/v1/GAME/log")


@pytest.mark.rule("ft.closed")
@pytest.mark.parametrize("seed", seeds(1, 2))
@pytest.mark.thorough
def test_closed_sheets(twins, seed):
    """The sheets differ only where nothing that happens here could show it."""
    for more, twin in enumerate(twins):
        for unit in RAIDERS:
            twin.do("correct_unit", unit=unit, hull=600 + 300 * more, armour=5 * more)
            twin.do("correct_system", unit=unit, kind="manual", label=f"Secret {more}")
            twin.do("correct_people", unit=unit, side="reavers", trade="marine", count=20 + more)
        twin.do("correct_system", unit="u5", system="s3", loads=20 + more)
        twin.do("permit", sheets="closed")
        twin.do("start", dice="real")
    play_alike(twins, seed, lambda offer: offer.kind != "board" and offer.unit != "u5")


@pytest.mark.parametrize(
    ("secret", "options"),
    [
        ({"ftl": True}, {}),
        ({"ftl": True}, {"play": "sheets"}),
        ({"ftl": True}, {"sheets": "closed"}),
        ({"shroud": True}, {"play": "sheets"}),
        ({"shroud": True}, {"sheets": "closed"}),
        ({"ram": "u1"}, {}),
        ({"roll": True}, {}),
    ],
)
def test_nobody_can_tell_a_special_order_while_salvos_launch(twins, secret, options):
    for twin, order in zip(twins, ({}, secret), strict=True):
        twin.let_in("referee")
        twin.do("settings", settings={"ramming": True})
        twin.do("permit", sheets=options.get("sheets", "open"))
        twin.do("play", play=options.get("play", "guided"))
        for kind in ("ftl", "shroud", "rack"):
            fit = {"type": "correct_system", "unit": "u6", "kind": kind}
            twin.store.command(twin.links["referee"], kind, fit)
        twin.do("start")
        twin.do("order", unit="u6", **order)
        twin.do("done")
        if "play" not in options:
            twin.do("order_of_play", order=["patrol"])
    offered = {(offer.kind, offer.unit) for offer in twins[0].view.offers}
    assert ("launch", "u6") in offered or "play" in options
    assert twins[0].now(Random(1)) == twins[1].now(Random(1))
    assert referees_screens(twins[0]) == referees_screens(twins[1])
    for look in ("at=1.salvos&unit=u6", "at=1.sheets&tool=launch&unit=u6"):
        assert len({twin.read("referee", f"/GAME?{look}") for twin in twins}) == 1


def test_changing_a_squadrons_order_does_not_show_which_carrier_is_launching(twins):
    for twin, launch in zip(twins, ([], [{"group": "u5a", "marines": 6}]), strict=True):
        twin.let_in("referee")
        for unit in RAIDERS:
            twin.do("correct_unit", unit=unit, squadron="Van")
        twin.do("start")
        twin.do("order", unit="u5", launch=launch)
        twin.do("order", unit="u6", order="+1", squadron=True)
    assert referees_screens(twins[0]) == referees_screens(twins[1])
    for twin in twins:
        twin.do("order", unit="u6", order="+2", squadron=True, change=True)
    assert (twins[0].now(Random(1)), twins[0].past()) == (twins[1].now(Random(1)), twins[1].past())
    orders = [twin.store.open(twin.id).state.units["u5"].order for twin in twins]
    assert [(order.change, len(order.launch)) for order in orders] == [(2, 0), (0, 1)]
