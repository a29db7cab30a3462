"""Finding what is near, among hundreds of pieces, for each of hundreds."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from math import dist, nan
from typing import Generic, TypeVar

from app.engine.space.geometry import Place, within
from app.engine.space.markers import Marker

M = TypeVar("M", bound=Marker)
_ROUNDING = 0.001


class ProximityIndex(Generic[M]):
    def __init__(self, markers: Iterable[M]) -> None:
        self.markers = list(markers)
        places = (marker.place for marker in self.markers)
        self._spots = [(place.x, place.y) if place else (nan, nan) for place in places]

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
