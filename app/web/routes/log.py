"""A game's whole log."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.web.board import Board
from app.web.templating import render
from app.web.visitors import HeldLink, TheShelf

router = APIRouter()

After = Annotated[int, Query(ge=-1, le=10**9)]


@router.get("/games/{game_id}/log")
def whole_log(shelf: TheShelf, link: HeldLink, after: After = -1) -> Response:
    lines, more = shelf.log(link.game, after)
    board = Board(shelf, shelf.open(link.game), link.viewer, {})
    return render("log.html", b=board, lines=lines, more=more)
