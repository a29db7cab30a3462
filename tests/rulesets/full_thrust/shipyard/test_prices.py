"""Each part's mass and points, against the construction tables."""

import pytest

from app.rulesets.full_thrust.shipyard import costs, legality
from app.rulesets.full_thrust.state.designs import Design, Part
from app.rulesets.full_thrust.systems.records import ARCS


def part(kind, rating=0, arcs=6, **fields):
    return Part(kind=kind, rating=rating, arcs=ARCS[:arcs], **fields)


def design(*parts, **fields):
    fitted = {f"s{n}": each for n, each in enumerate(parts, 1)}
    usual = {"design": "Trial", "edition": "continuum", "mass": 100, "hull": 30, "parts": fitted}
    return Design(**usual | fields)


def added(*parts, **fields):
    """The mass and points that these add to a bare hull of mass 100."""
    bare, built = design(), design(*parts, **fields)
    return costs.mass_used(built) - costs.mass_used(bare), costs.points(built) - costs.points(bare)


@pytest.mark.parametrize(
    ("fitted", "mass", "points"),
    [
        (part("kgun", 1), 2, 8),
        (part("kgun", 2, 1), 3, 12),
        (part("kgun", 2, 2), 4, 16),
        (part("kgun", 3, 1), 5, 20),
        (part("kgun", 6, 1), 14, 56),
        (part("kgun", 3, 1, variant="short"), 3, 12),
        (part("kgun", 4, 1, variant="long"), 16, 64),
        (part("mkp", arcs=1), 1, 4),
        (part("scattergun"), 1, 5),
        (part("pulser", arcs=1), 2, 10),
        (part("pulser", arcs=3, variant="long"), 3, 15),
        (part("pulser"), 4, 20),
        (part("bolt_launcher", 4, 3), 20, 60),
        (part("bolt_launcher", 2, 1), 6, 18),
        (part("shroud"), 5, 15),
        (part("graser", 1, 3), 1, 3),
        (part("graser", 2), 6, 18),
        (part("graser", 4, 2), 20, 60),
        (part("heavy_graser", 1, 3), 3, 9),
        (part("heavy_graser", 2, 2), 12, 36),
        (part("heavy_graser", 3, 1, variant="high-intensity"), 24, 96),
        (part("phaser", 2, 3), 4, 14),
        (part("gatling", arcs=1), 2, 8),
        (part("particle_array", arcs=3), 3, 12),
        (part("meson_projector"), 4, 16),
        (part("emp", 3, 2), 5, 15),
        (part("gravitic_gun", 2), 3, 9),
        (part("plasma_cannon", 3, 1), 8, 24),
        (part("fusion_array", arcs=2), 4, 12),
        (part("needle", 1, 2), 2, 6),
        (part("needle", 1, 3), 3, 9),
        (part("needle", 2, 2), 6, 18),
        (part("needle", 4, 1), 16, 48),
        (part("torpedo", arcs=1, variant="short"), 2, 6),
        (part("torpedo", arcs=3, variant="short"), 3, 9),
        (part("torpedo", arcs=2, variant="long"), 10, 30),
        (part("heavy_missile", arcs=3), 2, 6),
        (part("heavy_missile", arcs=3, extended=True), 3, 9),
        (part("antimatter_missile", arcs=3), 2, 10),
        (part("rocket_pod", arcs=3), 1, 3),
        (part("ads", arcs=3), 2, 6),
        (part("ads"), 3, 9),
        (part("grapeshot"), 1, 4),
        (part("stealth_field"), 5, 30),
        (part("drive", 6, advanced=True), 30, 90),
        (part("ftl", advanced=True), 10, 30),
        (part("firecon", advanced=True), 1, 5),
        (part("adfc", advanced=True), 2, 10),
        (part("screen", advanced=True), 8, 32),
    ],
    ids=lambda value: value.name if isinstance(value, Part) else "",
)
def test_a_part_has_the_mass_and_points_of_its_table(fitted, mass, points):
    assert added(fitted) == (mass, points)
    assert list(legality.faults(design(fitted))) == []


def test_a_turret_weighs_by_its_arcs_and_its_guns():
    gun = part("kgun", 3, 1, turret="s1")
    assert added(part("turret"), gun) == (3 + 5, 9 + 20)
    assert added(part("turret", arcs=2), gun, gun) == (2 + 10, 6 + 40)


def test_a_phaser_costs_more_with_an_advanced_fire_control():
    assert added(part("phaser", 2, 3), part("firecon", advanced=True)) == (5, 24 + 5)
