"""What the computer would do in a player's place. Nobody waits while it is worked out."""

import logging
import threading
from collections import OrderedDict

from app.games.captains.runner import THINKING_SECONDS
from app.games.captains.thinking import Problem, Thought, suggest
from app.games.game import Game
from app.games.watchers import Watchers
from app.worker import Unavailable, Worker

MOST_AT_ONCE = 6
"""Fewer than the process lets wait, so that the computer's own seats always have a place."""
KEPT = 200

Key = tuple[str, int, str, str, bool]


class Suggestions:
    def __init__(self, worker: Worker, watchers: Watchers) -> None:
        self._worker, self._watchers = worker, watchers
        self._lock = threading.Lock()
        self._known = OrderedDict[Key, Thought]()
        self._wanted: set[Key] = set()

    def ask(self, game: Game, seat: str, piece: str, for_referee: bool) -> Thought | None:
        """None until it is ready, and then the game's screens are woken."""
        key = game.id, game.version, seat, piece, for_referee
        with self._lock:
            if key in self._known or key in self._wanted:
                return self._known.get(key)
            if len(self._wanted) >= MOST_AT_ONCE:
                return Thought(fault="busy")
            self._wanted.add(key)
        state = game.state.as_the_referee_knows() if for_referee else game.state
        problem = Problem(game.ruleset.id, state, game.actions, seat, "steady", piece=piece)
        threading.Thread(target=self._work, args=(key, problem), daemon=True).start()
        return None

    def _work(self, key: Key, problem: Problem) -> None:
        try:
            thought = self._worker.ask(suggest, problem, THINKING_SECONDS)
        except Unavailable:
            thought = Thought(fault="its process stopped, or took too long")
        if thought.fault:
            logging.getLogger(__name__).error("A suggestion failed: %s", thought.fault)
        with self._lock:
            self._wanted.remove(key)
            self._known[key] = thought
            if len(self._known) > KEPT:
                self._known.popitem(last=False)
        self._watchers.wake(key[0])
