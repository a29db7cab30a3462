"""Queries on a browser's own link."""

import secrets

import sqlalchemy as sa

from app.storage.tables import browser_links, campaign_holders, holders, papers


def with_belongings(db: sa.Connection) -> list[str]:
    tables = (holders, papers, campaign_holders)
    return list(db.scalars(sa.union(*(sa.select(table.c.browser) for table in tables))))


def with_token(db: sa.Connection, token: str) -> str | None:
    query = sa.select(browser_links.c.browser).where(browser_links.c.token == token)
    browser: str | None = db.scalar(query)
    return browser


def token_of(db: sa.Connection, browser: str) -> str:
    """It is made when it is first asked for."""
    token: str | None = db.scalar(
        sa.select(browser_links.c.token).where(browser_links.c.browser == browser)
    )
    if token is None:
        token = secrets.token_urlsafe(24)
        db.execute(browser_links.insert(), {"browser": browser, "token": token})
    return token


def remove_link(db: sa.Connection, browser: str) -> None:
    db.execute(browser_links.delete().where(browser_links.c.browser == browser))
