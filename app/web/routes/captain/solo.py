"""Play the computer."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app.engine.captain.decisions import TEMPERS
from app.engine.core.position import Temper
from app.games.captains.solo import begin_solo
from app.rulesets import RULESETS
from app.web.http.limits import admit_new_game
from app.web.http.visitors import TheBrowser, TheStore
from app.web.render.templating import render

router = APIRouter(include_in_schema=False)


def _page(request: Request, temper: Temper, status: int = 200, detail: str = "") -> Response:
    return render(
        "captain/solo.html",
        status,
        rulesets=RULESETS,
        tempers=TEMPERS,
        temper=temper,
        tap=secrets.token_hex(8),
        needs_passcode=bool(request.app.state.settings.passcode),
        detail=detail,
    )


@router.get("/solo")
def choose(request: Request, browser: TheBrowser) -> Response:
    return browser.remembered(_page(request, "steady"))


@router.post("/solo")
def begin(
    request: Request,
    store: TheStore,
    browser: TheBrowser,
    command: Annotated[str, Form(max_length=200)],
    temper: Annotated[Temper, Form()] = "steady",
    tap: Annotated[str, Form(max_length=100)] = "",
    passcode: Annotated[str, Form()] = "",
) -> Response:
    """`command` is a scenario's id, a slash, and the id of the side that the player takes."""
    try:
        admit_new_game(request, passcode)
    except HTTPException as error:
        return _page(request, temper, error.status_code, error.detail)
    scenario, _, side = command.partition("/")
    game_id = begin_solo(store, scenario, side, temper, browser.id, tap or secrets.token_hex(8))
    return browser.remembered(RedirectResponse(f"/games/{game_id}", 303))
