"""Who is asking: a program with a token, or a browser with an anonymous cookie."""

import hashlib
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app import network
from app.engine.core.position import Viewer
from app.games import seats
from app.games.access import Room
from app.games.game import Game
from app.games.store import GameStore
from app.storage.errors import StorageError
from app.storage.links import Link

COOKIE = "starboard"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow. Every page renews it.
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)


async def _store(request: Request) -> GameStore:
    store: GameStore = request.app.state.store
    return store


TheStore = Annotated[GameStore, Depends(_store)]


class Browser:
    def __init__(self, request: Request) -> None:
        sent = request.cookies.get(COOKIE, "")
        self._secret = sent if _SECRET.fullmatch(sent) else secrets.token_urlsafe(32)
        self._secure = request.scope["scheme"] == "https"
        self.id = hashlib.sha256(self._secret.encode()).hexdigest()

    def remembered(self, response: Response) -> Response:
        response.set_cookie(
            COOKIE, self._secret, COOKIE_SECONDS, httponly=True, samesite="lax", secure=self._secure
        )
        return response


async def _browser(request: Request) -> Browser:
    return Browser(request)


TheBrowser = Annotated[Browser, Depends(_browser)]


@dataclass
class Visit:
    """One viewer at one game."""

    store: GameStore
    game: Game
    link: Link
    look_up: Callable[[Room], Link | None]
    """Finds this visitor's link again, which a change of seats or links may alter."""
    request: Request

    @property
    def viewer(self) -> Viewer:
        return self.link.viewer

    def now(self) -> "Visit":
        """With the game and the link as they are after whatever has just been done."""
        link = self.look_up(self.store.access.room(self.link.game)) or self.link
        return Visit(self.store, self.store.open(link.game), link, self.look_up, self.request)


def link_base(request: Request, chosen: str = "") -> str:
    """What a link for another device begins with. `chosen` is the host of a `network.Address`."""
    used = f"{request.url.scheme}://{request.url.netloc}"
    return network.link_base(request.app.state.settings, used, chosen)


async def room_of(store: GameStore, game_id: str) -> Room:
    return store.access.room_at_hand(game_id) or await run_in_threadpool(store.access.room, game_id)


async def game_of(store: GameStore, game_id: str) -> Game:
    return store.at_hand(game_id) or await run_in_threadpool(store.open, game_id)


async def _visit(request: Request, look_up: Callable[[Room], Link | None], unknown: str) -> Visit:
    store: GameStore = request.app.state.store
    game_id = request.path_params["game_id"]
    if (link := look_up(await room_of(store, game_id))) is None:
        raise HTTPException(404, unknown)
    return Visit(store, await game_of(store, game_id), link, look_up, request)


async def page_visit(request: Request) -> Visit:
    browser = Browser(request).id
    unknown = "This browser has no link to that game, or its link was replaced. Ask the referee."
    return await _visit(request, lambda room: room.held_by(browser), unknown)


async def arrive(visit: Visit) -> None:
    """A browser that has opened a seat's link takes it with its first stream or accepted tap."""
    store, browser = visit.store, Browser(visit.request).id
    if (await room_of(store, visit.game.id)).seat_of(browser, "opened"):
        with suppress(StorageError):  # With a full disk, the player can still watch.
            await run_in_threadpool(seats.arrive, store, browser, visit.game.id)


async def api_visit(
    request: Request,
    game_id: str,  # Named here for the OpenAPI description.
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> Visit:
    if bearer is None:
        detail = "Send one of the game’s tokens, as Authorization: Bearer TOKEN."
        raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
    unknown = "There is no such game for that token."
    return await _visit(request, lambda room: room.with_token(bearer.credentials), unknown)


PageVisit = Annotated[Visit, Depends(page_visit)]
ApiVisit = Annotated[Visit, Depends(api_visit)]
