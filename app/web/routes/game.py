"""The game page and the display. Every tap answers with the page's one fragment."""

import hashlib
import json
from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.engine.refusals import AgainstTheRules, Refusal
from app.web import events
from app.web.board import Board
from app.web.fragments import Posted, accepted, page_or_fragment, picks_asked_for, refused
from app.web.visitors import PageVisit, page_visit

router = APIRouter(prefix="/games/{game_id}")


@router.get("")
async def game_page(request: Request) -> Response:
    return page_or_fragment(request, Board(await page_visit(request), picks_asked_for(request)))


@router.get("/display")
async def display(visit: PageVisit) -> Response:
    return page_or_fragment(visit.request, Board(visit, {}, display=True))


@router.post("/do")
async def do(
    visit: PageVisit, command: Posted, x_tap: Annotated[str, Header(max_length=100)]
) -> Response:
    key = f"{x_tap}:{hashlib.sha256(json.dumps(command).encode()).hexdigest()[:16]}"
    try:
        await run_in_threadpool(visit.shelf.command, visit.link, key, command)
    except Refusal as refusal:
        overrulable = isinstance(refusal, AgainstTheRules) and visit.viewer.is_referee
        return refused(visit, refusal, command if overrulable else None)
    return accepted(visit)


@router.get("/events")
async def follow(visit: PageVisit) -> Response:
    return events.stream(visit)
