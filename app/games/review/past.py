"""The games that a browser referees: finding one, putting it away, and deleting it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from app.engine.core.refusals import Gone
from app.games.review.log_search import folded, search_words
from app.games.store import GameStore
from app.games.summary import Summary
from app.storage import games, unlisted
from app.storage.games import GameRow, Location

Outcome = Literal["", "finished", "won", "drawn", "unfinished"]
MOST_JOINED = 10


@dataclass(frozen=True)
class ListedGame:
    row: GameRow
    found: str = ""
    """What a search found in it, where that is not in its name."""

    @cached_property
    def about(self) -> Summary:
        return Summary.model_validate_json(self.row.synopsis)

    def ended(self, outcome: Outcome) -> bool:
        if outcome in ("won", "drawn"):
            return self.row.finished and (len(self.about.winners) == 1) == (outcome == "won")
        return not outcome or self.row.finished == (outcome == "finished")


class PastGames:
    def __init__(self, store: GameStore, browser: str) -> None:
        self._store, self._browser = store, browser

    @cached_property
    def everything(self) -> list[ListedGame]:
        """The latest first."""
        with self._store.database.reading() as db:
            return [ListedGame(row) for row in games.games_refereed(db, self._browser)]

    def joined(self) -> list[ListedGame]:
        with self._store.database.reading() as db:
            return [ListedGame(row) for row in games.games_joined(db, self._browser, MOST_JOINED)]

    def find(self, game_id: str) -> ListedGame | None:
        with self._store.database.reading() as db:
            return next(map(ListedGame, games.games_refereed(db, self._browser, game_id)), None)

    def search(
        self, typed: str = "", ruleset: str = "", outcome: Outcome = "", place: Location = "shelf"
    ) -> list[ListedGame]:
        """A search by words reaches games that were put away, too."""
        words = search_words(typed)
        places = ("shelf", "away") if words and place == "shelf" else (place,)
        kept = [
            each
            for each in self.everything
            if each.row.place in places
            and ruleset in ("", each.row.ruleset)
            and each.ended(outcome)
        ]
        if not words:
            return kept
        found = (_matching(each, words, self._written_beside[each.row.id]) for each in kept)
        return list(filter(None, found))

    @cached_property
    def _written_beside(self) -> dict[str, list[str]]:
        beside = defaultdict(list)
        with self._store.database.reading() as db:
            for game, text in games.annotations_of(db, self._browser):
                beside[game].append(f"Annotation: {text}")
        return beside

    def erase(self, game: ListedGame) -> None:
        if game.row.place != "bin":
            raise Gone("Only a game in the bin can be deleted for good.")
        unlisted.erase(self._store.database, game.row.id)


def _matching(game: ListedGame, words: list[str], beside: list[str]) -> ListedGame | None:
    about, name = game.about, folded(game.row.name)
    texts = [
        *(f"Ship: {ship}" for ship in about.ships),
        *(f"Side: {side}" for side in about.sides),
        *(f"Seat: {seat}" for seat in about.seats),
        *(f"Player: {player}" for player in game.row.players.splitlines()),
        *game.row.notes.splitlines(),
        *beside,
    ]
    said = [folded(text.partition(": ")[2]) for text in texts]
    found = []
    for word in (word for word in words if word not in name):
        if (place := next((n for n, text in enumerate(said) if word in text), None)) is None:
            return None
        found.append(texts[place])
    return ListedGame(game.row, " · ".join(dict.fromkeys(found)))
