"""What was declared in Full Thrust is what happens."""

import pytest

from app.engine.core.position import Viewer
from app.engine.core.refusals import AgainstTheRules
from app.rulesets.full_thrust import FULL_THRUST
from tests.rulesets.full_thrust.story import FIRECON, PDS, Story, beam, duel, hangar, part, ship
from tests.rulesets.full_thrust.test_panels import panel

AS_WRITTEN = {"overrule": True, "as_written": True}


def tap(story, action, **choices):
    command = panel(story, **choices).command(action).as_json()
    return story.do(command.pop("type"), **command)


@pytest.mark.parametrize(
    ("fields", "course", "speed", "told"),
    [
        ({"overrule": True}, 3, 4, "P3+2, is illegal and counts as none"),
        (AS_WRITTEN, 12, 6, "P3+2, is illegal but is carried out as written"),
    ],
)
def test_an_overruled_order_has_either_meaning(fields, course, speed, told):
    game = duel().do("order", unit="Heron", order="P3+2", **fields)
    assert "P3" not in game.log
    game.to("move")
    assert (game["Heron"].course, game["Heron"].speed) == (course, speed)
    assert told in game.log


def test_as_written_is_no_overruling_by_itself():
    duel().refused("can turn 2 points", "order", unit="Heron", order="P3", as_written=True)


def test_as_written_a_carrier_turns_as_it_launches_and_a_ship_with_no_bridge_obeys():
    game = duel(ship(bay=hangar()))
    game.do("order", unit="Heron", order="S1", launch=[{"group": "Herona"}], **AS_WRITTEN)
    game.to("move")
    assert (game["Heron"].course, game["Herona"].flying) == (4, True)
    game = duel()
    game.state = game.state.with_piece(game["Heron"].with_system("bridge", hits=1, turns_left=3))
    assert game.do("order", unit="Heron", order="S1", **AS_WRITTEN).to("move")["Heron"].course == 4


def fleet(**parts):
    return Story(blue={"Heron": ship(**parts), "Egret": ship(**parts)}, red={"Kite": ship()})


def test_straight_on_for_the_side_keeps_a_launch_or_an_order_that_is_on_the_screen():
    game = tap(fleet(bay=hangar()), "rest", unit="Heron", launch="Herona")
    assert [game[name].activity for name in ("Heron", "Egret", "Kite")] == ["done"] * 2 + [
        "waiting"
    ]
    assert (game.to("fighters")["Herona"].flying, game["Egreta"].flying) == (True, False)
    game = tap(fleet(), "rest", unit="Heron", keys="turn-2").to("move")
    assert (game["Heron"].course, game["Egret"].course) == (1, 3)


def test_a_seat_cannot_pass_for_others_along_with_its_order():
    state = fleet().state
    for rest, allowed in (({"seat": "blue"}, True), ({"seat": "red"}, False), ({}, False)):
        command = FULL_THRUST.read({"type": "order", "unit": "Heron", "rest": rest})
        assert FULL_THRUST.seat_may(state, "blue", command) == allowed


def test_a_point_on_the_map_leaves_a_launch_alone():
    game = fleet(bay=hangar()).plot(Heron=(10, 10, 90), Egret=(10, 20), Kite=(40, 10))
    assert "launch" not in panel(game, unit="Heron").point.replaces
    command = panel(game, unit="Heron", launch="Herona", x="18", y="12").command("order")
    assert (command.order, [each.group for each in command.launch]) == ("", ["Herona"])


def test_as_suggested_for_everyone_keeps_the_repair_plan_on_the_screen():
    game = fleet(pds=PDS).knock_out("Heron", "firecon", "pds").knock_out("Egret", "firecon", "pds")
    tap(game.to("repairs"), "rest", unit="Heron", last="pds", **{"parties-pds": "1"})
    assert game.trials == ["pds"]
    assert game.answer(6).trials == ["firecon"]
    assert (game.answer(6).out("Heron"), game.out("Egret")) == ({"firecon"}, {"pds"})


@pytest.mark.parametrize(
    ("point", "x", "endurance"), [({}, 10, 5), ({"x": "12", "y": "10"}, 12, 4)]
)
def test_picking_a_groups_target_on_the_map_moves_it_only_if_a_point_was_given(point, x, endurance):
    game = duel(ship(bay=hangar())).plot(Heron=(10, 10, 90), Kite=(10, 12, 90))
    tap(game.launch("Heron").to("allocate"), "finish", unit="Herona", target="Kite", **point)
    group = game["Herona"]
    assert (group.target, group.place.x, group.endurance) == ("Kite", x, endurance)


def test_a_recovery_that_fails_says_why():
    game = duel(ship(bay=hangar())).plot(Heron=(10, 10, 90), Kite=(10, 40, 90))
    game.launch("Heron").next_turn().do("order", unit="Heron", recover=True).next_turn()
    assert game["Herona"].flying  # It stayed at 10, and its carrier is now at 18.
    assert "recovers nothing. No group of its side is in flight within 6 MU." in game.log
    game = duel(ship(bay=hangar())).launch("Heron").next_turn()
    game.do("order", unit="Heron", recover=True).next_turn(set())
    assert "recovers nothing. No group lands." in game.log
    assert "note" not in {fact.kind for fact in game.facts}


def tied_up(craft):
    """Heron's fighters take on Kite's, which go for Heron. Nobody scores."""
    game = duel(ship(bay=hangar(), a=PDS, b=PDS), ship(bay=hangar()))
    game.launch("Heron").launch("Kite").to("allocate").do(
        "correct_group", unit="Herona", craft=craft
    )
    game.do("engage", unit="Herona", target="Kitea").do("engage", unit="Kitea", target="Heron")
    return game.answer([1] * craft, [1] * 6)


def test_point_defence_has_nothing_to_do_against_a_group_that_is_wholly_tied_up():
    game = tied_up(6)
    assert (game.state.round, game.actions, game["Kitea"].craft) == (2, (), 6)
    assert "Point defence" not in game.log


def test_point_defence_and_its_odds_are_against_the_craft_that_a_dogfight_leaves_free():
    game = tied_up(5)
    ((_, (threat,)),) = panel(game, Viewer(role="seat", seat="blue")).ships
    # Each of two dice misses on 1 to 3.
    assert (threat.note, threat.odds.left.mean) == ("1 craft", pytest.approx(1 / 4))
    assert game.do("done", [4, 5])["Kitea"].craft == 5


def test_a_dogfight_that_starts_after_point_defence_is_assigned_is_still_fought():
    game = duel(ship(bay=hangar(), a=PDS), ship(bay=hangar())).launch("Heron").launch("Kite")
    game.to("allocate").do("engage", unit="Kitea", target="Heron").to("defence")
    game.do("engage", unit="Herona", target="Kitea", overrule=True).do(
        "done", [4] + [1] * 5, [1] * 6
    )
    assert (game.state.round, game["Kitea"].craft, game["Heron"].hull_lost) == (2, 5, 0)


def test_a_needle_beam_has_odds_only_with_a_fire_control_of_its_own():
    aimed = {"unit": "Heron", "target": "Kite", "range": "12", "aim-needle": "drive"}
    game = duel(ship(gun=beam(1), needle=part("needle"))).to("fire")
    volley = panel(game, **aimed)
    assert (volley.wanting, volley.odds) == ("Too few fire controls", None)
    with pytest.raises(AgainstTheRules, match="takes 2 fire controls"):
        tap(game, "fire", **aimed)
    assert panel(game, **aimed, held="gun").odds.damaged == pytest.approx(2 / 6)
    game = duel(ship(gun=beam(1), needle=part("needle"), second=FIRECON)).to("fire")
    assert panel(game, **aimed).odds.damaged == pytest.approx(1 - 1 / 2 * 4 / 6)


def test_a_range_stays_as_it_was_said_when_the_longest_weapon_is_lost():
    game = duel(ship(long=beam(2), short=beam(1))).to("fire").knock_out("Heron", "long")
    volley = panel(game, unit="Heron", target="Kite", range="24")
    assert (volley.band, volley.wanting) == (24, "Nothing is firing")
