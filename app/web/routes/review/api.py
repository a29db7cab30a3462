"""The review's part of the JSON API."""

from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, StrictBool, StrictInt

from app.engine.core.input_types import Label
from app.engine.core.model import Frozen
from app.games.archives.importing import import_upload
from app.games.review.branching import branch, rematch
from app.games.review.opening import open_to_all
from app.web.http.limits import admit_new_game
from app.web.http.uploads import body_as_file
from app.web.http.visitors import ApiVisit, TheStore
from app.web.review import downloads
from app.web.review.pages import count_new_game, reached, review_of
from app.web.routes.api import Created, Refused, created

router = APIRouter(
    prefix="/api/v1",
    responses={"4XX": {"model": Refused, "description": "Refused, and unchanged"}},
)
_A_FILE = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


class Branch(Frozen):
    at: Annotated[StrictInt, Field(ge=0)]
    name: Label = ""


class Opened(Frozen):
    opened: StrictBool


@router.get("/games/{game_id}/archive")
def export_archive(visit: ApiVisit) -> Response:
    """The whole game as one JSON file, with its secrets and none of its tokens. Referee only."""
    return downloads.download(review_of(visit), "archive")


@router.post("/archives", status_code=201, openapi_extra={"requestBody": _A_FILE})
async def take_archive(
    request: Request, store: TheStore, x_passcode: Annotated[str, Header()] = ""
) -> Created:
    """Makes a game of an archive, with new tokens."""
    admit_new_game(request, x_passcode)
    async with body_as_file(request) as file:
        game_id = await run_in_threadpool(import_upload, store.database, file)
    return await run_in_threadpool(created, request, store, game_id)


@router.get("/games/{game_id}/report.html", response_class=Response)
def export_report(visit: ApiVisit) -> Response:
    """The after-action report for this token, as one self-contained HTML file."""
    return downloads.download(review_of(visit), "report")


@router.get("/games/{game_id}/log.md", response_class=Response)
def export_markdown(visit: ApiVisit) -> Response:
    return downloads.download(review_of(visit), "markdown")


@router.get("/games/{game_id}/log.csv", response_class=Response)
def export_csv(visit: ApiVisit) -> Response:
    return downloads.download(review_of(visit), "csv")


@router.post("/games/{game_id}/branch", status_code=201)
def branch_game(visit: ApiVisit, body: Branch) -> Created:
    """A new game from that version, with the history up to it. Referee only."""
    count_new_game(visit)
    game_id = branch(review_of(visit), reached(visit, body.at), None, body.name)
    return created(visit.request, visit.store, game_id)


@router.post("/games/{game_id}/rematch", status_code=201)
def play_again(visit: ApiVisit) -> Created:
    """A new game from the start of this one's first round. Referee only."""
    count_new_game(visit)
    return created(visit.request, visit.store, rematch(review_of(visit), None))


@router.post("/games/{game_id}/opened")
def open_game(visit: ApiVisit, body: Opened) -> Opened:
    """Whether every token may look back at all of a finished game. Referee only."""
    open_to_all(review_of(visit), body.opened)
    return body
