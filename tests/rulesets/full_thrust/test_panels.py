"""What Full Thrust's panels keep from a viewer, and the choices that they refuse."""

import pytest

from app.engine.core.position import REFEREE, Viewer
from app.engine.core.refusals import Gone
from app.engine.panels.base import Situation
from app.rulesets.full_thrust import FULL_THRUST
from tests.rulesets.full_thrust.story import PDS, SCREEN, Story, hangar, part, ship


def panel(story, viewer=REFEREE, **choices):
    nobody = frozenset()
    view = FULL_THRUST.view(story.state, nobody, viewer)
    now = Situation(story.state, view, nobody, viewer, choices, nobody, ())
    return FULL_THRUST.panels.play(now).panel


@pytest.mark.parametrize(("sheets", "note"), [("open", "3 BFs"), ("closed", "")])
def test_point_defence_counts_a_boarding_party_only_with_open_sheets(sheets, note):
    story = Story(Red={"Heron": ship(marines=3)}, Blue={"Kite": ship(pds=PDS)})
    story.state = story.state.but(sheets=sheets)
    story.to("move").do("cross", unit="Heron", target="Kite", marines=3).to("defence")
    ((_, (threat,)),) = panel(story, Viewer(role="seat", seat="Blue")).ships
    assert threat.note == note


def test_a_launch_that_can_no_longer_be_made_refuses_the_order():
    story = Story(Red={"Heron": ship(bay=hangar())}, Blue={"Kite": ship()})
    assert panel(story, launch="Herona").command("order").launch[0].group == "Herona"
    story.do("correct_system", unit="Heron", system="bay", hits=1)
    with pytest.raises(Gone, match="can no longer"):
        panel(story, launch="Herona").command("order")


def test_an_order_that_came_in_meanwhile_is_not_written_over():
    story = Story(Red={"Heron": ship()}, Blue={"Kite": ship()}).do("order", unit="Heron")
    with pytest.raises(Gone, match="already has its order"):
        panel(story, unit="Heron", keys="turn-1").command("order")


def test_a_needle_whose_mark_has_gone_refuses_the_volley():
    story = Story(Red={"Heron": ship(gun=part("needle"))}, Blue={"Kite": ship(screen=SCREEN)})
    aimed = {"unit": "Heron", "target": "Kite", "aim-gun": "screen"}
    assert panel(story.to("fire"), **aimed).command("fire").shots[0].system == "screen"
    story.do("correct_system", unit="Kite", system="screen", hits=1)
    with pytest.raises(Gone, match="no longer there"):
        panel(story, **aimed).command("fire")


def test_a_groups_panels_give_its_escort_its_salvo_and_an_attack_with_guns_only():
    carrier = ship(a=hangar("missile"), b=hangar("torpedo", robot=True))
    story = Story(Red={"Heron": carrier}, Blue={"Kite": ship()}).launch("Heron", "Herona", "Heronb")
    assert panel(story.to("fighters"), unit="Herona").command("escort:Heron").target == "Heron"
    assert panel(story, unit="Heronb", secondary="1").command("finish").secondary
    assert panel(story.to("salvos")).command("launch").type == "launch_missiles"
    keeping = panel(story.to("allocate"), unit="Heronb", keep="1")
    assert keeping.command("engage:Kite")["guns_only"]
    assert not keeping.may_dash


def test_a_volley_offers_the_rule_of_the_weapon_that_fires():
    story = Story(Red={"Heron": ship(gun=part("kgun", rating=1))}, Blue={"Kite": ship()})
    assert panel(story.to("fire"), unit="Heron", target="Kite").rule == "ft.kgun"
