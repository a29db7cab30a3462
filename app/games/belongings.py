"""A browser's games, campaigns and shipyard, and the link that brings them to another browser.

They are copied one way. Opening somebody's link must not give them anything of one's own.
"""

from typing import NamedTuple

from app.engine.core.words import counted
from app.fleets.library import LibraryItem
from app.games import seats
from app.games.campaigns import roles
from app.games.store import GameStore
from app.storage import browsers, campaigns, games, library, links
from app.storage.campaigns import CampaignRow
from app.storage.games import GameRow


class Belongings(NamedTuple):
    refereed: list[GameRow]
    joined: list[GameRow]
    documents: list[LibraryItem]
    saved_at: float
    campaigns: list[CampaignRow]

    @property
    def last_used(self) -> float:
        played = (game.played_at for game in self.refereed + self.joined)
        return max([self.saved_at, *played, *(each.saved_at for each in self.campaigns)])

    def lines(self) -> list[str]:
        """Enough to know one's own by."""
        lists = {
            "Referee of {}": ("game", [game.name for game in self.refereed]),
            "Joined {}": ("game", [game.name for game in self.joined]),
            "In {}": ("campaign", [each.name for each in self.campaigns]),
            "{} in the shipyard": ("item", [item.document.name for item in self.documents]),
        }
        return [
            f"{heading.format(counted(len(names), noun))}: {', '.join(names[:3])}"
            + (", …" if names[3:] else "")
            for heading, (noun, names) in lists.items()
            if names
        ]


def belongings_of(store: GameStore, browser: str) -> Belongings:
    with store.database.reading() as db:
        refereed, joined = games.games_refereed(db, browser), games.games_joined(db, browser)
        saved_at, held = library.last_saved(db, browser), campaigns.of_browser(db, browser)
    return Belongings(refereed, joined, store.library.everything(browser), saved_at, held)


def every_browser(store: GameStore) -> list[tuple[Belongings, str]]:
    """With its link's token, the latest first. For whoever has the server's own keyboard."""
    with store.database.writing() as db:
        tokens = {each: browsers.token_of(db, each) for each in browsers.with_belongings(db)}
    found = [(belongings_of(store, browser), token) for browser, token in tokens.items()]
    return sorted((each for each in found if each[0].last_used), key=lambda e: -e[0].last_used)


def token_of(store: GameStore, browser: str, replace: bool = False) -> str:
    with store.database.writing() as db:
        if replace:
            browsers.remove_link(db, browser)
        return browsers.token_of(db, browser)


def owner_of(store: GameStore, token: str) -> str | None:
    with store.database.reading() as db:
        return browsers.with_token(db, token)


def bring(store: GameStore, source: str, browser: str) -> None:
    """A browser that has a seat in a game keeps it. Doing this again adds only what is new."""
    with store.database.reading() as db:
        game_ids = links.games_held(db, source)
    for game_id in game_ids:
        with seats.changing(store, game_id) as (db, room):
            held = room.held_by(browser)
            has_seat = held is not None and held.viewer.seat is not None
            links.copy_holdings(db, game_id, source, browser, with_seat=not has_seat)
    with store.database.writing() as db:
        for campaign_id, role in campaigns.roles_of(db, source).items():
            roles.give(db, browser, campaign_id, roles.Role(role))
    store.library.merge(source, browser)
