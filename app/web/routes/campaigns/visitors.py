"""What the campaign's screens share: who is asking, and the frame of a page."""

import hashlib
import secrets
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from app.engine.battle.base_views import SideView
from app.engine.core.refusals import Gone
from app.games.campaigns import files, keeping
from app.games.campaigns.records import Campaign
from app.games.campaigns.roles import Role, role_of
from app.games.campaigns.views import CampaignView
from app.games.store import GameStore
from app.rulesets import RULESETS
from app.storage import campaigns
from app.web.http.uploads import BYTES_AT_A_TIME
from app.web.http.visitors import Browser, TheBrowser, TheStore, link_base
from app.web.render.renderer import Renderer
from app.web.render.templating import render
from app.web.review.downloads import file_stem

UNKNOWN = "That campaign was deleted, or this browser has no link to it now. Ask the referee."


@dataclass(frozen=True)
class Visitor:
    request: Request
    store: GameStore
    browser: Browser
    campaign: Campaign
    role: Role

    @property
    def url(self) -> str:
        return f"/campaigns/{self.campaign.id}"

    def page(self, template: str, campaign: Campaign | None = None, **context: object) -> Response:
        """`campaign` is for one that has changed since the visitor came."""
        campaign = campaign or self.campaign
        sides = sides_of(campaign)
        page = render(
            f"campaigns/{template}",
            200,
            None,
            url=self.url,
            name=campaign.name,
            role=self.role,
            ruleset=RULESETS[campaign.ruleset],
            sides=sides,
            show=Renderer.of(sides.values()),
            tap=secrets.token_hex(8),
            **context,
        )
        return self.browser.remembered(page)

    def sent_to(self, url: str) -> Response:
        return self.browser.remembered(RedirectResponse(url, 303))


def digest_of(view: CampaignView) -> str:
    """A page asks again with this. It is of the view, so a change to a secret shows to nobody."""
    return hashlib.sha256(view.model_dump_json().encode()).hexdigest()[:16]


def sides_of(campaign: Campaign) -> dict[str, SideView]:
    return {
        side.id: SideView(
            id=side.id, name=side.name, colour=side.colour, conceded=False, score=0, conditions=()
        )
        for side in campaign.sides
    }


def _visitor(request: Request, store: TheStore, browser: TheBrowser, campaign_id: str) -> Visitor:
    try:
        campaign = keeping.opened(store, campaign_id)
    except Gone:
        raise HTTPException(404, UNKNOWN) from None
    if (role := role_of(store, campaign, browser.id)) is None:
        raise HTTPException(404, UNKNOWN)
    return Visitor(request, store, browser, campaign, role)


TheVisitor = Annotated[Visitor, Depends(_visitor)]


def link_to(
    request: Request, store: GameStore, campaign_id: str, role: Role, address: str = ""
) -> str:
    with store.database.reading() as db:
        token = campaigns.tokens_of(db, campaign_id).get(role.name)
    if not token:
        raise Gone("There is no such link.")
    return f"{link_base(request, address)}/campaigns/link/{token}"


def _written(store: GameStore, campaign: Campaign) -> Iterator[bytes]:
    with tempfile.SpooledTemporaryFile(BYTES_AT_A_TIME) as file:
        files.write_file(store, campaign, file)
        file.seek(0)
        yield b""
        yield from iter(partial(file.read, BYTES_AT_A_TIME), b"")


def download(store: GameStore, campaign: Campaign, role: Role) -> Response:
    role.require_referee("take the campaign’s file, which holds every secret")
    parts = _written(store, campaign)
    next(parts)  # A fault in writing it can still be told of in words.
    saved_as = f'attachment; filename="{file_stem(campaign.name)}.starboard-campaign"'
    headers = {"Content-Disposition": saved_as}
    return StreamingResponse(parts, 200, headers, "application/octet-stream")
