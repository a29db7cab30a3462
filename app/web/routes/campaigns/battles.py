"""Setting up a campaign's next battle, and going to one of its games."""

import secrets
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel, Field

from app.engine.battle.setup import MOST_SIDES
from app.engine.core.input_types import Id
from app.games.campaigns import keeping, next_battle
from app.games.campaigns.choices import Choices
from app.games.campaigns.next_battle import Wish
from app.games.campaigns.records import Campaign
from app.games.campaigns.roles import admit_to_battle
from app.games.campaigns.views import see
from app.web.routes.campaigns.visitors import TheVisitor, digest_of

router = APIRouter(prefix="/campaigns/{campaign_id}", include_in_schema=False)


class Asked(BaseModel):
    after: int = 0
    scenario: Id = ""
    side: Annotated[list[Id], Field(max_length=MOST_SIDES)] = []
    tap: Id = ""
    shown: Id = ""

    def follows(self, campaign: Campaign) -> int:
        """Unless told, the latest battle that is over."""
        if 0 < self.after <= len(campaign.battles):
            return self.after
        return max((n for n, b in enumerate(campaign.battles, 1) if b.outcome), default=1)


@router.get("/next")
def choose_battle(visitor: TheVisitor, asked: Annotated[Asked, Query()]) -> Response:
    visitor.role.require_referee("start the next battle")
    store, campaign, browser = visitor.store, visitor.campaign, visitor.browser.id
    view = see(campaign, visitor.role)
    if (digest := digest_of(view)) == asked.shown:
        return Response(status_code=204)
    known, after = Choices(store, campaign, browser).scenarios(), asked.follows(campaign)
    can_repeat = campaign.battles[after - 1].scenario is not None
    wish = Wish(after, asked.scenario or ("" if can_repeat else next(iter(known))), browser=browser)
    scenario = next_battle.scenario_for(store, campaign, wish)
    usual = next_battle.usual_sides(campaign, wish, scenario)
    return visitor.page(
        "next.html",
        view=view,
        shown=digest,
        wish=wish,
        computers=[
            side.name
            for side in campaign.sides
            if next_battle.left_to_the_computer(store, campaign, side)
        ],
        can_repeat=can_repeat,
        scenarios=known,
        scenario=scenario,
        parts=list(zip(scenario.sides, usual, strict=False)),
    )


@router.post("/next")
def set_up_battle(visitor: TheVisitor, asked: Annotated[Asked, Form()]) -> Response:
    visitor.role.require_referee("start the next battle")
    new_games = visitor.request.app.state.new_games
    new_games.check(visitor.request, "new games")
    new_games.count(visitor.request)
    with keeping.changing(visitor.store, visitor.campaign.id) as campaign:
        wish = Wish(
            asked.follows(campaign),
            asked.scenario,
            asked.side,
            browser=visitor.browser.id,
            key=asked.tap or secrets.token_hex(8),
        )
        game_id = next_battle.start(visitor.store, campaign, campaign, wish)
    return visitor.sent_to(f"/games/{game_id}")


@router.get("/battles/{number}")
def go_to_battle(visitor: TheVisitor, number: int, page: Literal["", "report"] = "") -> Response:
    store, browser = visitor.store, visitor.browser.id
    game_id = admit_to_battle(store, visitor.campaign, number, browser, visitor.role)
    return visitor.sent_to(f"/games/{game_id}/{page}".removesuffix("/"))
