"""Finding what is near, among hundreds of pieces, for each of hundreds."""

from collections.abc import Iterable, Iterator
from itertools import groupby, repeat
from math import dist, inf, nan
from typing import Generic, TypeVar

from app.engine.space.geometry import DISTANCE_DIGITS, Place, within
from app.engine.space.markers import Marker

M = TypeVar("M", bound=Marker)
_ROUNDING = 0.001


class ProximityIndex(Generic[M]):
    def __init__(self, markers: Iterable[M]) -> None:
        self.markers = list(markers)
        places = (marker.place for marker in self.markers)
        self._spots = [(place.x, place.y) if place else (nan, nan) for place in places]
        self._unplaced = [n for n, marker in enumerate(self.markers) if not marker.place]

    def near(self, place: Place | None, reach: float) -> Iterator[M]:
        """Those that are `within` reach, in their order. Only a close call needs its rounding."""
        if place is None:
            return iter(self.markers)
        ranges = map(dist, self._spots, repeat((place.x, place.y)))
        surely, surely_not = reach - _ROUNDING, reach + _ROUNDING
        return (
            marker
            for marker, away in zip(self.markers, ranges, strict=True)
            if not away > surely_not and (away < surely or within(place, marker.place, reach))
        )

    def nearest_first(self, place: Place | None, reach: float = inf, first: int = 0) -> Iterator[M]:
        """Equals keep their order, going round from the marker numbered `first`.

        One that is not on the map could be anywhere, so it counts as at no distance.
        """
        if place is None:
            yield from self.markers[first:] + self.markers[:first]
            return
        ranges = list(map(dist, self._spots, repeat((place.x, place.y))))
        for number in self._unplaced:
            ranges[number] = 0
        order = sorted(range(len(ranges)), key=ranges.__getitem__)
        for away, equals in groupby(order, lambda number: round(ranges[number], DISTANCE_DIGITS)):
            if away > reach:
                return
            in_turn = sorted(equals, key=lambda number: (number - first) % len(ranges))
            yield from map(self.markers.__getitem__, in_turn)
