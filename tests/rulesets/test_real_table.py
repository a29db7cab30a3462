"""Rules, target lists and offers ask the same checks of the same position."""

import pytest

from app.engine.space.geometry import distance
from app.rulesets.full_thrust.combat import targeting
from app.rulesets.sword_of_terra.combat import fire as terra_fire
from app.rulesets.sword_of_terra.combat.reach import TargetIndex, targets_in_reach
from tests.rulesets.full_thrust import story as ft
from tests.rulesets.sword_of_terra import story as terra

PLACES = {"Heron": (20, 10, 0), "Kite": (20, 18, 0), "Hawk": (23, 18, 0), "Barge": (40, 14, 0)}


def in_the_way(battle, unit, target):
    """A line of sight: no third ship may lie on the line between the two."""
    for other in battle.units.values():
        way_round = distance(unit.place, other.place) + distance(other.place, target.place)
        if other.id not in (unit.id, target.id) and way_round <= distance(unit.place, target.place):
            yield f"{other} is in the way."


def full_thrust(monkeypatch):
    usual = targeting.target_objections

    def objections(battle, ship, target):
        yield from usual(battle, ship, target)
        yield from in_the_way(battle, ship, target)

    ours = {"Heron": ft.ship(gun=ft.beam(1)), "Barge": ft.ship(gun=ft.beam(3))}
    story = ft.Story(blue=ours, red={"Kite": ft.ship(), "Hawk": ft.ship()})
    story.to("fire").plot(**PLACES)
    monkeypatch.setattr(targeting, "target_objections", objections)
    return story, lambda: targeting.targets(story.state, story["Heron"])


def sword_of_terra(monkeypatch):
    usual = terra_fire.shot_objections

    def objections(battle, unit, shot, target, bearing):
        yield from usual(battle, unit, shot, target, bearing)
        yield from in_the_way(battle, unit, target)

    ours = {"Heron": terra.ship(), "Barge": terra.ship(terra.gun(range=36))}
    story = terra.Story(blue=ours, red={"Kite": terra.ship(), "Hawk": terra.ship()})
    story.to_attack().plot(**PLACES)
    monkeypatch.setattr(terra_fire, "shot_objections", objections)
    return story, lambda: targets_in_reach(TargetIndex(story.state), story["Heron"])


@pytest.mark.parametrize("game", [full_thrust, sword_of_terra])
def test_a_ship_in_the_way_is_heeded_by_fire_by_target_lists_and_by_offers(game, monkeypatch):
    story, targets = game(monkeypatch)

    def heron_can_fire_at():
        offered = story.ruleset.offers(story.state, frozenset())
        listed = story.ruleset.actions(story.state, frozenset(), "Heron")
        return [{each.id for each in targets()}] + [
            {
                offer.command.target
                for offer in offers
                if (offer.unit, offer.kind) == ("Heron", "fire")
            }
            for offers in (offered, listed)
        ]

    assert heron_can_fire_at() == [{"Kite", "Hawk"}] * 3
    story.do("place", unit="Barge", x=20, y=14)  # Neither Heron nor Kite has changed.
    assert heron_can_fire_at() == [{"Hawk"}] * 3
    shot = {"weapon": "gun" if game is full_thrust else "w1"}
    story.refused("Barge .* is in the way", "fire", unit="Heron", target="Kite", shots=[shot])
    story.do("place", unit="Hawk", x=20, y=20)
    assert heron_can_fire_at() == [set()] * 3
    assert story["Heron"].activity == "idle"
    story.do("place", unit="Barge", x=40, y=14)
    assert heron_can_fire_at() == [{"Kite"}] * 3
    story.do("fire", unit="Heron", target="Kite", shots=[shot])
    assert story.question.unit == "Heron"
