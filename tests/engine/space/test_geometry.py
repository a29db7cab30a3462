"""Geometry, whatever the floating point does."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.space import geometry
from app.engine.space.geometry import Field, Place, distance, moved, sectors, within
from app.engine.space.markers import Marker
from app.engine.space.proximity import ProximityIndex
from app.rulesets.sword_of_terra.combat import measuring
from app.rulesets.sword_of_terra.movement import path_finder
from app.rulesets.sword_of_terra.movement.moving import Move, plot, track
from tests.rulesets.sword_of_terra.story import Story, ship, wing

COORDINATES = st.integers(-1000, 1000).map(lambda tenths: tenths / 10)
HEADINGS = st.integers(0, 3599).map(lambda tenths: tenths / 10)
PLACES = st.builds(Place, x=COORDINATES, y=COORDINATES, heading=HEADINGS)
ON_THE_LINES = st.builds(
    Place, x=st.integers(-3, 3), y=st.integers(-3, 3), heading=st.sampled_from(range(0, 360, 15))
)
PAIRS = st.tuples(PLACES, PLACES) | st.tuples(ON_THE_LINES, ON_THE_LINES)
HERON, FLIGHT = Story(blue={"A": ship()}, red={"B": wing(3)}).state.units.values()


def spun(place, degrees):
    """The whole table turned clockwise about a point that is nothing special."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = place.x - 7.3, place.y + 1.9
    return Place(x=x * cos + y * sin, y=y * cos - x * sin, heading=(place.heading + degrees) % 360)


def mirrored(place):
    return Place(x=-place.x, y=place.y, heading=-place.heading % 360)


def facing(attacker, target):
    return measuring.facing_struck(HERON.but(place=attacker), HERON.but(place=target))


@given(PAIRS, st.floats(0, 360))
def test_turning_the_table_changes_no_range_arc_or_facing(pair, degrees):
    turned = [spun(place, degrees) for place in pair]
    assert distance(*turned) == pytest.approx(distance(*pair), abs=2e-6)
    assert [sectors(*turned, n) for n in (4, 6)] == [sectors(*pair, n) for n in (4, 6)]
    assert facing(*turned) == facing(*pair)


@given(PAIRS)
def test_mirroring_the_table_only_swaps_port_and_starboard(pair):
    flipped = [mirrored(place) for place in pair]
    assert (distance(*flipped), facing(*flipped)) == (distance(*pair), facing(*pair))
    for count in (4, 6):
        assert set(sectors(*flipped, count)) == {-each % count for each in sectors(*pair, count)}


@given(PLACES, st.floats(0, 360), st.sampled_from([1, 6, 12]), st.integers(1, 7))
def test_exactly_at_the_edge_of_a_range_is_within_it(start, heading, reach, steps):
    end = start
    for _ in range(steps):
        end = moved(end, reach / steps, heading)
    assert (distance(start, end), geometry.shown(distance(start, end))) == (reach, str(reach))
    assert not within(start, moved(end, 0.001, heading), reach)
    assert geometry.shown(reach + 0.001) == f"{reach}.1"


@given(PLACES, st.sampled_from([4, 6]), st.integers(0, 5), st.floats(0.5, 60))
def test_exactly_on_the_line_between_two_arcs_is_in_both(start, count, sector, length):
    edge, both = (
        start.heading + (sector + 0.5) * 360 / count,
        (sector % count, (sector + 1) % count),
    )
    assert set(sectors(start, moved(start, length, edge), count)) == set(both)
    for nudge, arc in zip((-0.01, 0.01), both, strict=True):
        assert sectors(start, moved(start, length, edge + nudge), count) == (arc,)


@given(PLACES, st.sampled_from([(45, "fore"), (135, "side"), (225, "side"), (315, "fore")]))
def test_an_attacker_on_a_boundary_strikes_the_stronger_armor(target, case):
    assert facing(moved(target, 5, target.heading + case[0]), target) == case[1]


@given(PLACES, HEADINGS)
def test_on_the_very_same_spot(place, heading):
    other = place.but(heading=heading)
    assert (distance(place, other), sectors(place, other, 6)) == (0, (0, 1, 2, 3, 4, 5))
    assert (facing(place, other), geometry.toward(place, other, 5)) == ("fore", place)


SHIPS = st.builds(
    HERON.but,
    thrust=st.integers(0, 14),
    turning_cost=st.integers(0, 4),
    turning_distance=st.sampled_from([0, 1, 2.5, 4]),
    run_owed=st.sampled_from([0, 0, 0.333, 2]),
)


@given(SHIPS | st.just(FLIGHT), PLACES, st.floats(0, 360), st.floats(0, 20))
def test_a_proposed_path_is_legal_as_typed_and_never_leads_away(unit, start, heading, length):
    goal = moved(start, length, heading)
    legs = Move(unit="A", legs=path_finder.as_typed(path_finder.path_to(unit, start, goal))).legs
    assert plot(unit, legs).objections == ()
    assert distance(track(start, legs)[-1], goal) <= distance(start, goal) + 0.16


@pytest.mark.parametrize(
    ("goal", "path"),
    [
        ((0, 5), "5"),
        ((0, 30), "8"),
        ((-4, 0), "P90, 4"),
        ((30, 30), "S45, 6"),
        ((3, -1), "S90, 3, S90, 1"),
    ],
)
def test_paths_for_thrust_eight_with_turns_that_cost_two_three_inches_apart(goal, path):
    assert (
        path_finder.as_typed(
            path_finder.path_to(HERON, Place(x=0, y=0), Place(x=goal[0], y=goal[1]))
        )
        == path
    )


def test_the_very_edge_is_still_on_the_table():
    field, corner = Field(width=36, depth=24), Place(x=35.7, y=24, heading=90)
    assert field.holds(moved(moved(corner, 0.1), 0.2))
    assert not field.holds(moved(corner, 0.31))


@given(st.lists(st.none() | PLACES | ON_THE_LINES), st.none() | ON_THE_LINES, st.integers(0, 60))
def test_a_scatter_finds_just_what_measuring_to_each_would(places, here, reach):
    edge = [moved(here, reach, heading) for heading in (0, 30, 90, 225)] if here else []
    markers = [Marker(id=str(n), place=place) for n, place in enumerate(places + edge)]
    found = list(ProximityIndex(markers).near(here, reach))
    assert found == [each for each in markers if within(here, each.place, reach)]
    assert found[len(found) - len(edge) :] == markers[len(places) :]
