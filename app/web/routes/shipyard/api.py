"""The shipyard's part of the JSON API."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.engine.core.refusals import Malformed
from app.engine.core.words import listed
from app.engine.shipyard.arrivals import BringFleet
from app.fleets.bringing import bring_command, for_game
from app.fleets.files import read_by_game
from app.games.authority import check_authority
from app.games.game import Game
from app.games.views import View
from app.web.http.limits import admit_command
from app.web.http.visitors import ApiVisit, Visit
from app.web.routes.api import Refused, answer

router = APIRouter(
    prefix="/api/v1",
    responses={"4XX": {"model": Refused, "description": "Refused, and unchanged"}},
)
_ANY_FILE = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}
Word = Annotated[str, Query(max_length=200)]


def _bring(visit: Visit, data: bytes, seat: str, replace: bool, key: str) -> Game:
    parsed = for_game(read_by_game(data), visit.game.ruleset.id)
    if not (ships := [ship for document in parsed.documents for ship in document.ships]):
        raise Malformed("That file has no ships in it.")
    return visit.store.command(visit.link, key, bring_command(seat, ships, replace))


@router.post(
    "/games/{game_id}/fleet", response_model=View, openapi_extra={"requestBody": _ANY_FILE}
)
async def bring_fleet(
    request: Request, visit: ApiVisit, seat: Word = "", replace: bool = False, key: Word = ""
) -> Response:
    """Gives the ships of any ship file to a seat, as `bring_fleet` does. `key` is a command's."""
    admit_command(visit)
    seat = seat or visit.viewer.seat or ""
    if seat != visit.viewer.seat:  # So that no file is read for one who could never bring it.
        check_authority(visit.game, visit.viewer, BringFleet(seat=seat, ships=()))
    if not seat:
        seats = listed(visit.game.state.seats, "or")
        raise Malformed(f"Say whose ships they are, with ?seat= and {seats}.")
    data, key = await request.body(), key or secrets.token_hex(16)
    return answer(visit, await run_in_threadpool(_bring, visit, data, seat, replace, key))
