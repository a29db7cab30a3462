"""The game page, from set-up to the result. Every tap answers with the page's one fragment."""

import hashlib
import json
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, Form, Header, Request, Response

from app.engine.refusals import AgainstTheRules, Forbidden, Refusal
from app.engine.typed import Name
from app.web import events
from app.web.board import Board, Notice
from app.web.errors import status_of
from app.web.forms import command_from
from app.web.templating import render
from app.web.visitors import HeldLink, TheBrowser, TheShelf

router = APIRouter(prefix="/games/{game_id}")


async def _posted_command(request: Request) -> dict[str, Any]:
    return command_from((await request.form(max_files=0)).multi_items())


async def _picks_on_screen(hx_current_url: Annotated[str, Header()] = "") -> dict[str, str]:
    return dict(parse_qsl(hx_current_url.partition("?")[2], keep_blank_values=True))


OnScreen = Annotated[dict[str, str], Depends(_picks_on_screen)]


def _fragment(board: Board, notice: Notice | None = None, status: int = 200) -> Response:
    return render("game/board.html", status, {"HX-Replace-Url": board.here}, b=board, notice=notice)


@router.get("")
def game_page(request: Request, shelf: TheShelf, link: HeldLink, browser: TheBrowser) -> Response:
    board = Board(shelf, shelf.open(link.game), link.viewer, request.query_params)
    if request.headers.get("hx-request-type") == "partial":
        return _fragment(board)
    return browser.remembered(render("game/page.html", b=board, notice=None))


@router.post("/do")
def do(
    request: Request,
    shelf: TheShelf,
    link: HeldLink,
    on_screen: OnScreen,
    command: Annotated[dict[str, Any], Depends(_posted_command)],
    x_tap: Annotated[str, Header(max_length=100)],
) -> Response:
    """The address carries the picks to show if it is accepted. A refusal keeps those on screen."""
    key = f"{x_tap}:{hashlib.sha256(json.dumps(command).encode()).hexdigest()[:16]}"
    try:
        game = shelf.command(link, key, command)
    except Refusal as refusal:
        overrulable = isinstance(refusal, AgainstTheRules) and link.viewer.is_referee
        again = f"{request.url.path}?{request.url.query}"
        notice = Notice(refusal.sentence, command if overrulable else None, again)
        board = Board(shelf, shelf.open(link.game), link.viewer, on_screen)
        return _fragment(board, notice, status_of(refusal))
    return _fragment(Board(shelf, game, link.viewer, request.query_params))


@router.post("/name")
def rename(
    shelf: TheShelf, link: HeldLink, on_screen: OnScreen, name: Annotated[Name, Form()]
) -> Response:
    if not link.viewer.is_referee:
        raise Forbidden("Only the referee can rename the game.")
    return _fragment(Board(shelf, shelf.rename(link.game, name), link.viewer, on_screen))


@router.get("/events")
async def follow(shelf: TheShelf, link: HeldLink) -> Response:
    return events.stream(shelf, link.game)
