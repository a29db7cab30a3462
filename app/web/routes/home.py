"""The home page: this browser's games, and starting a new one."""

import secrets
import time
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from app.engine.words import counted
from app.rulesets import RULESETS
from app.web.templating import render
from app.web.visitors import TheBrowser, TheShelf

router = APIRouter()


def ago(then: float) -> str:
    seconds = time.time() - then
    for name, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), name)} ago"
    return "just now"


@router.get("/")
def home(shelf: TheShelf, browser: TheBrowser) -> Response:
    games = shelf.access.games_refereed(browser.id)
    page = render("home.html", games=games, rulesets=RULESETS, ago=ago, tap=secrets.token_hex(8))
    return browser.remembered(page)


@router.post("/games")
def new_game(
    request: Request,
    shelf: TheShelf,
    browser: TheBrowser,
    scenario: Annotated[str, Form()],
    tap: Annotated[str, Form(max_length=100)] = "",
) -> Response:
    request.app.state.new_games.spend(request, "new games")
    game_id = shelf.set_up(scenario, browser.id, tap or secrets.token_hex(8))
    return browser.remembered(RedirectResponse(f"/games/{game_id}", 303))
