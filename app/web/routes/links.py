"""Arriving by a link. Its token is swapped for the cookie, and leaves the address bar."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse

from app.web.visitors import TheBrowser, TheShelf

router = APIRouter()


@router.get("/join/{token}")
def join(token: str, shelf: TheShelf, browser: TheBrowser) -> Response:
    link = shelf.access.by_token(token)
    if link is None:
        raise HTTPException(404, "This link leads to no game. Check that all of it was copied.")
    shelf.access.admit(browser.id, link)
    return browser.remembered(RedirectResponse(f"/games/{link.game}", 303))
