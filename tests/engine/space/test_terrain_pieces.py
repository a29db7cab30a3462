"""Putting terrain on the table, changing it, and keeping it in a scenario's file."""

import pytest

from app.engine.core.refusals import Malformed
from app.engine.shipyard.json_format import checked, read_document, write_document
from app.engine.shipyard.saving import scenario_of
from app.engine.shipyard.staging import stage
from app.engine.space.terrain import Drift
from tests.rulesets.full_thrust import story as thrust
from tests.rulesets.sword_of_terra import story as terra

pytestmark = pytest.mark.parametrize("duel", [thrust.duel, terra.duel], ids=["ft", "terra"])


@pytest.mark.rule("ft.terrain")
def test_a_piece_is_added_changed_and_removed_in_mid_game(duel):
    game = duel().do("add_terrain", kind="planet", x=30, y=20, radius=4)
    game.do("add_terrain", kind="planet").do("correct_terrain", terrain="t1", name="Ilm", x=31)
    game.do("correct_terrain", terrain="t2", drift={"x": 2})
    game.do("correct_terrain", terrain="t2", drift={"y": -1})
    first, second = game.state.terrain.values()
    assert (first.name, first.x, first.y, first.radius) == ("Ilm", 31, 20, 4)
    assert (second.name, second.x, second.y, second.drift) == ("Planet 2", 36, 24, Drift(x=2, y=-1))
    assert list(game.do("remove_terrain", terrain="t1").state.terrain) == ["t2"]
    assert "Planet is now called Ilm." in game.log
    assert "Ilm is taken off the table." in game.log


def test_what_cannot_be_terrain_is_refused_by_name(duel):
    game = duel()
    game.refused("Kind must be", "add_terrain", kind="moon")
    game.refused("Radius must be 0.1 or more, not 0", "add_terrain", kind="cloud", radius=0)
    game.refused("There is no terrain “t9”", "remove_terrain", terrain="t9")
    for _ in range(60):
        game.do("add_terrain", kind="marker")
    game.refused("at most 60 pieces of terrain", "add_terrain", kind="marker")


def test_a_game_saved_as_a_scenario_keeps_its_terrain(duel):
    game = duel().do("add_terrain", kind="marker").do("remove_terrain", terrain="t1")
    game.do("add_terrain", kind="field", name="Shoal", x=-3, y=9, radius=2.5, drift={"x": 1})
    shipyard = game.ruleset.shipyard
    written = scenario_of(shipyard, game.state, "Saved")
    file = write_document(shipyard, checked(shipyard, "scenario", written))
    staged = stage(shipyard, read_document(shipyard, file), "saved").position
    assert staged.terrain == game.state.terrain
    with pytest.raises(Malformed, match="two pieces of terrain with the id “t1”"):
        checked(shipyard, "scenario", written | {"terrain": written["terrain"] * 2})
