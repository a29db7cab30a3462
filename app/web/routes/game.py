"""The game page and the display, their stream, and their taps."""

import logging
import time
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, Json

from app.engine.core.model import Frozen
from app.resources import STATIC
from app.storage.errors import NotSaved, StorageError
from app.web.board.attention import is_waited_for, missed
from app.web.board.board import Board, moment_of
from app.web.board.map import on_the_map
from app.web.http.limits import admit_command
from app.web.http.visitors import Browser, PageVisit, Visit, arrive
from app.web.live import stream
from app.web.live.screens import Screen, Screens, digest
from app.web.live.taps import MOST_CHOICES, Answer, Answers, Choices, Serial, Tap
from app.web.render.controls import OVERLAYS
from app.web.render.renderer import Renderer
from app.web.render.templating import render

MOST_TAPS = 50
MODULES = sorted(
    path.relative_to(STATIC / "js").as_posix()
    for folder in ("live", "map")
    for path in (STATIC / "js" / folder).glob("*.js")
)
"""A browser fetches them side by side, where it would find each only through another."""

router = APIRouter(prefix="/games/{game_id}")
ScreenId = Annotated[str, Field(max_length=100)]


class Connection(BaseModel):
    screen: ScreenId = ""
    serial: Serial = 0
    choices: Json[Choices] = Field(default_factory=dict)
    display: bool = False
    has: ScreenId = ""


class Outbox(Frozen):
    """A page's waiting taps, if it has any, and the choices that it is to show after them."""

    screen: ScreenId = ""
    serial: Serial = 0
    choices: Choices = {}
    taps: Annotated[tuple[Tap, ...], Field(max_length=MOST_TAPS)] = ()


def _page(visit: Visit, display: bool) -> Response:
    screens: Screens = visit.request.app.state.screens
    choices = {} if display else dict(visit.request.query_params.items())
    board = Board(visit, dict(list(choices.items())[:MOST_CHOICES]), display)
    html = screens.draw(visit.game.id, board)
    start = {
        "url": board.url,
        "version": visit.game.version,
        "at": moment_of(visit.game),
        "now": time.time(),
        "has": digest(html),
        "display": display,
        "overlays": OVERLAYS,
    }
    page = render(
        "game/page.html", name=board.name, display=display, html=html, start=start, modules=MODULES
    )
    return Browser(visit.request).remembered(page)


@router.get("")
async def game_page(visit: PageVisit) -> Response:
    return _page(visit, display=False)


@router.get("/display")
async def display(visit: PageVisit) -> Response:
    return _page(visit, display=True)


@router.get("/positions")
async def positions(visit: PageVisit) -> Response:
    board = Board(visit, {})
    pieces = on_the_map(board.state)
    placed = [(each, board.ruleset.panels.icon(each)) for each in pieces.values() if each.place]
    show = Renderer.of(board.state.sides)
    return render("positions.html", board=board, pieces=pieces, placed=placed, show=show)


@router.get("/news")
def news(visit: PageVisit, after: Annotated[Serial | None, Query()] = None) -> Response:
    """For a page that is out of sight, and so has no stream, or has just come back."""
    board = Board(visit, {})
    since = Renderer.of(board.state.sides)(None if after is None else missed(board, after))
    return JSONResponse({"waited_for": is_waited_for(board), "missed": since})


@router.get("/events")
async def follow(visit: PageVisit, asked: Annotated[Connection, Query()]) -> Response:
    if not asked.display:
        await arrive(visit)
    screen = Screen(asked.choices, asked.serial, asked.display)
    return stream.updates(visit, asked.screen, screen, asked.has)


@router.post("/taps")
async def take_taps(visit: PageVisit, outbox: Outbox) -> Response:
    """What they change goes down the page's stream. This says only what became of each."""
    screens: Screens = visit.request.app.state.screens
    given: Answers = visit.request.app.state.answers
    for _ in outbox.taps or [None]:
        admit_command(visit)
    found = screens.find(visit.game.id, Browser(visit.request).id, outbox.screen)
    screen, answers, trouble = found or Screen({}, 0, display=False), dict[str, Answer](), ""
    choices, serial = outbox.choices, outbox.serial
    screen.busy += 1
    try:
        if outbox.taps:
            await run_in_threadpool(given.give, visit, outbox.taps, answers)
    except StorageError as error:
        logging.getLogger("uvicorn.error").error("%s", error)
        trouble = f"On the server, {error.cause}" if isinstance(error, NotSaved) else str(error)
    finally:
        for tap in outbox.taps:
            if tap.key not in answers:
                choices, serial = tap.choices, max(0, tap.serial - 1)
                break
            if answers[tap.key].notice and tap.serial == serial:  # A refusal keeps what was chosen.
                choices = tap.choices
        screen.busy -= 1
        notices = {key: answer.notice for key, answer in answers.items()}
        screen.answers |= notices
        screen.choose(choices, serial)
    if any(not answer.notice for answer in answers.values()):
        await arrive(visit)
    status = max((answer.status for answer in answers.values()), default=200)
    told = {"answers": notices, "following": found is not None, "detail": trouble}
    return JSONResponse(told, 503 if trouble else status)
