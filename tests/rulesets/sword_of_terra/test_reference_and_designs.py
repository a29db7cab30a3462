import re
from pathlib import Path

import pytest

from app.rulesets import sword_of_terra
from app.rulesets.sword_of_terra import SWORD_OF_TERRA
from app.rulesets.sword_of_terra.reference import REFERENCE
from app.rulesets.sword_of_terra.shipyard.catalogue import DESIGNS


def test_every_rule_that_the_code_cites_is_in_the_reference():
    source = "".join(
        f.read_text("utf-8") for f in Path(sword_of_terra.__file__).parent.rglob("*.py")
    )
    cited = set(re.findall(r'"(terra\.[a-z-]+)"', source))
    assert "terra.fire" in cited
    assert cited <= set(REFERENCE)


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_our_designs_keep_to_the_usual_ranges(design):
    if design.kind == "wing":
        assert (8 <= design.target_number <= 9, 2 <= design.armor_fore <= 4) == (True, True)
        assert design.hull_points <= 5
    else:
        assert 4 <= design.target_number <= 8
        assert all(5 <= a <= 10 for a in (design.armor_fore, design.armor_side, design.armor_aft))
        assert 2 <= design.hull_points <= 12
        assert design.thrust == 0 if design.kind == "station" else 4 <= design.thrust <= 10
        assert design.marines <= 12
    assert all(-1 <= w.accuracy <= 3 and 0 <= w.power <= 5 for w in design.weapons.values())


def test_the_scenarios_are_the_sizes_promised():
    def shape(name):
        position = SWORD_OF_TERRA.scenarios[name].position
        ships = [unit.side for unit in position.units.values() if unit.kind == "ship"]
        return len(position.seats), [ships.count(side) for side in position.sides]

    for small in ("terra-skirmish", "terra-boarding"):
        seats, ships = shape(small)
        assert (seats, set(ships) <= {3, 4}) == (2, True)
    seats, ships = shape("terra-fleet-action")
    assert (seats, len(SWORD_OF_TERRA.scenarios["terra-fleet-action"].position.units)) == (8, 40)
