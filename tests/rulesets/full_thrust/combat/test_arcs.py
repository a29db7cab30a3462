"""Arcs on the map: turned for a ship of beta orientation, and blind astern."""

import pytest

from app.engine.core.position import REFEREE
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.full_thrust.combat import targeting
from app.rulesets.full_thrust.panels import on_the_map
from tests.rulesets.full_thrust.story import beam, duel, ship


def drawn(game):
    return on_the_map.arcs(FULL_THRUST.view(game.state, frozenset(), REFEREE).units[0])


@pytest.mark.rule("ft.arc")
@pytest.mark.parametrize(
    ("kite", "alpha", "beta"),
    [((30, 21), "F", "FP"), ((30, 19), "F", "F"), ((30, 10), "FS", "F"), ((10, 19), "A", "AS")],
)
def test_a_beta_ship_s_arcs_are_turned_clockwise(kite, alpha, beta):
    for orientation, arc, turned in (("alpha", alpha, 0), ("beta", beta, 30)):
        game = duel(ship(gun=beam(1)).but(orientation=orientation))
        game.plot(Heron=(20, 20, 90), Kite=kite)
        assert targeting.known_bearing(game.state, game["Heron"], game["Kite"]).arc == arc
        assert drawn(game).turned == turned


@pytest.mark.parametrize(("setting", "aft"), [("forbidden", False), ("coasting", True)])
def test_the_map_shades_the_aft_arc_only_if_the_ship_may_fire_through_it(setting, aft):
    wedges = drawn(duel(ship(gun=beam(1)), aft_fire=setting)).wedges
    assert [sector for sector, _ in wedges] == [0, 1, 2, *[3] * aft, 4, 5]
