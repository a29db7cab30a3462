"""What was understood of a ship file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.engine.core.input_types import LONGEST_NAME, tidy
from app.engine.shipyard.documents import AnyShip, Document, designs_of
from app.engine.shipyard.record import AnyShipyard

MOST_SHIPS_LISTED = 3000
MOST_PARTS_LISTED = 250_000


class ParsedDocument(NamedTuple):
    document: Document
    notes: Sequence[Sequence[str]] = ()
    """For each ship, how it differs from what the file said. Our own files need none."""


@dataclass(frozen=True)
class ParsedFile:
    shipyard: AnyShipyard
    found: Sequence[ParsedDocument]
    remarks: Sequence[str] = ()
    """On the file as a whole, such as the columns that were passed over."""

    def ships_of(self, found: ParsedDocument) -> Iterator[tuple[AnyShip, list[str]]]:
        """Each with its warnings."""
        ships = found.document.ships
        faults = {id(design): list(self.shipyard.faults(design)) for design, _ in designs_of(ships)}
        for number, ship in enumerate(ships):
            notes = found.notes[number] if found.notes else ()
            yield ship, list(dict.fromkeys([*notes, *faults[id(ship.design)]]))

    @property
    def documents(self) -> list[Document]:
        return [found.document for found in self.found]

    @property
    def with_shipyard(self) -> list[tuple[AnyShipyard, Document]]:
        return [(self.shipyard, found.document) for found in self.found]

    @cached_property
    def ships(self) -> list[tuple[AnyShip, list[str]]]:
        return [ship for found in self.found for ship in self.ships_of(found)]

    @property
    def warned(self) -> int:
        return sum(bool(warnings) for _, warnings in self.ships)

    @property
    def can_be_listed(self) -> bool:
        """Whether a page can show each ship. A whole shipyard may have too many."""
        ships = [ship for ship, _ in self.ships]
        parts = (ship.part_count for ship in ships)
        return len(ships) <= MOST_SHIPS_LISTED and sum(parts) <= MOST_PARTS_LISTED

    def summary(self) -> dict[str, object]:
        """It says nothing of the file itself, so that the same ships always give the same."""
        ships = [
            {"name": ship.name, "points": self.shipyard.points(ship.design), "warnings": warnings}
            | self.shipyard.figures(ship.design)
            for ship, warnings in self.ships
        ]
        return {"ruleset": self.shipyard.ruleset, "ships": ships}


def clipped(text: str) -> str:
    """A name from another program, cut to the length of ours."""
    text = tidy(text[:1000])
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1].rstrip() + "…"
