import pytest

from app.rulesets.full_thrust.shipyard import costs
from app.rulesets.full_thrust.shipyard.documents import record
from app.rulesets.full_thrust.state.designs import Design
from tests.rulesets.full_thrust.story import FIRECON, Story, beam, duel, part, ship

rule = pytest.mark.rule
MOUNTED = beam(2, "F").but(turret="t")
HERON = ship(t=part("turret", arcs=("F", "FS", "AS")), a=MOUNTED, b=MOUNTED, more=FIRECON)
AT_KITE = {"unit": "Heron", "target": "Kite", "range": 6}


@rule("ft.turret")
def test_its_weapons_bear_only_where_its_order_turned_it_and_it_stays_there():
    game = duel(HERON).do("order", unit="Heron", mounts={"t": "AS"})
    assert (game["Heron"].systems["a"].bears, "turret" in game.log) == (("F",), False)
    game.to("fire").refused("Nothing on", "fire", **AT_KITE, arc="F")
    assert game.fire("Heron", "Kite", [4, 4, 1, 1], arc="AS")["Kite"].hull_lost == 2
    assert game.next_turn().to("fire").fire("Heron", "Kite", arc="AS").question.count == 4


def test_it_faces_only_its_own_arcs():
    duel(HERON).refused("F, FS or AS", "order", unit="Heron", mounts={"t": "FP"})
    duel(HERON).refused("F, FS or AS", "correct_system", unit="Heron", system="t", facing="A")


def test_its_weapons_share_one_target():
    game = Story(
        blue={"Heron": HERON.but(parts=HERON.parts | {"c": beam(1)})},
        red={"X": ship(), "Kite": ship()},
    )
    game.to("fire").fire("Heron", "X", [1, 1], shots=[{"weapon": "a"}])
    game.refused("one target", "fire", **AT_KITE, arc="F", shots=[{"weapon": "b"}])
    assert game.fire("Heron", "Kite").question.count == 1


def test_knocked_out_it_sticks_and_its_weapons_still_fire():
    game = duel(HERON).do("correct_system", unit="Heron", system="t", facing="FS", hits=1)
    game.refused("stays as it is", "order", unit="Heron", mounts={"t": "F"})
    assert game.to("fire").fire("Heron", "Kite", arc="FS").question.count == 4


def test_on_the_map_its_facing_decides_what_is_a_target():
    game = duel(HERON).plot(Heron=(20, 20, 90), Kite=(23, 15, 90))
    game.do("order", unit="Heron", mounts={"t": "FS"}).to("fire")
    assert game.do("fire", unit="Heron", target="Kite").question.count == 4


def test_a_survivor_is_built_as_before_and_a_removed_turret_frees_its_weapons():
    game = duel(HERON).do("correct_system", unit="Heron", system="t", facing="AS")
    assert costs.points(Design(**record(game.state, "Heron")["design"])) == costs.points(HERON)
    game.do("correct_system", unit="Heron", system="t", remove=True)
    assert game["Heron"].systems["a"].bears == ("F",)
    assert Design(**record(game.state, "Heron")["design"]).parts["a"].turret == ""
