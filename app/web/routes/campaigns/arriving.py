"""The ways to a campaign: the list, a link, a file, and a game's result."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response, UploadFile
from fastapi.responses import RedirectResponse

from app.games.campaigns import files, keeping, roles
from app.storage import campaigns
from app.web.http.limits import admit_new_game
from app.web.http.visitors import PageVisit, TheBrowser, TheStore
from app.web.render.templating import render
from app.web.review.pages import review_of
from app.web.routes.campaigns.api import NO_CAMPAIGN

router = APIRouter(include_in_schema=False)


@router.get("/campaigns")
def list_campaigns(request: Request, store: TheStore, browser: TheBrowser) -> Response:
    with store.database.reading() as db:
        held = campaigns.of_browser(db, browser.id)
    needs_passcode = bool(request.app.state.settings.passcode)
    tap = secrets.token_hex(8)
    page = render("campaigns/list.html", campaigns=held, tap=tap, needs_passcode=needs_passcode)
    return browser.remembered(page)


@router.post("/campaigns/archives")
def import_campaign(
    request: Request,
    store: TheStore,
    browser: TheBrowser,
    file: UploadFile,
    tap: Annotated[str, Form(max_length=100)] = "",
    passcode: Annotated[str, Form()] = "",
) -> Response:
    admit_new_game(request, passcode)
    campaign_id = files.import_file(store, file.file, browser.id, tap)
    return browser.remembered(RedirectResponse(f"/campaigns/{campaign_id}", 303))


@router.get("/campaigns/link/{token}")
def follow_link(token: str, store: TheStore, browser: TheBrowser) -> Response:
    with store.database.reading() as db:
        found = campaigns.with_token(db, token)
    if not found:
        raise HTTPException(404, "This link leads to no campaign. It was replaced, or cut short.")
    with store.database.writing() as db:
        roles.give(db, browser.id, found[0], roles.Role(found[1]), or_swap=True)
    return browser.remembered(RedirectResponse(f"/campaigns/{found[0]}", 303))


@router.get("/games/{game_id}/campaign")
def campaign_of_game(visit: PageVisit) -> Response:
    if not (campaign_id := visit.store.access.room(visit.game.id).campaign):
        raise HTTPException(404, NO_CAMPAIGN)
    return RedirectResponse(f"/campaigns/{campaign_id}", 303)


@router.post("/games/{game_id}/campaign")
def begin_campaign(visit: PageVisit, browser: TheBrowser) -> Response:
    review_of(visit).require_referee("start the next battle")
    campaign = keeping.opened(visit.store, keeping.begin(visit.store, visit.game, browser.id))
    number = campaign.number_of(visit.game.id)
    followed = max(map(campaign.latest, campaign.battles[number - 1].sides)) > number
    ending = "" if followed else f"/next?after={number}"
    return RedirectResponse(f"/campaigns/{campaign.id}{ending}", 303)
