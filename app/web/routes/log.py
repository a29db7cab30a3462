"""A game's log, a page at a time, and what people write beside it."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Query, Response
from fastapi.responses import RedirectResponse

from app.engine.core.refusals import Malformed
from app.games.review import annotating
from app.games.review.log_search import LogSearch
from app.storage.database import StorageError
from app.web.board.presence import Presence
from app.web.http.errors import status_of
from app.web.http.limits import admit_command
from app.web.http.visitors import PageVisit, Visit
from app.web.review.log import LogPage, LogQuery
from app.web.review.pages import address_of, review_of

router = APIRouter()

TheAsked = Annotated[LogQuery, Query()]


def _page(visit: Visit, asked: LogQuery, typed: str = "", refusal: str = "") -> LogPage:
    review = review_of(visit)
    picked = review.line(address_of(asked.line)) if asked.line else None
    if asked.line and picked is None:
        raise HTTPException(404, "There is no such line in the log, as this link may read it.")
    if picked and not picked.stands:
        asked = asked.model_copy(update={"undone": True})
    account = LogSearch(review, asked.as_filter())
    if picked:
        page = account.around(picked.address)
    elif asked.before_line:
        page = account.before(address_of(asked.before_line))
    else:
        page = account.after(address_of(asked.after_line)) if asked.after_line else account.after()
    return LogPage(review, review.now, asked, page, picked, typed, refusal)


@router.get("/games/{game_id}/log")
def read_log(visit: PageVisit, asked: TheAsked) -> Response:
    return _page(visit, asked).response()


@router.post("/games/{game_id}/log")
def annotate(
    visit: PageVisit,
    asked: TheAsked,
    text: Annotated[str, Form()] = "",
    remove: Annotated[int | None, Form()] = None,
) -> Response:
    admit_command(visit)
    if not asked.line:
        raise Malformed("An annotation needs a line of the log.")
    review, address = review_of(visit), address_of(asked.line)
    try:
        if remove is None:
            player = Presence(visit).names.get(visit.viewer.seat or "", "")
            annotating.annotate(review, address, text, player)
        else:
            annotating.remove(review, address, remove)
    except (Malformed, StorageError) as refusal:
        return _page(visit, asked, text, str(refusal)).response(status_of(refusal))
    return RedirectResponse(f"/games/{visit.game.id}/log{asked.query(line=address)}#picked", 303)
