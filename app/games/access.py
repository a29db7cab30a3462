"""Who holds which game. There are no accounts: only links, and browsers that have opened them."""

from app.storage import games
from app.storage.database import Database
from app.storage.games import GameRow, Link

_RANK = {"referee": 0, "seat": 1, "spectator": 2}


class Access:
    def __init__(self, database: Database) -> None:
        self._database = database

    def by_token(self, token: str) -> Link | None:
        with self._database.reading() as db:
            return games.find_link(db, token)

    def by_browser(self, browser: str, game_id: str) -> Link | None:
        """Of the game's links that this browser has opened, the one that can do most."""
        with self._database.reading() as db:
            held = games.links_held(db, browser, game_id)
        return min(held, key=lambda link: _RANK[link.viewer.role], default=None)

    def admit(self, browser: str, link: Link) -> None:
        with self._database.writing() as db:
            games.hold(db, browser, link)

    def links(self, game_id: str) -> list[Link]:
        with self._database.reading() as db:
            return games.links_of(db, game_id)

    def games_refereed(self, browser: str) -> list[GameRow]:
        with self._database.reading() as db:
            return games.games_refereed(db, browser)
