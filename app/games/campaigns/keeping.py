"""Opening and saving a campaign. Whoever opens one gets it as its games now stand."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection

from app.engine.core.refusals import Gone
from app.games.campaigns import roles
from app.games.campaigns.outcomes import first_battle, up_to_date
from app.games.campaigns.records import Campaign
from app.games.campaigns.roles import Role
from app.games.game import Game
from app.games.store import GameStore
from app.storage import campaigns, reserve
from app.storage.errors import StorageError

DELETED = "That campaign has been deleted."


def _stored(store: GameStore, campaign_id: str) -> Campaign:
    with store.database.reading() as db:
        found = campaigns.find(db, campaign_id)
    if not found:
        raise Gone(DELETED)
    body, battles = found
    return Campaign.model_validate(json.loads(body) | {"battles": list(map(json.loads, battles))})


def write(
    db: Connection, campaign: Campaign, before: Campaign | None, receipt: str | None = None
) -> Campaign:
    """Gives it as saved. Only the battles from the first that has changed are written."""
    campaign = campaign.but(revision=campaign.revision + 1)
    body = campaign.model_dump_json(exclude={"battles"})
    campaigns.put(db, campaign.id, campaign.name, body, receipt)
    same = 0
    for old, new in zip(before.battles if before else (), campaign.battles, strict=False):
        if old != new:
            break
        same += 1
    rows = ((battle.game, battle.model_dump_json()) for battle in campaign.battles[same:])
    campaigns.replace_battles(db, campaign.id, same + 1, rows)
    wanted, there = (
        {role.name for role in roles.roles_in(campaign)},
        set(campaigns.tokens_of(db, campaign.id)),
    )
    for name in wanted - there:
        campaigns.add_link(db, campaign.id, name)
    for name in there - wanted:
        campaigns.remove_link(db, campaign.id, name)
    return campaign


def save(store: GameStore, campaign: Campaign, before: Campaign) -> Campaign:
    with store.database.writing() as db:
        return write(db, campaign, before)


def _told(campaign: Campaign) -> Campaign:
    """Without what every tap of a game changes, which alone is not worth a save."""
    return campaign.but(
        battles=tuple(b if b.outcome else b.but(version=-1) for b in campaign.battles)
    )


@contextmanager
def changing(store: GameStore, campaign_id: str) -> Iterator[Campaign]:
    """Changes to one campaign go one at a time."""
    with store.lock(f"campaign {campaign_id}"):
        stored = _stored(store, campaign_id)
        now = up_to_date(store, stored)
        yield now if _told(now) == _told(stored) else save(store, now, stored)


def opened(store: GameStore, campaign_id: str) -> Campaign:
    """It can still be read on a full disk."""
    with suppress(StorageError), changing(store, campaign_id) as campaign:
        return campaign
    return up_to_date(store, _stored(store, campaign_id))


@contextmanager
def of_game(store: GameStore, game: Game) -> Iterator[tuple[Campaign, Campaign | None]]:
    """Its campaign, and that as stored: None for a new one, which the caller has yet to save."""
    with store.lock(f"campaign of {game.id}"):
        if campaign_id := store.access.room(game.id).campaign:
            with changing(store, campaign_id) as campaign:
                yield campaign, campaign
        else:
            yield up_to_date(store, first_battle(store, game)), None


def begin(store: GameStore, game: Game, browser: str | None) -> str:
    """The id of the game's campaign, which is made if it has none."""
    with of_game(store, game) as (campaign, stored):
        if not stored:
            with store.access.changing(game.id) as (db, _):
                write(db, campaign, None)
                if browser:
                    roles.give(db, browser, campaign.id, roles.AS_REFEREE)
        return campaign.id


def before_deleting(store: GameStore, game_id: str) -> None:
    """The campaign takes the game's result, and keeps all who came to it through the game."""
    room = store.access.room(game_id)
    if not room.campaign:
        return
    with (
        reserve.released(store.database.path.parent),
        changing(store, room.campaign) as campaign,
        store.database.writing() as db,
    ):
        for holder in room.holders:
            if link := room.held_by(holder.browser):
                role = roles.role_in_battle(campaign, game_id, link.viewer)
                roles.give(db, holder.browser, campaign.id, role)


def replace_link(store: GameStore, campaign: Campaign, role: Role, browser: str) -> None:
    """Shuts out all who came by the old link, except the referee who replaces it."""
    if role not in roles.roles_in(campaign):
        raise Gone("There is no such link.")
    with store.database.writing() as db:
        campaigns.remove_link(db, campaign.id, role.name)
        campaigns.add_link(db, campaign.id, role.name)
        roles.give(db, browser, campaign.id, roles.AS_REFEREE)


def delete(store: GameStore, campaign_id: str) -> None:
    """Its games stay, as games of their own."""
    with changing(store, campaign_id) as campaign:
        with store.database.writing() as db:
            campaigns.remove(db, campaign_id)
        for game_id in filter(None, (battle.game for battle in campaign.battles)):
            store.access.forget(game_id)
