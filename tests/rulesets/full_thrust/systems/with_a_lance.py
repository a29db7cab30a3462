"""Run by `test_registry`, on a copy of the source that has the manual's lance."""

import pytest

from app.engine.core.position import REFEREE
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.full_thrust.combat.fire import Fire, Shot
from app.rulesets.full_thrust.odds import live
from app.rulesets.full_thrust.shipyard import costs
from tests.fleets.ship_files import read
from tests.rulesets.full_thrust.story import duel, part, ship
from tests.web.routes.shipyard.visiting import Visitor

LANCER = ship(lance=part("lance", arcs=("F",)))


def test_it_has_odds():
    """Two dice each hit one time in three, for 2 on average."""
    command = Fire(unit="Heron", target="Kite", range=12, shots=(Shot(weapon="lance"),))
    toll = live.volley(duel(LANCER).to("fire").state, REFEREE, command)
    assert (toll.mean, toll.damaged) == pytest.approx((4 / 3, 5 / 9))


def test_it_is_offered():
    game = duel(LANCER).to("fire")
    offers = FULL_THRUST.offers(game.state, frozenset())
    fire = next(each.command for each in offers if each.kind == "fire" and each.unit == "Heron")
    game.do("fire", unit="Heron", target="Kite", range=fire.range, arc=fire.arc)
    assert (game.question.title, game.question.count) == ("Lances", {12: 2, 24: 1}[fire.range])


def test_it_is_imported_and_priced():
    weapons = [{"name": "lance", "leftArc": "F", "numArcs": 2}]
    (fleet,) = read({"mass": 20, "hull": {"points": 4}, "weapons": weapons}).found
    assert ("Lance", 4, 12) in costs.bill(fleet.document.ships[0].design)


def test_the_shipyard_stocks_it_and_draws_it(app):
    visitor = Visitor(app)
    page = visitor.tap(
        visitor.open("/shipyard/new?ruleset=full-thrust&kind=design"), "add parts Lance"
    )
    assert 'd="M0 7V-7M-3-3 0-7 3-3"' in page.text
    assert "<td>Lance</td>" in page.text
