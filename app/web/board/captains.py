"""How the computer's seats stand in one game, for its pages."""

from app.games.captains import turns
from app.games.captains.reasons import reasons
from app.games.captains.runner import Runner
from app.games.captains.suggestions import Suggestions
from app.games.captains.thinking import Thought
from app.web.http.visitors import Visit


class CaptainsAtWork:
    def __init__(self, visit: Visit) -> None:
        self._visit, game = visit, visit.game
        runner: Runner = visit.request.app.state.captains
        self.due = turns.seats_due(game)
        self.paused = turns.is_paused(game)
        self.left = runner.left_to_the_table(game)
        seats = frozenset(() if self.paused else turns.computer_seats(game))
        self.running = seats - self.left
        """The seats that need nothing of the referee."""
        reply = game.current.row.by_captain
        self.replying_since = reply.after if reply else game.version
        """The version of the last command that a person gave."""

    def suggestion(self, seat: str, piece: str) -> Thought | None:
        suggestions: Suggestions = self._visit.request.app.state.suggestions
        return suggestions.ask(self._visit.game, seat, piece, self._visit.viewer.is_referee)

    def reasons(self, version: int, round_then: int) -> list[str]:
        visit = self._visit
        return reasons(visit.store.database, visit.game, visit.viewer, version, round_then)
