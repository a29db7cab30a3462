"""Arriving by a link. Its token is swapped for the cookie, and leaves the address bar."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app.games import seats
from app.games.store import GameStore
from app.storage.links import Link
from app.web.http.visitors import Browser, TheBrowser, TheStore
from app.web.render.templating import render

DEAD_LINK = "This link leads to no game. It may have been replaced, or cut short."
_PASTED_LINK = re.compile(r"/join/([\w-]*)", re.A)
_PASTED_OTHER_LINK = re.compile(r"/(browser|campaigns/link)/[\w-]+", re.A)

router = APIRouter()


def _enter(store: GameStore, browser: Browser, link: Link, display: bool) -> Response:
    seats.admit(store, browser.id, link)
    path = f"/games/{link.game}/display" if display else f"/games/{link.game}"
    return browser.remembered(RedirectResponse(path, 303))


@router.get("/join/{token}")
def join(token: str, store: TheStore, browser: TheBrowser) -> Response:
    if (link := store.access.by_token(token)) is None:
        raise HTTPException(404, DEAD_LINK)
    return _enter(store, browser, link, display=False)


@router.get("/join")
def ask_for_code() -> Response:
    return render("join.html", code="", detail="")


@router.post("/join")
def join_by_code(
    request: Request,
    store: TheStore,
    browser: TheBrowser,
    code: Annotated[str, Form(max_length=1000)] = "",
    display: Annotated[bool, Form()] = False,
) -> Response:
    """A link can be pasted in place of a code: on a home screen there is no address bar."""
    try:
        request.app.state.guesses.check(request, "wrong guesses")
    except HTTPException as error:
        return render("join.html", 429, error.headers, code=code, detail=error.detail)
    if own := _PASTED_OTHER_LINK.search(code):
        return RedirectResponse(own[0], 303)
    pasted = _PASTED_LINK.search(code)
    if (link := store.access.by_token(pasted[1]) if pasted else store.access.by_code(code)) is None:
        request.app.state.guesses.count(request)
        detail = DEAD_LINK if pasted else "No game has that code. Check it again."
        return render("join.html", 404, code=code, detail=detail)
    return _enter(store, browser, link, display)
