"""Finding what is near, among hundreds of pieces, for each of hundreds."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from app.engine.engagement import Marker
from app.engine.geometry import Place, within

M = TypeVar("M", bound=Marker)
_ROUNDING = 0.001


class Scatter(Generic[M]):
    def __init__(self, markers: Iterable[M]) -> None:
        self.markers = list(markers)
        self._spots = [(m, m.place and (m.place.x, m.place.y)) for m in self.markers]

    def near(self, place: Place | None, reach: float) -> Iterator[M]:
        """Those that are `within` reach, in their order. Most are ruled out without measuring."""
        if place is None:
            return iter(self.markers)
        x, y, most = place.x, place.y, reach + _ROUNDING
        boxed = (m for m, at in self._spots if not at or abs(at[0] - x) < most > abs(at[1] - y))
        return (marker for marker in boxed if within(place, marker.place, reach))
