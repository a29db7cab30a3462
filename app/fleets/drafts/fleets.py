"""A fleet as its form has it."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Self

from app.engine.core.input_types import quoted
from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import MOST_SHIPS, AnyShip, Document, Written
from app.fleets.drafts.base import Draft, Row, ShipyardContents, digest


class ShipRow(Row):
    name: str = ""
    design: str
    damage: str = ""
    """With `design`, a digest."""
    tag: str = ""
    squadron: str = ""
    objectives: list[str] = []

    @classmethod
    def of(cls, ship: AnyShip) -> Self:
        damage = digest(ship.damage) if ship.damage else ""
        return cls.model_validate(dict(ship) | {"design": digest(ship.design), "damage": damage})

    @property
    def details(self) -> str:
        aboard = (f"★ {each}" for each in self.objectives if each)
        return " · ".join(filter(None, (self.tag, self.squadron, *aboard)))

    @property
    def objective_fields(self) -> list[str]:
        """The last is blank, for one more."""
        return self.objectives if self.objectives[-1:] == [""] else [*self.objectives, ""]

    def written(self, contents: ShipyardContents) -> Written:
        if self.design not in contents.by_digest or (
            self.damage and self.damage not in contents.by_digest
        ):
            gone = "has changed in the shipyard since this page was opened"
            raise Malformed(f"{quoted(self.name)} {gone}. Remove it, and add it again.")
        return self.filled() | {
            "design": contents.by_digest[self.design],
            "damage": contents.by_digest.get(self.damage),
        }


def name_apart(ships: Sequence[ShipRow]) -> None:
    """A second Tern becomes Tern 2."""
    taken, seen = {ship.name for ship in ships}, set()
    for ship in ships:
        if ship.name in seen:
            stem = re.sub(r" \d+$", "", ship.name)[:55]
            ship.name = next(name for n in count(2) if (name := f"{stem} {n}") not in taken)
            ship.tag = ""
            taken.add(ship.name)
        seen.add(ship.name)


def ships_to_add(what: str, contents: ShipyardContents, already: int) -> Sequence[AnyShip]:
    """`what` is the id of a design, or of a whole fleet."""
    if what not in contents.documents:
        raise Malformed("That is no longer in the shipyard.")
    ships = contents.documents[what].document.ships
    if already + len(ships) > MOST_SHIPS:
        raise Malformed(f"A fleet has at most {MOST_SHIPS} ships.")
    return ships


class FleetDraft(Draft):
    name: str = ""
    ships: list[ShipRow] = []

    @classmethod
    def blank(cls) -> Self:
        return cls(name="New fleet")

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(name=document.name, ships=[ShipRow.of(ship) for ship in document.ships])

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        self.ships += map(ShipRow.of, ships_to_add(what, contents, len(self.ships)))

    def tidy_up(self) -> None:
        name_apart(self.ships)

    def written(self, contents: ShipyardContents) -> Written:
        return {"name": self.name, "ships": [ship.written(contents) for ship in self.ships]}
