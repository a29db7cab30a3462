"""The shipyard's own page, and exporting, deleting and playing what is in it."""

import secrets
from typing import Annotated, Literal

from fastapi import Form, HTTPException, Response

from app.engine.core.position import Play
from app.engine.shipyard.documents import ScenarioDocument
from app.engine.shipyard.record import AnyShipyard
from app.engine.shipyard.staging import stage
from app.fleets.exports import as_csv, as_json, fits_a_spreadsheet, mixed_json
from app.fleets.shipyards import SHIPYARDS, shipyard_for
from app.rulesets import RULESETS
from app.web.http.limits import admit_new_game
from app.web.http.visitors import TheStore
from app.web.routes.shipyard.owner import Owner, TheOwner, download, pages

router = pages(prefix="/shipyard")


def front_page(
    owner: Owner, shipyard: AnyShipyard, status: int = 200, detail: str = "", pasted: str = ""
) -> Response:
    contents = owner.contents(shipyard)
    return owner.page(
        "front.html",
        shipyard,
        status,
        contents=contents,
        rulesets=RULESETS,
        has_any=owner.library.latest_ruleset(owner.id) is not None,
        detail=detail,
        pasted=pasted,
    )


@router.get("")
def shipyard(owner: TheOwner, ruleset: str = "") -> Response:
    chosen = ruleset or owner.library.latest_ruleset(owner.id) or next(iter(SHIPYARDS))
    return front_page(owner, shipyard_for(chosen))


@router.get("/everything/{ruleset_id}")
def export_everything(owner: TheOwner, ruleset_id: str) -> Response:
    """Of every game. The one that is named comes first, and so is on show after an import."""
    first = shipyard_for(ruleset_id)
    if not (own := owner.library.everything(owner.id)):
        raise HTTPException(404, "There is nothing in this browser’s shipyard.")
    own.sort(key=lambda item: (item.shipyard is not first, item.document.name.casefold(), item.id))
    data = mixed_json((item.shipyard, item.document) for item in own)
    return download(data, "Starboard shipyard", "json", "application/json")


@router.get("/papers/{paper_id}/file")
def export(owner: TheOwner, paper_id: str, form: Literal["json", "csv"] = "json") -> Response:
    _, shipyard, document, _ = owner.document(paper_id)
    if form == "json":
        return download(as_json(shipyard, [document]), document.name, "json", "application/json")
    if not fits_a_spreadsheet(shipyard):
        raise HTTPException(404, "Only Sword of Terra’s ships fit in a spreadsheet.")
    return download(as_csv(document.ships), document.name, "csv", "text/csv; charset=utf-8")


@router.post("/papers/{paper_id}/delete")
def delete(owner: TheOwner, paper_id: str) -> Response:
    item = owner.library.find(owner.id, paper_id)
    owner.library.delete(owner.id, paper_id)
    return owner.sent_to(f"/shipyard?ruleset={item.shipyard.ruleset}" if item else "/shipyard")


@router.post("/papers/{paper_id}/play")
def play_scenario(
    owner: TheOwner,
    store: TheStore,
    paper_id: str,
    tap: Annotated[str, Form(max_length=100)] = "",
    passcode: Annotated[str, Form()] = "",
    play: Annotated[Play, Form()] = "guided",
) -> Response:
    _, shipyard, document, _ = owner.document(paper_id)
    if not isinstance(document, ScenarioDocument):
        raise HTTPException(404, f"That is a {document.kind}. Put it in a scenario to play it.")
    admit_new_game(owner.request, passcode)
    scenario, tap = stage(shipyard, document, paper_id), tap or secrets.token_hex(8)
    return owner.sent_to(
        f"/games/{store.begin(RULESETS[shipyard.ruleset], scenario, owner.id, tap, play)}"
    )
