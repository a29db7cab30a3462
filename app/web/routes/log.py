"""A game's log, a page at a time, and what people write beside it."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, HTTPException, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, BeforeValidator, Field

from app.engine.core.input_types import NUMBER, Id, Line
from app.engine.core.refusals import Malformed
from app.games.review import annotating
from app.games.review.log_search import ANNOTATED, OTHER, LogFilter, LogSearch, topics_of
from app.storage.database import StorageError
from app.web.http.errors import status_of
from app.web.http.limits import admit_command
from app.web.http.visitors import PageVisit, Visit
from app.web.live.presence import Presence
from app.web.render.review import Still, Written, address_of, review_of
from app.web.render.templating import render

router = APIRouter()

After = Annotated[int, Query(ge=-1, le=10**9)]
Round = Annotated[int, Field(ge=0, le=10**6), NUMBER]


def _blank_is_none(typed: object) -> object:
    return typed.strip() or None if isinstance(typed, str) else typed


class Asked(BaseModel):
    q: Line = ""
    ship: Id = ""
    side: Id = ""
    kind: Id = ""
    round: Annotated[Round | None, BeforeValidator(_blank_is_none)] = None
    undone: bool = False
    line: Written = ""
    after_line: Written = ""
    before_line: Written = ""

    def query(self, **place: object) -> str:
        """The same filters, at another place in the log."""
        filters = self.model_dump(
            exclude_defaults=True, exclude={"line", "after_line", "before_line"}
        )
        return f"?{urlencode(filters | place)}"


TheAsked = Annotated[Asked, Query()]


def _page(visit: Visit, asked: Asked, status: int = 200, **refused: str) -> Response:
    review = review_of(visit)
    picked = review.line(address_of(asked.line)) if asked.line else None
    if asked.line and picked is None:
        raise HTTPException(404, "There is no such line in the log, as this link may read it.")
    if picked and not picked.stands:
        asked = asked.model_copy(update={"undone": True})
    log_filter = LogFilter(asked.ship, asked.side, asked.kind, asked.q, asked.round, asked.undone)
    account = LogSearch(review, log_filter)
    if picked:
        page = account.around(picked.address)
    elif asked.before_line:
        page = account.before(address_of(asked.before_line))
    else:
        page = account.after(address_of(asked.after_line)) if asked.after_line else account.after()
    return render(
        "log.html",
        status,
        b=Still(review, review.now),
        asked=asked,
        page=page,
        picked=picked,
        filtered=log_filter != LogFilter(),
        topics=[*topics_of(review.report_stats), ANNOTATED, OTHER],
        annotating=annotating,
        refused=refused,
    )


@router.get("/games/{game_id}/log")
def read_log(visit: PageVisit, asked: TheAsked) -> Response:
    return _page(visit, asked)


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
        return _page(visit, asked, status_of(refusal), text=text, why=str(refusal))
    return RedirectResponse(f"/games/{visit.game.id}/log{asked.query(line=address)}#picked", 303)
