"""The campaign's part of the JSON API. A token of any of its games reaches it."""

from typing import Annotated, Any

from fastapi import APIRouter, Header, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, JsonValue

from app.engine.battle.setup import MOST_SIDES
from app.engine.core.input_types import Id, Label
from app.engine.core.model import Frozen
from app.engine.core.refusals import Gone
from app.games.campaigns import commands, files, keeping, next_battle
from app.games.campaigns.next_battle import Wish
from app.games.campaigns.outcomes import NOT_OVER
from app.games.campaigns.records import Campaign
from app.games.campaigns.roles import AS_REFEREE, AS_SPECTATOR, role_in_battle
from app.games.campaigns.views import CampaignView, see
from app.games.store import GameStore
from app.web.http.limits import admit_command, admit_new_game
from app.web.http.uploads import body_as_file
from app.web.http.visitors import ApiVisit, TheStore, Visit
from app.web.review.pages import count_new_game, review_of
from app.web.routes.api import Created, Refused, created
from app.web.routes.campaigns.visitors import download, link_to

NO_CAMPAIGN = "This game is in no campaign. Its referee can begin one once it is over."
router = APIRouter(
    prefix="/api/v1",
    responses={"4XX": {"model": Refused, "description": "Refused, and unchanged"}},
)
_A_FILE = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string"}}},
}


class NextBattle(Frozen):
    scenario: Id | None = None
    name: Label | None = None
    options: Annotated[dict[Id, Any], Field(max_length=50)] | None = None
    sides: Annotated[tuple[Id, ...], Field(max_length=MOST_SIDES)] | None = None
    key: Id = ""


class CampaignCommand(BaseModel):
    key: Annotated[str, Field(min_length=1, max_length=200)]
    command: JsonValue


class LinkedCampaign(CampaignView):
    link: str
    """The one to share."""


class Imported(BaseModel):
    id: str
    link: str
    """The referee's."""
    games: list[Created]


def _campaign_of(visit: Visit) -> Campaign:
    if not (campaign_id := visit.store.access.room(visit.game.id).campaign):
        raise HTTPException(404, NO_CAMPAIGN)
    return keeping.opened(visit.store, campaign_id)


def _seen(visit: Visit, campaign: Campaign) -> LinkedCampaign:
    view = see(campaign, role_in_battle(campaign, visit.game.id, visit.viewer))
    link = link_to(visit.request, visit.store, campaign.id, AS_SPECTATOR)
    return LinkedCampaign(**dict(view), link=link)


@router.post("/games/{game_id}/next-battle", status_code=201)
def start_next_battle(visit: ApiVisit, body: NextBattle | None = None) -> Created:
    """The same sides with their survivors, mended only as far as their refits say. Referee only."""
    review_of(visit).require_referee("start the next battle")
    count_new_game(visit)
    body = body or NextBattle()
    if not visit.game.state.result:
        raise Gone(NOT_OVER)
    with keeping.of_game(visit.store, visit.game) as (campaign, stored):
        wish = Wish(
            after=campaign.number_of(visit.game.id),
            scenario=body.scenario or "",
            sides=body.sides,
            name=body.name or "",
            options=body.options or {},
            key=body.key,
        )
        game_id = next_battle.start(visit.store, campaign, stored, wish)
    return created(visit.request, visit.store, game_id)


@router.get("/games/{game_id}/campaign")
def view_campaign(visit: ApiVisit) -> LinkedCampaign:
    """The standings, best first, every battle, and each side's ships, as this token sees them."""
    return _seen(visit, _campaign_of(visit))


@router.post("/games/{game_id}/campaign")
def change_campaign(visit: ApiVisit, body: CampaignCommand) -> LinkedCampaign:
    """A refit, or a change to the campaign. The referee's first begins the campaign."""
    admit_command(visit)
    if not (visit.viewer.is_referee or visit.store.access.room(visit.game.id).campaign):
        raise HTTPException(404, NO_CAMPAIGN)
    command = commands.read(body.command)
    with keeping.of_game(visit.store, visit.game) as (campaign, stored):
        sender = role_in_battle(campaign, visit.game.id, visit.viewer), ""
        campaign = commands.carry_out(visit.store, campaign, stored, sender, body.key, command)
    return _seen(visit, campaign)


@router.get("/games/{game_id}/campaign/archive", response_class=Response)
def export_campaign(visit: ApiVisit) -> Response:
    """The campaign and its games as one file, with their secrets and no token. Referee only."""
    campaign = _campaign_of(visit)
    return download(visit.store, campaign, role_in_battle(campaign, visit.game.id, visit.viewer))


def _imported(request: Request, store: GameStore, campaign_id: str) -> Imported:
    games = filter(None, (battle.game for battle in keeping.opened(store, campaign_id).battles))
    return Imported(
        id=campaign_id,
        link=link_to(request, store, campaign_id, AS_REFEREE),
        games=[created(request, store, game_id) for game_id in games],
    )


@router.post("/campaigns/archives", status_code=201, openapi_extra={"requestBody": _A_FILE})
async def take_campaign(
    request: Request, store: TheStore, x_passcode: Annotated[str, Header()] = ""
) -> Imported:
    """Makes a campaign of its file, with new games and tokens."""
    admit_new_game(request, x_passcode)
    async with body_as_file(request) as file:
        campaign_id = await run_in_threadpool(files.import_file, store, file)
    return await run_in_threadpool(_imported, request, store, campaign_id)
