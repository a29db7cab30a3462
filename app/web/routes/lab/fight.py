"""The quick fight: a form of numbers, which makes a game that opens on the fight itself."""

import hashlib
import secrets
from collections.abc import Mapping

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from app.engine.core.refusals import Malformed
from app.lab.questions import MOST_A_SIDE, Conditions
from app.lab.quick_fight import QuickFight, scenario
from app.storage.database import StorageError
from app.web.http.limits import admit_new_game
from app.web.http.visitors import Browser, TheBrowser, TheStore
from app.web.render.templating import render
from app.web.routes.lab.pages import NAMES, as_text, own_fields

router = APIRouter(include_in_schema=False)
USUAL = as_text(QuickFight(rules="ohlson", attackers=6, defenders=4, systems=6).model_dump())


def _form(
    request: Request,
    browser: Browser,
    typed: Mapping[str, str],
    status: int = 200,
    detail: str = "",
) -> Response:
    page = render(
        "lab/fight.html",
        status,
        typed=USUAL | dict(typed),
        detail=detail,
        names=NAMES,
        most=MOST_A_SIDE,
        tap=secrets.token_hex(8),
        needs_passcode=bool(request.app.state.settings.passcode),
    )
    return browser.remembered(page)


@router.get("/fight")
def fight_form(request: Request, browser: TheBrowser) -> Response:
    """The lab's link carries its question, and the form opens on the same fight."""
    typed = own_fields(QuickFight, request.query_params)
    lab = Conditions.read({name: request.query_params.get(name) for name in ("damaged", "way")})
    if lab.damaged:
        typed.setdefault("hull_lost", str(int(USUAL["threshold"]) + 1))
    aboard = "A quick fight leaves out the crossing. Give the number of attackers who got aboard."
    return _form(request, browser, typed, detail="" if lab.way == "aboard" else aboard)


@router.post("/fight")
async def begin_fight(request: Request, store: TheStore, browser: TheBrowser) -> Response:
    sent = await request.form(max_files=0)
    typed = own_fields(QuickFight, sent)
    try:
        asked = QuickFight.read(typed)
        ruleset, start = scenario(asked)
        admit_new_game(request, str(sent.get("passcode", "")))
    except Malformed as refusal:
        return _form(request, browser, typed, 422, str(refusal))
    except HTTPException as error:
        return _form(request, browser, typed, error.status_code, error.detail)
    # Going back to the form and changing a number is a new tap, though the page is the same.
    tap = f"{sent.get('tap') or secrets.token_hex(8)}/{asked.model_dump_json()}"
    receipt = hashlib.sha256(tap.encode(errors="replace")).hexdigest()
    try:
        game_id = await run_in_threadpool(store.begin, ruleset, start, browser.id, receipt)
    except StorageError as error:
        return _form(request, browser, typed, 503, str(error))
    return browser.remembered(RedirectResponse(f"/games/{game_id}", 303))
