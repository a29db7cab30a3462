"""The JSON API. Its names and shapes are a promise: add to them, and change none."""

import operator
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Header, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from app.engine.actions.dice import Rolled
from app.engine.core.input_types import Id, Label
from app.engine.core.settings import Setting
from app.engine.core.words import plain
from app.games.game import Game
from app.games.scenarios import SCENARIOS, options_of
from app.games.store import GameStore
from app.games.views import View, see_with_offers
from app.rulesets import RULESETS
from app.storage.links import Link
from app.web.http.limits import admit_command, admit_new_game
from app.web.http.visitors import ApiVisit, TheStore, Visit, link_base
from app.web.live import stream

if TYPE_CHECKING:
    AnyCommand = object
else:
    # For the OpenAPI description only: the game's own rule set reads the command.
    _COMMANDS = (model for ruleset in RULESETS.values() for model in ruleset.commands.values())
    AnyCommand = SkipValidation[reduce(operator.or_, _COMMANDS)]


class Refused(BaseModel):
    detail: str


class ScenarioInfo(BaseModel):
    id: str
    name: str
    summary: str
    ruleset: str
    last_round: int
    options: dict[str, Setting]


class NewGame(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scenario: Id
    name: Label | None = None
    options: Annotated[dict[Id, Any], Field(max_length=50)] | None = None


class ByRole(BaseModel):
    referee: str
    spectator: str
    seats: dict[str, str]


class Created(BaseModel):
    id: str
    tokens: ByRole
    links: ByRole


class Keyed(BaseModel):
    key: Annotated[str, Field(min_length=1, max_length=200)]
    command: AnyCommand


class LogEntry(BaseModel):
    version: int
    round: int
    phase: str
    text: str
    rules: tuple[str, ...]
    undone: bool
    entry: int | None
    kind: str
    detail: str
    units: tuple[str, ...]
    rolls: tuple[Rolled, ...]
    amounts: dict[str, int]


class Log(BaseModel):
    entries: list[LogEntry]
    more: bool


After = Annotated[int, Query(ge=-1, le=10**9)]

router = APIRouter(responses={"4XX": {"model": Refused, "description": "Refused, and unchanged"}})


def _by_role(links: list[Link], prefix: str = "") -> ByRole:
    roles = {link.viewer.role: prefix + link.token for link in links}
    seats = {link.viewer.seat: prefix + link.token for link in links if link.viewer.seat}
    return ByRole(referee=roles["referee"], spectator=roles["spectator"], seats=seats)


def answer(visit: Visit, game: Game) -> Response:
    """FastAPI would validate the view again, and write its state as the base class."""
    view = see_with_offers(game, visit.viewer)
    return Response(view.model_dump_json(), media_type="application/json")


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/api/v1/scenarios")
async def list_scenarios() -> list[ScenarioInfo]:
    return [
        ScenarioInfo(
            id=scenario.id,
            name=scenario.name,
            summary=scenario.summary,
            ruleset=ruleset.id,
            last_round=scenario.last_round,
            options=options_of(ruleset),
        )
        for ruleset, scenario in SCENARIOS.values()
    ]


@router.post("/api/v1/games", status_code=201)
def create_game(
    body: NewGame, request: Request, store: TheStore, x_passcode: Annotated[str, Header()] = ""
) -> Created:
    """A game that is deployed and ready for its first command."""
    admit_new_game(request, x_passcode)
    return created(request, store, store.create(body.scenario, body.name or "", body.options or {}))


def created(request: Request, store: GameStore, game_id: str) -> Created:
    links = store.access.room(game_id).links
    return Created(
        id=game_id, tokens=_by_role(links), links=_by_role(links, f"{link_base(request)}/join/")
    )


@router.get("/api/v1/games/{game_id}", response_model=View)
async def view_game(
    visit: ApiVisit, at: Annotated[int | None, Query(ge=0)] = None
) -> View | Response:
    """The game as this token sees it: now, or as it stood at an earlier version."""
    if at is None:
        return answer(visit, visit.game)
    if at > visit.game.version:
        raise HTTPException(404, f"The game has only reached version {visit.game.version}.")
    return await run_in_threadpool(visit.store.view_at, visit.game, visit.viewer, at)


@router.post("/api/v1/games/{game_id}/commands", response_model=View)
async def give_command(body: Keyed, visit: ApiVisit) -> Response:
    """A key that was accepted before gets the present view, and changes nothing."""
    admit_command(visit)
    game = await run_in_threadpool(visit.store.command, visit.link, body.key, body.command)
    return answer(visit, game)


@router.get("/api/v1/games/{game_id}/log")
def read_log(visit: ApiVisit, after: After = -1) -> Log:
    viewer = visit.store.looking_back(visit.game, visit.viewer)
    lines, more = visit.store.logs.page(visit.game, viewer, after)
    entries = [
        LogEntry.model_validate(line._asdict() | dict(line.fact, text=plain(line.fact.text)))
        for line in lines
    ]
    return Log(entries=entries, more=more)


@router.get("/api/v1/games/{game_id}/events", response_class=Response)
async def follow_game(visit: ApiVisit) -> Response:
    """Server-sent events: `changed`, with the version as its data, and `heartbeat`."""
    return stream.versions(visit)
