"""Which lines go through a circle, however the table is turned."""

import math
from random import Random

import pytest

from app.engine.space.geometry import Place, distance, moved
from app.engine.space.terrain import Terrain, way_round


def rock(x, y, radius):
    return Terrain(id="t1", kind="asteroid", name="Rock", x=x, y=y, radius=radius)


def turning(random):
    angle, mirror = random.uniform(0, math.tau), random.choice((1, -1))
    across, up = random.uniform(-500, 500), random.uniform(-500, 500)
    cos, sin = math.cos(angle), math.sin(angle)
    return lambda x, y: Place(
        x=mirror * x * cos - y * sin + across, y=mirror * x * sin + y * cos + up
    )


def test_turning_or_mirroring_the_table_changes_no_line_of_sight():
    """Small whole numbers, so that many lines touch exactly, and the answer can be exact."""
    random, blocked = Random(1), 0
    for _ in range(3000):
        ax, ay, bx, by = (random.randint(-6, 6) for _ in range(4))
        radius = random.randint(1, 5)
        between_the_ends = ax * (ax - bx) + ay * (ay - by) > 0 < bx * (bx - ax) + by * (by - ay)
        if between_the_ends:
            expected = (ax * by - ay * bx) ** 2 < radius**2 * ((ax - bx) ** 2 + (ay - by) ** 2)
        else:
            expected = min(ax**2 + ay**2, bx**2 + by**2) < radius**2
        turn = turning(random)
        piece, a, b = rock(turn(0, 0).x, turn(0, 0).y, radius), turn(ax, ay), turn(bx, by)
        assert piece.crosses(a, b) == piece.crosses(b, a) == expected
        blocked += expected
    assert 1000 < blocked < 2000


def test_a_line_that_only_touches_is_clear_and_a_hair_nearer_is_not():
    random = Random(2)
    for _ in range(1000):
        piece = rock(random.uniform(0, 72), random.uniform(0, 48), random.randint(1, 200) / 10)
        way, ahead, behind = random.uniform(0, 360), random.uniform(0, 50), random.uniform(0, 50)
        for less, crosses in ((0, False), (0.0001, True)):
            touch = moved(piece.place, piece.radius - less, way)
            line = moved(touch, ahead, way + 90), moved(touch, behind, way - 90)
            assert piece.crosses(*line) == crosses
            assert piece.crosses(touch, moved(touch, ahead, way)) == crosses
        assert not piece.holds(piece.rim(moved(piece.place, piece.radius / 2, way)))


def test_the_way_round_is_two_tangents_and_an_arc():
    start, end = Place(x=-2, y=0), Place(x=2, y=0)
    assert way_round([rock(0, 0, 1)], start, end) == pytest.approx(2 * 3**0.5 + math.pi / 3)
    assert way_round([rock(0, 0, 2)], start, end) == pytest.approx(2 * math.pi)
    assert way_round([rock(0, 1, 1)], start, end) == distance(start, end)
