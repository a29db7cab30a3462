"""What an editor's templates are given."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import (
    AnyShip,
    DesignDocument,
    Document,
    DocumentKind,
    ScenarioDocument,
    name_of,
)
from app.engine.shipyard.json_format import checked
from app.engine.shipyard.record import Sheet
from app.fleets.drafts import part_rows
from app.fleets.drafts.base import Draft, ShipyardContents
from app.fleets.drafts.fleets import ShipRow
from app.fleets.drafts.scenarios import ScenarioDraft
from app.fleets.exports import fits_a_spreadsheet
from app.fleets.sheets import sheets_of
from app.fleets.summaries import summary
from app.rulesets.full_thrust.shipyard import costs
from app.rulesets.full_thrust.state.designs import Design, Part
from app.web.routes.shipyard.scenario_editor import ScenarioEditor

_ADDABLE = (
    ("Your fleets", "fleet", False),
    ("Your designs", "design", False),
    ("Built-in designs", "design", True),
)


class Addable(NamedTuple):
    id: str
    name: str
    about: str


@dataclass
class Editor:
    contents: ShipyardContents
    kind: DocumentKind
    draft: Draft
    id: str
    """Where it is saved, or will be."""
    source: str = ""
    """The built-in document that it began as."""
    notice: str = ""
    refusal: str = ""
    moved: dict[str, str | None] = field(default_factory=dict)
    """Where rows have gone since the form was last drawn, for the cursor to follow."""

    stock, bill = part_rows.STOCK, staticmethod(costs.bill)

    @cached_property
    def _outcome(self) -> Document | str:
        try:
            return checked(self.contents.shipyard, self.kind, self.draft.written(self.contents))
        except Malformed as fault:
            return str(fault)

    @property
    def document(self) -> Document | None:
        return None if isinstance(self._outcome, str) else self._outcome

    @property
    def fault(self) -> str:
        return self._outcome if isinstance(self._outcome, str) else ""

    @cached_property
    def saved_as(self) -> str:
        """The id of the stored document that the draft is just like, if there is one."""
        item = self.contents.documents.get(self.id) or self.contents.documents.get(self.source)
        if item is None or item.document.kind != self.kind:
            return ""
        opened = Editor(self.contents, self.kind, type(self.draft).of(item.document), self.id)
        return item.id if self.document and self.document == opened.document else ""

    @property
    def offers_csv(self) -> bool:
        return self.kind == "fleet" and fits_a_spreadsheet(self.contents.shipyard)

    @property
    def sheet(self) -> Sheet | None:
        return sheets_of(self.contents.shipyard, self.document.ships)[0] if self.document else None

    @property
    def mass(self) -> tuple[int, int] | None:
        """How much of a design's mass is used, and of how much, in a game that has mass."""
        design = self.document.design if isinstance(self.document, DesignDocument) else None
        return (costs.mass_used(design), design.mass) if isinstance(design, Design) else None

    @cached_property
    def own_weapons(self) -> dict[str, Part]:
        return part_rows.own_weapons(self.contents)

    @property
    def by_design(self) -> list[tuple[str, list[AnyShip]]]:
        found: dict[str, list[AnyShip]] = {}
        for ship in self.document.ships if self.document else ():
            found.setdefault(name_of(ship.design), []).append(ship)
        return sorted(found.items(), key=lambda each: each[0].lower())

    @cached_property
    def scenario(self) -> ScenarioEditor:
        assert isinstance(self.draft, ScenarioDraft)
        document = self.document if isinstance(self.document, ScenarioDocument) else None
        return ScenarioEditor(self.contents, self.draft, document)

    @cached_property
    def addable(self) -> dict[str, list[Addable]]:
        """What can be added to a fleet, by heading."""
        return {
            heading: [
                Addable(item.id, item.document.name, summary(self.contents.shipyard, item.document))
                for item in self.contents.of_kind(kind, built_in)
                if item.id != self.id
            ]
            for heading, kind, built_in in _ADDABLE
        }

    def design_of(self, ship: ShipRow) -> str:
        if (design := self.contents.by_digest.get(ship.design)) is None:
            return "Its design has changed"
        damaged = " · damaged" if ship.damage else ""
        return f"{name_of(design)} · {self.contents.shipyard.points(design)} points{damaged}"
