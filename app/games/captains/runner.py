"""Plays the computer's seats in all of a server's games, one decision at a time.

One thread keeps the games' turns and gives the commands. The thinking is done in another process,
with no lock held, and is thrown away if the game has moved on meanwhile.
"""

import logging
import threading
import time
from collections import Counter, OrderedDict
from dataclasses import dataclass, field

from app.engine.autoplay.deciding import MOST_COMMANDS
from app.engine.battle.initiative import RollInitiative
from app.engine.captain.decisions import Decision
from app.engine.core.refusals import Refusal
from app.games.captains import turns
from app.games.captains.thinking import BEST, LAST_RESORT, Problem, Thought, think
from app.games.game import Game
from app.games.store import GameStore
from app.storage import games
from app.storage.database import StorageError
from app.worker import Unavailable, Worker

PACE = 1.2
"""Seconds before each action that there is something to see of."""
UNWATCHED_PACE = 0.2
"""The same, with no page open on the game."""
QUICK = ("order", "done", "answer")
"""Commands that show nothing by themselves, and so need no pause."""
REST = 9
"""Carrying out its commands takes the server's own time, so it rests this many times as long."""
THINKING_SECONDS = 20
RETRY_SECONDS = 5
GAMES_RESUMED = 50
GAMES_REMEMBERED = 500

log = logging.getLogger(__name__)


@dataclass
class _Step:
    """How the computer has fared in one step of one game."""

    moment: tuple[int, str]
    given: Counter[str] = field(default_factory=Counter)
    left: set[str] = field(default_factory=set)
    """The seats for which it has had nothing to give, so that the table has to act."""
    changed_at: float = 0
    """When the pause before its next action began."""
    ready: tuple[int, str, int, Thought] | None = None
    """The version, seat and level of a thought that waits for that pause to end."""


class Runner:
    def __init__(self, store: GameStore) -> None:
        self.pace = PACE
        self.worker = Worker()
        self._store = store
        self._due: dict[str, float] = {}
        self._steps = OrderedDict[str, _Step]()
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._stopped = False
        store.on_change = self.notice

    def resume(self) -> None:
        """After a restart. Any other game resumes when it is opened."""
        self._stopped = False
        with self._store.database.reading() as db:
            waiting = games.with_captains(db, GAMES_RESUMED)
        for game_id in waiting:
            self._look_at(game_id, 0)

    def stop(self) -> None:
        with self._changed:
            self._stopped, thread = True, self._thread
            self._due.clear()
            self._changed.notify_all()
        while thread and thread.is_alive():
            self.worker.stop()
            thread.join(0.1)
        self.worker.stop()

    def notice(self, game: Game) -> None:
        """Called under the game's lock, so it only takes a note."""
        if turns.computer_seats(game) and not game.state.result:
            self._look_at(game.id, 0)

    def left_to_the_table(self, game: Game) -> frozenset[str]:
        step = self._steps.get(game.id)
        current = step and step.moment == (game.state.round, game.state.step)
        return frozenset(step.left) if step and current else frozenset()

    def wait_until_idle(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._thread is None, seconds)

    def _look_at(self, game_id: str, seconds: float) -> None:
        with self._changed:
            if self._stopped:
                return
            when = time.monotonic() + seconds
            self._due[game_id] = min(when, self._due.get(game_id, when))
            self._changed.notify_all()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="captains", daemon=True)
                self._thread.start()

    def _next(self) -> str | None:
        with self._changed:
            while self._due:
                game_id = min(self._due, key=self._due.__getitem__)
                if (seconds := self._due[game_id] - time.monotonic()) <= 0:
                    del self._due[game_id]
                    return game_id
                self._changed.wait(seconds)
            self._thread = None
            self._changed.notify_all()
            return None

    def _run(self) -> None:
        while game_id := self._next():
            began = time.thread_time()
            try:
                self._take_turn(self._store.open(game_id))
            except StorageError as error:
                log.error("The computer could not play: %s", error)
                if self._store.watchers.present(game_id):
                    self._look_at(game_id, RETRY_SECONDS)
            except Exception:
                log.exception("The computer could not play.")
                if game := self._store.at_hand(game_id):
                    self._leave(game, *turns.computer_seats(game))
            rest = min(self.pace, REST * (time.thread_time() - began))
            with self._changed:
                self._changed.wait_for(lambda: self._stopped, rest)

    def _step_of(self, game: Game) -> _Step:
        step, moment = self._steps.get(game.id), (game.state.round, game.state.step)
        if step is None or step.moment != moment:
            step = self._steps[game.id] = _Step(moment)
        self._steps.move_to_end(game.id)
        if len(self._steps) > GAMES_REMEMBERED:
            self._steps.popitem(last=False)
        return step

    def _take_turn(self, game: Game) -> None:
        step = self._step_of(game)
        if turns.is_paused(game) or not turns.seats_due(game):
            step.changed_at = 0
            if turns.is_paused(game):
                step.given.clear()
            return
        step.changed_at = step.changed_at or time.monotonic()
        for seat in turns.seats_due(game):
            if self._act(game, step, seat) or self._stopped:
                return
            self._leave(game, seat)

    def _act(self, game: Game, step: _Step, seat: str) -> bool:
        """False if it has nothing that it can give for that seat."""
        allowed = MOST_COMMANDS * max(1, sum(each.seat == seat for each in game.state.actors))
        first = {0: BEST, 1: LAST_RESORT}.get(step.given[seat] // allowed, LAST_RESORT + 1)
        for level in range(first, LAST_RESORT + 1):
            thought = self._thought(game, step, seat, level)
            if self._stopped:
                return True
            if thought.fault:
                log.error("The computer captain failed: %s", thought.fault)
            elif not thought.decisions:
                return False
            for decision in thought.decisions:
                if (seconds := self._pause_before(game, step, decision)) > 0:
                    step.ready = game.version, seat, level, thought
                    self._look_at(game.id, seconds)
                    return True
                if self._give(game, step, seat, decision):
                    return True
        return False

    def _thought(self, game: Game, step: _Step, seat: str, level: int) -> Thought:
        if step.ready and step.ready[:3] == (game.version, seat, level):
            return step.ready[3]
        if turns.rolls_initiative(game):
            return Thought((Decision(RollInitiative(), ""),))
        temper = game.state.seats[seat].captain or "steady"
        problem = Problem(game.ruleset.id, game.state, game.actions, seat, temper, level)
        try:
            return self.worker.ask(think, problem, THINKING_SECONDS)
        except Unavailable:
            return Thought(fault="" if self._stopped else "its process stopped, or took too long")

    def _pause_before(self, game: Game, step: _Step, decision: Decision) -> float:
        if decision.command.type in QUICK:
            return 0
        watched = self._store.watchers.present(game.id)
        pace = self.pace if watched else min(self.pace, UNWATCHED_PACE)
        return step.changed_at + pace - time.monotonic()

    def _give(self, game: Game, step: _Step, seat: str, decision: Decision) -> bool:
        """False if it is refused. A game that has moved on has been noticed again."""
        try:
            given = self._store.captain_command(game, seat, decision)
        except Refusal:
            log.warning("The computer captain’s %s was refused.", decision.command.type)
            return False
        except StorageError:
            raise
        except Exception:
            log.exception("The computer captain’s %s failed.", decision.command.type)
            return False
        if given:
            step.given[seat] += 1
            step.left.discard(seat)
            step.ready = None
            step.changed_at = step.changed_at if decision.command.type in QUICK else 0
        return True

    def _leave(self, game: Game, *seats: str) -> None:
        step = self._step_of(game)
        if not step.left.issuperset(seats):
            step.left.update(seats)
            self._store.watchers.wake(game.id)
