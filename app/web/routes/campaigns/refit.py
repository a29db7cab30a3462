"""One side's refit: its page, and the taps that the page sends."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.engine.core.position import find
from app.engine.core.refusals import Forbidden, Refusal
from app.fleets.sheets import sheets_of
from app.games.campaigns import commands, keeping
from app.games.campaigns.choices import Choices
from app.games.campaigns.ledger import Ledger
from app.games.campaigns.records import Campaign
from app.games.campaigns.refit import Dockyard
from app.games.campaigns.refit_commands import NOT_THEIRS
from app.web.routes.campaigns.api import CampaignCommand
from app.web.routes.campaigns.visitors import TheVisitor, Visitor

MOST_TAPS = 100
router = APIRouter(prefix="/campaigns/{campaign_id}/refit/{side_id}", include_in_schema=False)


class Taps(BaseModel):
    taps: Annotated[list[CampaignCommand], Field(max_length=MOST_TAPS)]
    revision: int | None = None
    """Of what the page shows. If there is nothing newer, the answer is empty."""


def _require_side(visitor: Visitor, side_id: str) -> None:
    if not visitor.role.speaks_for(side_id):
        raise Forbidden(NOT_THEIRS)


def _drawn(
    visitor: Visitor, campaign: Campaign, side_id: str, template: str, **more: object
) -> Response:
    yard = Dockyard(Ledger(campaign), find(campaign.by_id, side_id, "side"))
    damaged = yard.damaged()
    return visitor.page(
        template,
        campaign,
        yard=yard,
        sheets=dict(zip(damaged, sheets_of(yard.ruleset.shipyard, damaged.values()), strict=True)),
        folder=f"shipyard/{campaign.ruleset.replace('-', '_')}",
        after=campaign.latest(side_id),
        fighting=campaign.fighting(side_id),
        revision=campaign.revision,
        **more,
    )


@router.get("")
def refit_page(visitor: TheVisitor, side_id: str) -> Response:
    _require_side(visitor, side_id)
    designs = Choices(visitor.store, visitor.campaign, visitor.browser.id).designs()
    return _drawn(visitor, visitor.campaign, side_id, "refit.html", designs=designs, refusal="")


@router.post("")
def take_taps(visitor: TheVisitor, side_id: str, body: Taps) -> Response:
    """They are done in order. One that is refused does not stop the rest."""
    _require_side(visitor, side_id)
    if not body.taps and body.revision == visitor.campaign.revision:
        return Response(status_code=204)
    store, sender, refusal = visitor.store, (visitor.role, visitor.browser.id), ""
    with keeping.changing(store, visitor.campaign.id) as campaign:
        for tap in body.taps:
            try:
                command = commands.read(tap.command)
                campaign = commands.carry_out(store, campaign, campaign, sender, tap.key, command)
            except Refusal as why:
                refusal = str(why)
    return _drawn(visitor, campaign, side_id, "dockyard.html", refusal=refusal)
