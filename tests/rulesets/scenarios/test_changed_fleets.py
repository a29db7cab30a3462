"""What becomes of the ways to win that name a ship, when set-up removes it."""

import pytest

from app.games.scenarios import SCENARIOS
from tests.support.stories import Telling


class SetUp(Telling):
    def __init__(self, scenario):
        self.ruleset, self.state = SCENARIOS[scenario][0], SCENARIOS[scenario][1].position
        self.actions, self.facts, self.version = (), [], 0

    def named(self, name):
        return next(unit for unit in self.state.units.values() if unit.name == name)


@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
@pytest.mark.parametrize(("names", "heir"), [(["Wren", "ark", "Lark"], "ark"), (["Wren"], "Wren")])
def test_ways_to_win_outlast_a_replaced_fleet(scenario, names, heir):
    game = SetUp(scenario)
    old = next(iter(game.state.units.values()))
    enemy = next(side for side in game.state.sides if side != old.side)
    game.do("correct_unit", unit=old.id, name="Ark", objectives=["Gold"])
    game.do("add_condition", side=enemy, goal="defeat", unit=old.id)
    game.do("add_condition", side=enemy, goal="hold", objective="Gold")
    design = next(iter(game.ruleset.shipyard.catalogue.values()))
    ships = [{"name": name, "design": design} for name in names]
    game.do("bring_fleet", seat=old.seat, ships=ships, replace=True)
    ways = game.state.sides[enemy].conditions
    assert [(way.goal, way.unit) for way in ways[-2:]] == [
        ("defeat", game.named(heir).id),
        ("hold", ""),
    ]
    assert "Gold" in game.named(heir).objectives
    assert "now carries Gold." in game.log


def test_removing_a_ship_says_which_ways_to_win_go_with_it():
    game = SetUp("terra-boarding")
    halcyon = game.named("Halcyon")
    game.do("add_condition", side=halcyon.side, goal="escape", unit=halcyon.id)
    game.do("remove_unit", unit=halcyon.id)
    assert "No longer a way to win for" in game.log
    assert f"cannot hold {halcyon.objectives[0]} until it is put on another ship." in game.log
