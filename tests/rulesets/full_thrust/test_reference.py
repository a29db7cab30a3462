import re
from pathlib import Path

from app.rulesets import full_thrust

REFERENCE = full_thrust.FULL_THRUST.reference
AN_ID = r'"((?:ft|board)\.[a-z-]+)"'


def ids_in(folder, pattern):
    return set(re.findall(pattern, "".join(f.read_text("utf-8") for f in folder.rglob("*.py"))))


def test_every_rule_in_the_reference_has_a_test():
    assert ids_in(Path(__file__).parents[2], rf"(?:@|mark\.)rule\({AN_ID}") == set(REFERENCE)


def test_every_rule_that_the_code_cites_is_in_the_reference():
    cited = ids_in(Path(full_thrust.__file__).parent, AN_ID)
    assert {"ft.beam", "board.fight"} <= cited <= set(REFERENCE)


def test_the_scenarios_are_the_sizes_promised():
    def shape(name):
        position = full_thrust.FULL_THRUST.scenarios[name].position
        sides = [ship.side for ship in position.units.values()]
        return len(position.seats), [sides.count(side) for side in position.sides]

    assert [shape(f"ft-{name}") for name in ("skirmish", "boarding", "fleet-action")] == [
        (2, [3, 3]),
        (2, [4, 3]),
        (8, [20, 20]),
    ]
