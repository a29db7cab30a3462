"""The scenario editor's map. It is drawn from the draft, so it stays while a field is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from app.engine.battle.plotting import FARTHEST
from app.engine.battle.terrain_commands import SMALLEST_RADIUS, free_name
from app.engine.panels.parts import Icon
from app.engine.shipyard.documents import TableSize
from app.engine.space.geometry import Field, Place
from app.engine.space.terrain import Drift, Terrain
from app.fleets.drafts.base import number_in
from app.fleets.drafts.scenarios import ScenarioDraft
from app.web.board.map import Marker

LONGEST_LABEL = 12


def _within(typed: str, least: float = -FARTHEST, otherwise: float = 0) -> float:
    return min(FARTHEST, max(least, number_in(typed, otherwise)))


def _label(name: str) -> str:
    """Ships of a class differ at the end of their names."""
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 4]}…{name[-3:]}"


@dataclass
class DraftMap:
    draft: ScenarioDraft

    @property
    def field(self) -> Field:
        usual = TableSize()
        return Field(
            width=_within(self.draft.width, 1, usual.width),
            depth=_within(self.draft.depth, 1, usual.depth),
        )

    @cached_property
    def terrain(self) -> list[Terrain]:
        """One for each row, under the name that the game will give it."""
        pieces: dict[str, Terrain] = {}
        for number, row in enumerate(self.draft.terrain):
            pieces[str(number)] = Terrain(
                id=row.id,
                kind=row.kind,
                name=row.name.strip() or free_name(row.kind, pieces),
                x=_within(row.x),
                y=_within(row.y),
                radius=_within(row.radius, SMALLEST_RADIUS),
                drift=Drift(x=_within(row.drift_x), y=_within(row.drift_y)),
            )
        return list(pieces.values())

    def colour(self, side: str) -> str:
        """The class of a marker, whose side is its number in the draft."""
        return f"c{int(side) % 8}"

    @property
    def markers(self) -> Iterator[Marker]:
        """One for each ship. The page puts it where its fields say, or hides it."""
        for colour, side in enumerate(self.draft.sides):
            for ship in side.ships:
                unseen = "hidden" if ship.hidden or ship.held_back else ""
                icon = Icon("ship", ship.name if ship.tag else "", classes=unseen)
                label = ship.tag or _label(ship.name) or "?"
                yield Marker(ship.id, label, str(colour), Place(x=0, y=0), (), icon)
