"""What was understood of a ship file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from app.engine.core.input_types import LONGEST_NAME, tidy
from app.engine.shipyard.documents import AnyEntry, Document
from app.engine.shipyard.staging import Shipyard


class Found(NamedTuple):
    paper: Document
    notes: Sequence[Sequence[str]] = ()
    """For each ship, how it differs from what the file said. Our own files need none."""


@dataclass(frozen=True)
class Reading:
    yard: Shipyard[Any]
    found: Sequence[Found]
    remarks: Sequence[str] = ()
    """On the file as a whole, such as the columns that were passed over."""

    def ships_of(self, found: Found) -> Iterator[tuple[AnyEntry, list[str]]]:
        """Each with its warnings."""
        for number, ship in enumerate(found.paper.ships):
            notes = found.notes[number] if found.notes else ()
            yield ship, list(dict.fromkeys([*notes, *self.yard.faults(ship.design)]))

    @property
    def papers(self) -> list[Document]:
        return [found.paper for found in self.found]

    @property
    def ships(self) -> list[tuple[AnyEntry, list[str]]]:
        return [ship for found in self.found for ship in self.ships_of(found)]

    def summary(self) -> dict[str, Any]:
        """It says nothing of the file itself, so that the same ships always give the same."""
        ships = [
            {"name": ship.name, "points": self.yard.points(ship.design), "warnings": warnings}
            | self.yard.figures(ship.design)
            for ship, warnings in self.ships
        ]
        return {"ruleset": self.yard.ruleset, "ships": ships}


def clipped(text: str) -> str:
    """A name from another program, cut to the length of ours."""
    text = tidy(text[:1000])
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1].rstrip() + "…"
