"""The report, the files to take away, and opening a finished game to all."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.games.review.opening import open_to_all
from app.web.http.visitors import PageVisit
from app.web.review import downloads
from app.web.review.downloads import Kind
from app.web.review.pages import ReviewPage, review_of
from app.web.review.report import report_page

router = APIRouter(prefix="/games/{game_id}", include_in_schema=False)


@dataclass(frozen=True)
class ExportPage(ReviewPage):
    template = "review/export.html"
    tab = "Export"

    opened: bool


@router.get("/report")
def report(visit: PageVisit) -> Response:
    return HTMLResponse(report_page(review_of(visit), standalone=False))


@router.get("/export")
def export(visit: PageVisit, file: Kind | None = None) -> Response:
    review = review_of(visit)
    if file:
        return downloads.download(review, file)
    return ExportPage(review, review.now, review.opened).response()


@router.post("/opened")
def open_game(visit: PageVisit, opened: Annotated[bool, Form()]) -> Response:
    open_to_all(review_of(visit), opened)
    return RedirectResponse(f"/games/{visit.game.id}/export", 303)
