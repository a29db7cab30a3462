"""Past games: finding one, renaming it, putting it away, deleting it, and importing another."""

import secrets
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Form, HTTPException, Query, Request, Response, UploadFile
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from app.engine.core.input_types import Name, complaint
from app.engine.core.refusals import Refusal
from app.games.archives.importing import import_upload
from app.games.campaigns.keeping import before_deleting
from app.games.review.past import Outcome, PastGames
from app.games.store import GameStore
from app.rulesets import RULESETS
from app.storage.database import StorageError
from app.storage.games import Location
from app.web.http.limits import admit_new_game
from app.web.http.visitors import Browser, TheBrowser, TheStore
from app.web.render.templating import render
from app.web.review.listing import listed

router = APIRouter(include_in_schema=False)

GAMES_PER_PAGE = 25
_NAME = TypeAdapter(dict[str, Name])


class Asked(BaseModel):
    q: Annotated[str, Field(max_length=200)] = ""
    ruleset: Annotated[str, Field(max_length=200)] = ""
    result: Outcome = ""
    place: Location = "shelf"
    page: Annotated[int, Field(ge=1, le=10**6)] = 1
    moved: Annotated[str, Field(max_length=200)] = ""
    """The game that was just put away or deleted, so that the page can offer it back."""

    def query(self, **changes: object) -> str:
        asked = self.model_copy(update={"moved": ""} | changes).model_dump(exclude_defaults=True)
        return f"?{urlencode(asked)}" if asked else ""


TheAsked = Annotated[Asked, Query()]


class Refused(NamedTuple):
    """Why an import failed, or else a game's new name, which is shown as it was typed."""

    why: str
    game: str = ""
    name: str = ""


def _page(
    request: Request,
    store: GameStore,
    asked: Asked,
    status: int = 200,
    refused: Refused | None = None,
) -> Response:
    browser = Browser(request)
    past = PastGames(store, browser.id)
    found = past.search(asked.q, asked.ruleset, asked.result, asked.place)
    pages = max(1, -(-len(found) // GAMES_PER_PAGE))
    asked = asked.model_copy(update={"page": min(asked.page, pages)})
    page = render(
        "review/past.html",
        status,
        asked=asked,
        has_any=bool(past.everything),
        joined=[] if asked.query() else listed(past.joined()),
        count=len(found),
        games=listed(found[(asked.page - 1) * GAMES_PER_PAGE :][:GAMES_PER_PAGE]),
        pages=pages,
        moved=past.find(asked.moved),
        rulesets=[(key, ruleset.name) for key, ruleset in RULESETS.items()],
        tap=secrets.token_hex(8),
        needs_passcode=bool(request.app.state.settings.passcode),
        refused=refused,
    )
    return browser.remembered(page)


@router.get("/past")
def past_games(request: Request, store: TheStore, asked: TheAsked) -> Response:
    return _page(request, store, asked)


@router.post("/past/{game_id}")
def change_past_game(
    request: Request,
    store: TheStore,
    browser: TheBrowser,
    asked: TheAsked,
    game_id: str,
    do: Annotated[Literal["rename", "erase"] | Location, Form()],
    name: Annotated[str, Form()] = "",
) -> Response:
    past, moved = PastGames(store, browser.id), ""
    if (game := past.find(game_id)) is None:
        raise HTTPException(404, "This browser is not the referee of any such game.")
    if do == "rename":
        try:
            store.rename(game_id, _NAME.validate_python({"name": name})["name"])
        except ValidationError as error:
            return _page(request, store, asked, 422, Refused(complaint(error), game_id, name))
        except StorageError as error:
            return _page(request, store, asked, 503, Refused(str(error), game_id, name))
    elif do == "erase":
        past.erase(game)
    else:
        if do == "bin":
            before_deleting(store, game_id)
        store.access.move(game_id, do)
        store.take_up(game_id)
        moved = game_id
    return RedirectResponse(f"/past{asked.query(moved=moved)}", 303)


@router.post("/archives")
def import_game(
    request: Request,
    store: TheStore,
    browser: TheBrowser,
    file: UploadFile,
    tap: Annotated[str, Form(max_length=100)] = "",
    passcode: Annotated[str, Form()] = "",
) -> Response:
    try:
        admit_new_game(request, passcode)
        game_id = import_upload(store.database, file.file, browser.id, tap)
    except HTTPException as error:
        return _page(request, store, Asked(), error.status_code, Refused(error.detail))
    except Refusal as refusal:
        return _page(request, store, Asked(), 422, Refused(str(refusal)))
    except StorageError as error:
        return _page(request, store, Asked(), 503, Refused(str(error)))
    return browser.remembered(RedirectResponse(f"/games/{game_id}", 303))
