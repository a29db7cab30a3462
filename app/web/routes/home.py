"""The home page: this browser's games, and starting a new one."""

import secrets
from math import inf
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app.engine.core.position import Play
from app.fleets.library import LibraryItem
from app.fleets.shipyards import SHIPYARDS
from app.games.belongings import belongings_of
from app.games.review.past import PastGames
from app.games.store import GameStore
from app.rulesets import RULESETS
from app.storage import campaigns
from app.storage.campaigns import CampaignRow
from app.web.http.limits import admit_new_game
from app.web.http.visitors import Browser, TheBrowser, TheStore
from app.web.render.templating import render
from app.web.review.listing import Listing, listed

MOST_LISTED = 4
router = APIRouter()


def _own_scenarios(store: GameStore, browser: Browser, ruleset: str) -> list[LibraryItem]:
    items = store.library.own(browser.id, SHIPYARDS[ruleset])
    return [item for item in items if item.document.kind == "scenario"]


def _last_used(each: Listing | CampaignRow) -> float:
    return each.game.row.played_at if isinstance(each, Listing) else each.saved_at


def _ongoing(
    store: GameStore, playing: list[Listing], held: list[CampaignRow]
) -> list[Listing | CampaignRow]:
    """The latest first, but a battle that is under way comes before its own campaign."""
    rows = (each.game.row for each in playing[:MOST_LISTED])
    played = {store.access.room(row.id).campaign: row.played_at for row in rows}
    held = [row._replace(saved_at=min(row.saved_at, played.get(row.id, inf))) for row in held]
    both: list[Listing | CampaignRow] = [*playing, *held]
    return sorted(both, key=_last_used, reverse=True)


def _games(past: PastGames) -> list[Listing]:
    """Refereed or joined, the latest first."""
    return sorted(listed([*past.search(), *past.joined()]), key=_last_used, reverse=True)


def _home(
    request: Request, store: GameStore, browser: Browser, status: int = 200, detail: str = ""
) -> Response:
    past, brought = PastGames(store, browser.id), "brought" in request.query_params
    with store.database.reading() as db:
        held = campaigns.of_browser(db, browser.id)
    games = _games(past)
    playing = [each for each in games if not each.game.row.finished]
    page = render(
        "home.html",
        status,
        ongoing=_ongoing(store, playing, held),
        most=MOST_LISTED,
        finished=[each for each in games if each.game.row.finished],
        brought=belongings_of(store, browser.id).lines() if brought else [],
        has_campaigns=bool(held),
        rulesets=RULESETS,
        own={key: _own_scenarios(store, browser, key) for key in RULESETS},
        tap=secrets.token_hex(8),
        needs_passcode=bool(request.app.state.settings.passcode),
        detail=detail,
    )
    return browser.remembered(page)


@router.get("/")
def home(request: Request, store: TheStore, browser: TheBrowser) -> Response:
    return _home(request, store, browser)


@router.post("/games")
def new_game(
    request: Request,
    store: TheStore,
    browser: TheBrowser,
    scenario: Annotated[str, Form()],
    tap: Annotated[str, Form(max_length=100)] = "",
    passcode: Annotated[str, Form()] = "",
    play: Annotated[Play, Form()] = "guided",
) -> Response:
    try:
        admit_new_game(request, passcode)
    except HTTPException as error:
        return _home(request, store, browser, error.status_code, error.detail)
    game_id = store.set_up(scenario, browser.id, tap or secrets.token_hex(8), play)
    return browser.remembered(RedirectResponse(f"/games/{game_id}", 303))
