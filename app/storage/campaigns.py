"""Queries on campaigns, their links, and the browsers that hold those."""

import secrets
import time
from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from app.storage.tables import campaign_battles as battles
from app.storage.tables import campaign_holders as holding
from app.storage.tables import campaign_links as tokens
from app.storage.tables import campaigns, games, holders, links


class CampaignRow(NamedTuple):
    id: str
    name: str
    battles: int
    saved_at: float


def find(db: sa.Connection, campaign_id: str) -> tuple[str, list[str]] | None:
    """Its body, and each of its battles'."""
    body = db.scalar(sa.select(campaigns.c.body).where(campaigns.c.id == campaign_id))
    own = sa.select(battles.c.body).where(battles.c.campaign == campaign_id)
    return (body, list(db.scalars(own.order_by(battles.c.number)))) if body else None


def of_game(db: sa.Connection, game_id: str) -> str | None:
    found: str | None = db.scalar(
        sa.select(battles.c.campaign).where(battles.c.played_as == game_id)
    )
    return found


def with_receipt(db: sa.Connection, receipt: str) -> str | None:
    found: str | None = db.scalar(sa.select(campaigns.c.id).where(campaigns.c.receipt == receipt))
    return found


def put(db: sa.Connection, campaign_id: str, name: str, body: str, receipt: str | None) -> None:
    values = {"name": name, "body": body, "receipt": receipt, "saved_at": time.time()}
    new = insert(campaigns).values(id=campaign_id, **values)
    db.execute(new.on_conflict_do_update(index_elements=["id"], set_=values))


def replace_battles(
    db: sa.Connection, campaign_id: str, first: int, rows: Iterable[tuple[str | None, str]]
) -> None:
    """From that number on. Each row is a game's id and a body."""
    db.execute(battles.delete().where(battles.c.campaign == campaign_id, battles.c.number >= first))
    for number, (game_id, body) in enumerate(rows, first):
        values = {"campaign": campaign_id, "number": number, "played_as": game_id, "body": body}
        db.execute(battles.insert(), values)


def remove(db: sa.Connection, campaign_id: str) -> None:
    for table in (holding, tokens, battles):
        db.execute(table.delete().where(table.c.campaign == campaign_id))
    db.execute(campaigns.delete().where(campaigns.c.id == campaign_id))


def tokens_of(db: sa.Connection, campaign_id: str) -> dict[str, str]:
    query = sa.select(tokens.c.role, tokens.c.token).where(tokens.c.campaign == campaign_id)
    return {row.role: row.token for row in db.execute(query)}


def with_token(db: sa.Connection, token: str) -> tuple[str, str] | None:
    """The campaign, and the role."""
    row = db.execute(tokens.select().where(tokens.c.token == token)).first()
    return (row.campaign, row.role) if row else None


def add_link(db: sa.Connection, campaign_id: str, role: str) -> None:
    values = {"campaign": campaign_id, "role": role, "token": secrets.token_urlsafe(24)}
    db.execute(tokens.insert(), values)


def remove_link(db: sa.Connection, campaign_id: str, role: str) -> None:
    for table in (holding, tokens):
        db.execute(table.delete().where(table.c.campaign == campaign_id, table.c.role == role))


def roles_of(db: sa.Connection, browser: str) -> dict[str, str]:
    """By campaign."""
    found = db.execute(holding.select().where(holding.c.browser == browser))
    return {row.campaign: row.role for row in found}


def hold(db: sa.Connection, browser: str, campaign_id: str, role: str) -> None:
    new = insert(holding).values(browser=browser, campaign=campaign_id, role=role)
    db.execute(
        new.on_conflict_do_update(index_elements=["browser", "campaign"], set_={"role": role})
    )


def of_browser(db: sa.Connection, browser: str) -> list[CampaignRow]:
    """Those whose link it holds, or a link to one of whose battles. The latest first."""
    held = holders.c.browser == browser, holders.c.status != "left", games.c.place != "bin"
    its_games = sa.select(links.c.game).join(holders).join(games).where(*held)
    reached = sa.union(
        sa.select(holding.c.campaign).where(holding.c.browser == browser),
        sa.select(battles.c.campaign).where(battles.c.played_as.in_(its_games)),
    )
    count = sa.select(sa.func.count()).where(battles.c.campaign == campaigns.c.id)
    query = sa.select(
        campaigns.c.id, campaigns.c.name, count.scalar_subquery(), campaigns.c.saved_at
    ).where(campaigns.c.id.in_(reached))
    return [CampaignRow(*row) for row in db.execute(query.order_by(campaigns.c.saved_at.desc()))]
