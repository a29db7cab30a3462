"""What the routes of the game page share: reading a tap, and answering with the board."""

from collections.abc import Mapping
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import Depends, Request, Response

from app.engine.core.model import without
from app.engine.core.refusals import Refusal
from app.web.http.errors import status_of
from app.web.http.forms import command_from
from app.web.http.visitors import Browser, Visit
from app.web.parcels import parcel
from app.web.render.board import OVERLAYS, Board, Notice


async def posted(request: Request) -> dict[str, Any]:
    return command_from((await request.form(max_files=0)).multi_items())


Posted = Annotated[dict[str, Any], Depends(posted)]


def on_screen(request: Request) -> dict[str, str]:
    query = request.headers.get("hx-current-url", "").partition("?")[2]
    return dict(parse_qsl(query, keep_blank_values=True))


def picks_asked_for(request: Request) -> Mapping[str, str]:
    asked: Mapping[str, str] = request.query_params if request.scope["query_string"] else {}
    if "over" not in asked:
        return asked
    kept = {name: value for name, value in on_screen(request).items() if name not in OVERLAYS}
    return kept | without(asked, "over")


def fragment(
    request: Request, board: Board, notice: Notice | None = None, status: int = 200
) -> Response:
    html = board.drawn("game/display.html" if board.display else "game/board.html", notice)
    return parcel(request, html, "text/html", status, {"HX-Replace-Url": board.here})


def page_or_fragment(request: Request, board: Board) -> Response:
    if request.headers.get("hx-request-type") == "partial":
        return fragment(request, board)
    return Browser(request).remembered(parcel(request, board.drawn("game/page.html"), "text/html"))


def accepted(visit: Visit) -> Response:
    """A tap's address carries the picks to show once it is accepted."""
    return fragment(visit.request, Board(visit.afresh(), visit.request.query_params))


def refused(visit: Visit, refusal: Refusal, to_overrule: dict[str, Any] | None = None) -> Response:
    """A refusal keeps the picks that are on the screen."""
    url = visit.request.url
    notice = Notice(refusal.sentence, to_overrule, f"{url.path}?{url.query}")
    board = Board(visit.afresh(), on_screen(visit.request))
    return fragment(visit.request, board, notice, status_of(refusal))
