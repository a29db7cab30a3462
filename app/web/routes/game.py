"""The game page and the display. Every tap answers with the page's one fragment."""

import asyncio
import hashlib
import json

from fastapi import APIRouter, Request, Response

from app.engine.core.refusals import AgainstTheRules, Malformed, Refusal
from app.web.fragments import accepted, page_or_fragment, picks_asked_for, posted, refused
from app.web.http.limits import admit_command
from app.web.http.visitors import PageVisit, page_visit
from app.web.live import stream
from app.web.render.board import Board
from app.web.render.templating import render

LONGEST_TAP = 100

router = APIRouter(prefix="/games/{game_id}")


@router.get("")
async def game_page(request: Request) -> Response:
    return page_or_fragment(request, Board(await page_visit(request), picks_asked_for(request)))


@router.get("/display")
async def display(visit: PageVisit) -> Response:
    return page_or_fragment(visit.request, Board(visit, {}, display=True))


@router.get("/positions")
async def positions(visit: PageVisit) -> Response:
    return render("positions.html", b=Board(visit, {}))


@router.post("/do")
async def do(request: Request) -> Response:
    """It reads its own request, since solving three dependencies would slow every tap."""
    visit, command = await page_visit(request), await posted(request)
    admit_command(visit)
    if not 0 < len(tap := request.headers.get("x-tap", "")) <= LONGEST_TAP:
        raise Malformed(f"A tap needs an X-Tap header, of up to {LONGEST_TAP} characters.")
    key = f"{tap}:{hashlib.sha256(json.dumps(command).encode()).hexdigest()[:16]}"
    try:
        # FastAPI's own pool costs a tap more, and can be full of slow pages.
        await asyncio.to_thread(visit.store.command, visit.link, key, command)
    except Refusal as refusal:
        overrulable = isinstance(refusal, AgainstTheRules) and visit.viewer.is_referee
        return refused(visit, refusal, command if overrulable else None)
    return accepted(visit)


@router.get("/events")
async def follow(visit: PageVisit) -> Response:
    return stream.stream(visit)
