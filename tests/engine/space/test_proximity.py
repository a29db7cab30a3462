from app.engine.space.geometry import Place
from app.engine.space.markers import Marker
from app.engine.space.proximity import ProximityIndex

SPOTS = {"far": (9, 0), "east": (0.1 + 0.2, 0), "north": (0, 0.3), "unplaced": None, "six": (0, 6)}
INDEX = ProximityIndex(
    Marker(id=key, place=spot and Place(x=spot[0], y=spot[1])) for key, spot in SPOTS.items()
)


def nearest(*reach, **first):
    return [each.id for each in INDEX.nearest_first(Place(x=0, y=0), *reach, **first)]


def test_the_nearest_come_first_and_floating_point_breaks_no_tie():
    assert nearest() == ["unplaced", "east", "north", "six", "far"]
    assert nearest(first=2) == ["unplaced", "north", "east", "six", "far"]


def test_exactly_at_the_reach_is_within_it():
    assert nearest(6) == ["unplaced", "east", "north", "six"]
