"""Sheets and order sheets, laid out for paper."""

from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import BaseModel

from app.engine.shipyard.documents import Document, ScenarioDocument
from app.engine.shipyard.record import AnyShipyard, Sheet
from app.fleets.sheets import sheets_of
from app.web.routes.shipyard.owner import Owner, TheOwner, pages

router = pages(prefix="/shipyard")


class Layout(BaseModel):
    size: Literal["a4", "letter"] = "a4"
    show: Literal["both", "sheets", "orders"] = "both"
    damage: Literal["present", "clean"] = "present"

    def link(self, **changes: str) -> dict[str, str]:
        return self.model_copy(update=changes).model_dump(exclude_defaults=True)


TheLayout = Annotated[Layout, Query()]
Fleets = Sequence[tuple[str, Sequence[Sheet]]]


def print_page(
    owner: Owner, shipyard: AnyShipyard, layout: Layout, title: str, fleets: Fleets, back: str
) -> Response:
    """Each fleet begins a new page, so that it can be handed to its player."""
    fleets = [(name, sheets) for name, sheets in fleets if sheets]
    return owner.page("print.html", shipyard, layout=layout, title=title, fleets=fleets, back=back)


@router.get("/papers/{paper_id}/print")
def print_paper(owner: TheOwner, paper_id: str, layout: TheLayout) -> Response:
    _, shipyard, document, _ = owner.document(paper_id)
    sides = document.sides if isinstance(document, ScenarioDocument) else ()
    seats: list[Document] = [seat for side in sides for seat in side.seats] or [document]
    fleets = [(s.name, sheets_of(shipyard, s.ships, layout.damage == "clean")) for s in seats]
    return print_page(
        owner, shipyard, layout, document.name, fleets, f"/shipyard/papers/{paper_id}"
    )
