"""“Is it fair?”, for a scenario that is saved in the shipyard."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response

from app.engine.battle.base import BaseBattle
from app.engine.core.refusals import Refusal
from app.engine.shipyard.documents import ScenarioDocument
from app.engine.shipyard.staging import stage
from app.games.captains.fairness import MOST_GAMES, FairnessRuns
from app.games.captains.simulating import on_the_map
from app.rulesets import RULESETS
from app.web.http.errors import status_of
from app.web.http.limits import admit_new_game
from app.web.render.templating import render
from app.web.routes.shipyard.owner import Owner, TheOwner

router = APIRouter(prefix="/shipyard/papers/{paper_id}/fairness", include_in_schema=False)

SIZES = (20, 100, 400)


def _runs(owner: Owner) -> FairnessRuns:
    runs: FairnessRuns = owner.request.app.state.fairness
    return runs


def _start_of(owner: Owner, paper_id: str) -> tuple[str, BaseBattle]:
    _, shipyard, document, _ = owner.document(paper_id)
    if not isinstance(document, ScenarioDocument):
        raise HTTPException(404, f"That is a {document.kind}. Put it in a scenario to play it.")
    ruleset = RULESETS[shipyard.ruleset]
    return ruleset.id, on_the_map(ruleset, stage(shipyard, document, paper_id))


def _page(owner: Owner, paper_id: str, status: int = 200, detail: str = "") -> Response:
    run, changed = _runs(owner).find(owner.id, paper_id), False
    try:
        start = _start_of(owner, paper_id)[1]
        changed = run is not None and run.start != start
    except Refusal as refusal:
        detail = refusal.sentence
    page = render(
        "captain/fairness_page.html",
        status,
        name=owner.document(paper_id).document.name,
        paper=f"/shipyard/papers/{paper_id}",
        run=run,
        changed=changed,
        sizes=SIZES,
        needs_passcode=bool(owner.request.app.state.settings.passcode),
        detail=detail,
    )
    return owner.browser.remembered(page)


@router.get("")
def fairness(owner: TheOwner, paper_id: str) -> Response:
    return _page(owner, paper_id)


@router.get("/progress")
def progress(owner: TheOwner, paper_id: str) -> Response:
    """A fragment, which asks for itself again while the run is going."""
    run = _runs(owner).find(owner.id, paper_id)
    return render("captain/fairness.html", paper=f"/shipyard/papers/{paper_id}", run=run)


@router.post("")
def start_or_stop(
    owner: TheOwner,
    paper_id: str,
    games: Annotated[int, Form(ge=0, le=MOST_GAMES)] = 0,
    passcode: Annotated[str, Form()] = "",
) -> Response:
    """With no games, it stops."""
    owner.document(paper_id)
    try:
        if games:
            ruleset, start = _start_of(owner, paper_id)
            admit_new_game(owner.request, passcode)
            _runs(owner).start(owner.id, paper_id, ruleset, start, games)
        else:
            _runs(owner).stop(owner.id, paper_id)
    except HTTPException as error:
        return _page(owner, paper_id, error.status_code, error.detail)
    except Refusal as refusal:
        return _page(owner, paper_id, status_of(refusal), refusal.sentence)
    return owner.sent_to(f"/shipyard/papers/{paper_id}/fairness")
