"""Who is asking: a program with a token, or a browser with an anonymous cookie."""

import hashlib
import re
import secrets
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.games.shelf import Shelf
from app.storage.games import Link

COOKIE = "starboard"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow. Every page renews it.


async def _shelf(request: Request) -> Shelf:
    shelf: Shelf = request.app.state.shelf
    return shelf


TheShelf = Annotated[Shelf, Depends(_shelf)]


class Browser:
    def __init__(self, request: Request) -> None:
        sent = request.cookies.get(COOKIE, "")
        self._secret = sent if re.fullmatch(r"[\w-]{43}", sent, re.A) else secrets.token_urlsafe(32)
        self._secure = request.url.scheme == "https"
        self.id = hashlib.sha256(self._secret.encode()).hexdigest()

    def remembered(self, response: Response) -> Response:
        response.set_cookie(
            COOKIE, self._secret, COOKIE_SECONDS, httponly=True, samesite="lax", secure=self._secure
        )
        return response


async def _browser(request: Request) -> Browser:
    return Browser(request)


TheBrowser = Annotated[Browser, Depends(_browser)]


def _held_link(game_id: str, shelf: TheShelf, browser: TheBrowser) -> Link:
    if link := shelf.access.by_browser(browser.id, game_id):
        return link
    raise HTTPException(
        404, "This browser has no such game. Use the browser and the address that it was set up in."
    )


def _bearer_link(
    game_id: str,
    shelf: TheShelf,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> Link:
    if bearer is None:
        detail = "Send one of the game’s tokens, as Authorization: Bearer TOKEN."
        raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
    link = shelf.access.by_token(bearer.credentials)
    if link is None or link.game != game_id:
        raise HTTPException(404, "There is no such game for that token.")
    return link


HeldLink = Annotated[Link, Depends(_held_link)]
BearerLink = Annotated[Link, Depends(_bearer_link)]
