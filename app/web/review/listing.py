"""A game as the home page and the past games list it."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from app.engine.core.words import counted
from app.games.review.past import ListedGame
from app.rulesets import RULESETS


class Listing(NamedTuple):
    game: ListedGame

    @property
    def ruleset(self) -> str:
        """Blank for a game from a newer Starboard, which has a rule set that this one lacks."""
        ruleset = RULESETS.get(self.game.row.ruleset)
        return ruleset.name if ruleset else ""

    @property
    def standing(self) -> str:
        row, ruleset = self.game.row, RULESETS.get(self.game.row.ruleset)
        word = ruleset.state.terms.round if ruleset else "round"
        if row.finished:
            winners = self.game.about.winners
            drawn = "A draw" if winners else "Nobody won"
            verdict = f"Victory to {winners[0]}" if len(winners) == 1 else drawn
            return f"{verdict} in {word} {row.round}"
        if row.round and ruleset:
            return f"{word.capitalize()} {row.round}, {ruleset.phases[row.phase]}"
        return "In set-up"

    @property
    def played(self) -> str:
        seconds = time.time() - self.game.row.played_at
        for name, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
            if seconds >= length:
                return f"{counted(int(seconds // length), name)} ago"
        return "just now"


def listed(games: Iterable[ListedGame]) -> list[Listing]:
    return [Listing(game) for game in games]
