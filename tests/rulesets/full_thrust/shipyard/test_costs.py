import pytest

from app.rulesets.full_thrust.shipyard import costs, legality
from app.rulesets.full_thrust.shipyard.catalogue import DESIGNS
from app.rulesets.full_thrust.state.designs import ARCS, Craft, Design, Part

pytestmark = pytest.mark.rule("ft.build")


def fitted(*parts, mass=100, **fields):
    numbered = {f"s{n}": part for n, part in enumerate(parts)}
    return Design(**{"design": "Trial", "mass": mass, "hull": 10, "parts": numbered} | fields)


def extra(*parts, mass=100, **fields):
    """The mass and the points that these add to a bare hull."""
    bare, design = fitted(mass=mass), fitted(*parts, mass=mass, **fields)
    return costs.mass_used(design) - 10, costs.points(design) - costs.points(bare)


def part(kind, arcs=6, **fields):
    return Part(kind=kind, arcs=ARCS[:arcs], **fields)


def test_a_bare_hull_costs_its_total_mass_and_two_for_each_box():
    assert (costs.mass_used(fitted()), costs.points(fitted())) == (10, 120)


@pytest.mark.parametrize(
    ("fitting", "mass", "points"),
    [
        (part("drive", rating=4), 20, 40),
        (part("drive", rating=0), 0, 0),
        (part("ftl"), 10, 20),
        (part("firecon"), 1, 4),
        (part("adfc"), 2, 8),
        (part("beam", rating=1), 1, 3),
        (part("beam", 3, rating=2), 2, 6),
        (part("beam", 6, rating=2), 3, 9),
        (part("beam", 1, rating=3), 4, 12),
        (part("beam", 6, rating=3), 9, 27),
        (part("beam", 1, rating=4), 8, 24),
        (part("beam", 3, rating=4), 12, 36),
        (part("torpedo", 1), 4, 12),
        (part("torpedo", 3), 6, 18),
        (part("needle", 1), 2, 6),
        (part("pds"), 1, 3),
        (part("submunition", 3), 1, 3),
        (part("launcher", 3), 3, 9),
        (part("magazine", loads=3), 6, 18),
        (part("magazine", loads=3, extended=True), 9, 27),
        (part("rack", 3), 4, 12),
        (part("rack", 3, extended=True), 5, 15),
        (part("hangar"), 9, 27),
        (part("hangar", craft=Craft()), 9, 27 + 18),
        (part("hangar", craft=Craft(role="attack", fast=True)), 9, 27 + 24 + 6),
        (part("hangar", craft=Craft(role="torpedo", long_range=True, heavy=True)), 9, 27 + 54),
        (part("hangar", craft=Craft(role="shuttle")), 9, 27 + 18),
        (part("hold", rating=7), 7, 0),
        (part("passengers", rating=9), 3, 0),
        (part("troops", rating=10), 4, 0),
        (part("boats", rating=3), 5, 0),
        (part("teleporter"), 1, 12),
        (part("launcher", 3, boarding=True), 3, 9),
        (part("magazine", loads=2, boarding=True), 4, 12),
        (part("rack", 3, boarding=True), 4, 12),
        (part("manual", mass=5, points=17), 5, 17),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_each_part_of_a_mass_100_ship_weighs_and_costs_what_the_table_says(fitting, mass, points):
    assert extra(fitting) == (mass, points)


def test_armour_and_marines():
    assert (extra(armour=5), extra(marines=4)) == ((5, 10), (4, 12))


@pytest.mark.parametrize(
    ("ship", "thrust", "mass"), [(30, 1, 2), (29, 1, 1), (6, 1, 1), (30, 3, 5), (18, 6, 5)]
)
def test_a_drive_is_rounded_once_with_halves_up_and_is_at_least_1(ship, thrust, mass):
    assert extra(part("drive", rating=thrust), mass=ship)[0] == mass


@pytest.mark.parametrize(
    ("ship", "level", "mass"), [(40, 1, 3), (40, 2, 6), (90, 1, 5), (90, 2, 9), (130, 2, 13)]
)
def test_screens_have_a_least_mass_and_level_2_is_rounded_once(ship, level, mass):
    assert extra(*[part("screen")] * level, mass=ship) == (mass, 3 * mass)


@pytest.mark.parametrize(
    ("design", "fault"),
    [
        (fitted(part("hold", rating=91)), "overweight: its parts come to 101 mass, of 100"),
        (fitted(hull=9), "needs 10 hull boxes"),
        (fitted(rows=2), "three to six rows"),
        (fitted(part("torpedo", 4)), "has 4 arcs, and may have 3"),
        (fitted(part("needle", 2)), "has 2 arcs, and may have 1"),
        (fitted(*[part("screen")] * 3), "up to level 2"),
        (fitted(part("launcher", 3), part("magazine", loads=2, boarding=True)), "no magazine"),
    ],
)
def test_an_illegal_design_is_told_why(design, fault):
    (told,) = legality.faults(design)
    assert fault in told


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_every_built_in_design_is_legal(design):
    assert list(legality.faults(design)) == []
