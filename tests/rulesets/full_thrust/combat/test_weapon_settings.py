"""Pulsers and fusion arrays: set before the battle, and asked about if they are not."""

import pytest

from app.engine.core.position import SETUP
from tests.rulesets.full_thrust.story import Story, beam, duel, part, ship
from tests.rulesets.full_thrust.test_panels import panel

PULSER = part("pulser")


def settings(game, *names):
    guns = (gun for name in names for gun in game[name].systems.values())
    return [gun.variant for gun in guns if gun.record.settable]


def two_ships():
    blue = {"A": ship(a=PULSER, b=PULSER), "B": ship(a=PULSER, b=PULSER.but(variant="long"))}
    return Story(blue=blue, red={"X": ship()})


def test_one_answer_sets_all_of_a_seats_pulsers_that_have_no_setting():
    game = two_ships()
    assert (game.question.seat, game.options) == ("blue", ["short", "medium", "long", "each"])
    assert settings(game.answer("medium"), "A", "B") == ["medium", "medium", "medium", "long"]
    assert (game.actions, game.state.step) == ((), "orders")
    assert game.to("fire").fire("A", "X", range=24).question.count == 4


def test_or_they_are_set_one_by_one():
    game = two_ships().answer("each", "short", "long", "medium")
    assert settings(game, "A", "B") == ["short", "long", "medium", "long"]
    assert "A (1) sets its pulsers: close and long" in game.log.replace(game["A"].tag, "1")


def test_set_up_gives_a_side_one_setting_and_play_does_not():
    game = two_ships().answer("long")
    everything = {"side": "blue", "kind": "pulser"}
    game.refused("has begun", "set_weapons", **everything, variant="short")
    game.state = game.state.but(step=SETUP)
    game.refused("short, medium or long", "set_weapons", **everything, variant="close")
    game.refused("no pulsers", "set_weapons", side="red", kind="pulser", variant="short")
    game.refused("no settings", "set_weapons", side="blue", kind="kgun", variant="short")
    game.do("set_weapons", **everything, variant="short")
    assert settings(game, "A", "B") == ["short"] * 4


def test_the_referee_puts_a_setting_right():
    game = duel(ship(a=PULSER)).answer("long")
    game.refused("no version or setting", "correct_system", unit="Heron", system="a", variant="x")
    game.do("correct_system", unit="Heron", system="a", variant="short")
    assert game["Heron"].systems["a"].reach == 12


def test_a_hidden_ship_is_asked_only_once_it_fires():
    game = Story(blue={"A": ship(), "B": ship(a=beam(1))}, red={"X": ship(a=beam(1))})
    game.do("hide", unit="A").do("correct_system", unit="A", kind="pulser")
    assert game.actions == ()
    assert game.to("fire").fire("A", "X", "short").question.count == 6


def test_a_fusion_array_gives_up_a_turns_fire_to_change():
    game = duel(ship(a=part("fusion_array", variant="flare"), b=beam(1)))
    game.refused("flare or torpedo", "order", unit="Heron", mounts={"a": "F"})
    order = panel(game, unit="Heron", **{"mount-a": "torpedo"}).command("order")
    game.do("order", unit="Heron", mounts=order.mounts)
    assert settings(game, "Heron") == ["flare"]
    assert game.to("fire").fire("Heron", "Kite", 1).actions == ()
    game.next_turn().to("fire").fire("Heron", "Kite", 1)
    assert (game.question.title, game.question.needs) == ("Fusion torpedoes", 6)


@pytest.mark.parametrize("gun", [PULSER.but(variant="long"), beam(1)])
def test_no_other_weapon_changes_by_order(gun):
    duel(ship(a=gun)).refused("neither a turret", "order", unit="Heron", mounts={"a": "short"})
