"""The replay, and new games from a moment of it."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from fastapi.responses import RedirectResponse

from app.engine.core.input_types import Label
from app.games.review.branching import branch, rematch
from app.web.http.visitors import Browser, PageVisit
from app.web.review.pages import Written, address_of, count_new_game, reached, review_of
from app.web.review.replay import replay_page

router = APIRouter(prefix="/games/{game_id}", include_in_schema=False)

Number = Annotated[int | None, Query(ge=0)]


@router.get("/replay")
def replay(
    visit: PageVisit,
    at: Number = None,
    step: Number = None,
    line: Annotated[Written, Query()] = "",
    sheet: Annotated[str, Query(max_length=200)] = "",
) -> Response:
    """A moment is named by its version, by a line of the log, or by the slider's step."""
    at = address_of(line).version if line else at
    review = review_of(visit)
    steps = review.timeline.steps
    version = reached(visit, at) if at is not None else steps[min(step or 0, len(steps) - 1)]
    return replay_page(review, version, sheet).response()


@router.post("/branch")
def branch_game(
    visit: PageVisit, at: Annotated[int, Form(ge=0)], name: Annotated[Label, Form()] = ""
) -> Response:
    count_new_game(visit)
    game_id = branch(review_of(visit), reached(visit, at), Browser(visit.request).id, name)
    return RedirectResponse(f"/games/{game_id}", 303)


@router.post("/rematch")
def play_again(visit: PageVisit) -> Response:
    count_new_game(visit)
    return RedirectResponse(f"/games/{rematch(review_of(visit), Browser(visit.request).id)}", 303)
