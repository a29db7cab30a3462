"""Anything that has a place on the table."""

from app.engine.core.model import Frozen
from app.engine.space.geometry import Place


class Marker(Frozen):
    """Anything that stands on the table. In a game by tape, nobody says where."""

    id: str
    place: Place | None = None
    trail: tuple[Place, ...] = ()
    """Where its last move began, and each corner of it."""

    @property
    def facing(self) -> float:
        """In degrees, as far as that is known."""
        return self.place.heading if self.place else 0
