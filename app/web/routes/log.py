"""A game's whole log."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.web.board import Board
from app.web.templating import render
from app.web.visitors import PageVisit

router = APIRouter()

After = Annotated[int, Query(ge=-1, le=10**9)]


@router.get("/games/{game_id}/log")
def whole_log(visit: PageVisit, after: After = -1) -> Response:
    lines, more = visit.shelf.logs.page(visit.game, visit.viewer, after)
    return render("log.html", b=Board(visit, {}), lines=lines, more=more)
