"""The campaign's page, its settings, its links and its file."""

import hashlib
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response

from app import network
from app.engine.core.refusals import Forbidden
from app.games.campaigns import commands, keeping
from app.games.campaigns.choices import Choices
from app.games.campaigns.records import Rules
from app.games.campaigns.roles import AS_SPECTATOR, Role
from app.games.campaigns.views import see
from app.web.http.forms import command_from
from app.web.review.report_charts import strength_chart
from app.web.routes.campaigns.visitors import TheVisitor, digest_of, download, link_to, sides_of

router = APIRouter(prefix="/campaigns/{campaign_id}", include_in_schema=False)


async def _fields(request: Request) -> list[tuple[str, object]]:
    return list((await request.form()).multi_items())


@router.get("")
def campaign_page(visitor: TheVisitor, shown: str = "") -> Response:
    view = see(visitor.campaign, visitor.role)
    if (digest := digest_of(view)) == shown:
        return Response(status_code=204)
    has_chart = len(view.strength.rounds) > 1
    chart = (
        strength_chart(view.strength, sides_of(visitor.campaign), "battle") if has_chart else None
    )
    return visitor.page("campaign.html", view=view, chart=chart, shown=digest)


@router.get("/settings")
def settings_page(visitor: TheVisitor) -> Response:
    visitor.role.require_referee("change the campaign itself")
    campaign = visitor.campaign
    return visitor.page(
        "settings.html",
        rules=[(key, Rules.model_fields[key].title, value) for key, value in campaign.rules],
        fleets=Choices(visitor.store, campaign, visitor.browser.id).fleets(),
        untried=[side.id for side in campaign.sides if not campaign.latest(side.id)],
    )


@router.post("")
def change(
    visitor: TheVisitor, fields: Annotated[list[tuple[str, object]], Depends(_fields)]
) -> Response:
    """The form's `tap` is among its fields, so the same form sent twice has the same key."""
    key = hashlib.sha256(ascii(fields).encode()).hexdigest()[:32]
    command, sender = commands.read(command_from(fields)), (visitor.role, visitor.browser.id)
    with keeping.changing(visitor.store, visitor.campaign.id) as campaign:
        commands.carry_out(visitor.store, campaign, campaign, sender, key, command)
    return visitor.sent_to(visitor.url)


@router.post("/delete")
def delete(visitor: TheVisitor) -> Response:
    visitor.role.require_referee("delete the campaign")
    keeping.delete(visitor.store, visitor.campaign.id)
    return visitor.sent_to("/campaigns")


@router.get("/archive")
def export(visitor: TheVisitor) -> Response:
    return download(visitor.store, visitor.campaign, visitor.role)


@router.get("/share")
def share(
    visitor: TheVisitor,
    link: Annotated[str, Query(max_length=300)] = AS_SPECTATOR.name,
    address: Annotated[str, Query(max_length=100)] = "",
    replaced: bool = False,
) -> Response:
    shown = Role(link)
    if shown != AS_SPECTATOR and not visitor.role.is_referee:
        raise Forbidden("Only the referee can show a private link.")
    return visitor.page(
        "share.html",
        shown=shown,
        link=link_to(visitor.request, visitor.store, visitor.campaign.id, shown, address),
        addresses=network.link_addresses(visitor.request.app.state.settings),
        replaced=replaced,
    )


@router.post("/share")
def replace_link(visitor: TheVisitor, link: Annotated[str, Form(max_length=300)]) -> Response:
    visitor.role.require_referee("replace a link")
    keeping.replace_link(visitor.store, visitor.campaign, Role(link), visitor.browser.id)
    return visitor.sent_to(f"{visitor.url}/share?link={link}&replaced=true")
