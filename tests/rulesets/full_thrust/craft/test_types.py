import pytest

from app.rulesets.full_thrust.state.designs import Craft
from tests.rulesets.full_thrust.story import duel, hangar, ship

rule = pytest.mark.rule

POINTS = {"standard": 18, "interceptor": 18, "attack": 24, "torpedo": 36, "graser": 42}
POINTS |= {"plasma": 42, "mkp": 36, "missile": 24, "multi_role": 30, "shuttle": 18}
POINTS |= {"light": 18, "light_interceptor": 18, "light_attack": 24}


@rule("ft.fighter-types")
@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
def test_a_type_costs_the_same_in_both_editions(edition):
    assert {role: Craft(role=role).points(edition) for role in POINTS} == POINTS


@pytest.mark.parametrize(
    ("option", "fleet_book", "continuum"),
    [
        ("heavy", 30, 36),
        ("fast", 24, 24),
        ("long_range", 24, 24),
        ("ftl", 24, 24),
        ("robot", 12, 12),
    ],
)
def test_only_heavy_craft_cost_more_in_continuum(option, fleet_book, continuum):
    craft = Craft(**{option: True})
    assert (craft.points("fleet-book"), craft.points("continuum")) == (fleet_book, continuum)


def test_a_light_group_has_eight_craft_and_four_endurance_and_may_not_be_heavy():
    group = duel(ship(bay=hangar("light_attack")))["Herona"]
    assert (group.craft, group.endurance) == (8, 4)
    assert Craft(role="light", fast=True).faults == []
    assert Craft(role="light", heavy=True).faults == ["The heavy option is not for light fighters."]
