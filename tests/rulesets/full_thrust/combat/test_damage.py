import pytest

from tests.rulesets.full_thrust.combat.hammer import again, struck
from tests.rulesets.full_thrust.story import duel, ship

rule = pytest.mark.rule


@rule("ft.hull")
@pytest.mark.parametrize(
    ("hull", "rows", "boxes"),
    [
        (27, 4, (7, 7, 7, 6)),
        (12, 4, (3, 3, 3, 3)),
        (10, 3, (4, 3, 3)),
        (8, 6, (2, 2, 1, 1, 1, 1)),
        (2, 4, (1, 1)),
    ],
)
def test_spare_boxes_go_in_the_upper_rows(hull, rows, boxes):
    assert duel(ship(hull=hull, rows=rows))["Heron"].hull_rows == boxes


def test_damage_overruns_the_armour_into_the_hull():
    kite = struck(ship(armour=3), 5, "armour")["Kite"]
    assert (kite.armour_left, kite.hull_left) == (0, 38)


def test_damage_that_overruns_the_ship_destroys_it_with_no_check():
    game = struck(ship(hull=12, armour=2, crew=3, marines=2), 99, "armour")
    assert (game["Kite"].hull_lost, game["Kite"].aboard, game.actions) == (12, (), ())
    assert sum(fact.amounts.get("bfs_lost", 0) for fact in game.facts) == 5


@rule("ft.crew")
@pytest.mark.parametrize(
    ("hull", "factors", "boxes"),
    [(27, 5, (6, 12, 18, 24, 27)), (5, 4, (2, 4, 5, 5)), (2, 3, (1, 2, 2))],
)
def test_where_the_crew_markers_stand(hull, factors, boxes):
    assert duel(ship(hull=hull, crew=factors))["Heron"].markers == boxes


@pytest.mark.parametrize(
    ("mass", "merchant", "factors"), [(20, False, 1), (81, False, 5), (101, True, 3)]
)
def test_crew_goes_by_mass(mass, merchant, factors):
    assert duel(ship().but(mass=mass, merchant=merchant)).people("Heron") == (0, factors)


def test_crossing_out_a_marker_loses_a_factor():
    game = struck(ship(hull=27, crew=5), 5)
    assert game.people("Kite") == (0, 5)
    assert again(game, 1).people("Kite") == (0, 4)
    assert game.fix("Kite", hull_left=22).people("Kite") == (0, 5)
