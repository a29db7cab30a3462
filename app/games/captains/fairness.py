"""“Is it fair?”: runs of simulated games, in a process of their own, that can be stopped."""

import logging
import threading
from collections import OrderedDict
from dataclasses import dataclass

from app.engine.battle.base import BaseBattle
from app.engine.core.refusals import Gone, Refusal
from app.games.captains.simulating import Tally, Trial, play
from app.worker import Unavailable, Worker

MOST_RUNS = 3
"""At once, on one server. They take turns in one process, a game at a time."""
MOST_GAMES = 1000
SECONDS_FOR_A_GAME = 600
RUNS_KEPT = 200


@dataclass
class Run:
    ruleset: str
    start: BaseBattle
    wanted: int
    tally: Tally
    going: bool = True
    trouble: str = ""


class FairnessRuns:
    """Each is known by its owner and its subject. They are forgotten when the server stops."""

    def __init__(self) -> None:
        self._worker = Worker()
        self._lock = threading.Lock()
        self._runs = OrderedDict[tuple[str, str], Run]()
        self._places = threading.Semaphore(MOST_RUNS)

    def find(self, owner: str, subject: str) -> Run | None:
        return self._runs.get((owner, subject))

    def start(self, owner: str, subject: str, ruleset: str, start: BaseBattle, games: int) -> None:
        """It stops any other run of the owner's."""
        with self._lock:
            same = self.find(owner, subject)
            if same and same.going and (same.start, same.wanted) == (start, games):
                return
            for key in [key for key in self._runs if key[0] == owner]:
                self._stop(self._runs[key])
            if not self._places.acquire(blocking=False):
                raise Gone(f"{MOST_RUNS} scenarios are being played out already. Try again soon.")
            self._runs.pop((owner, subject), None)
            run = self._runs[owner, subject] = Run(ruleset, start, games, Tally.of(start))
            if len(self._runs) > RUNS_KEPT:
                del self._runs[next(key for key, each in self._runs.items() if not each.going)]
        threading.Thread(target=self._play, args=(run,), daemon=True).start()

    def stop(self, owner: str, subject: str) -> None:
        with self._lock:
            if run := self.find(owner, subject):
                self._stop(run)

    def close(self) -> None:
        with self._lock:
            for run in self._runs.values():
                run.going = False
            self._worker.stop()

    def _stop(self, run: Run) -> None:
        """With no other run going, the game in hand is dropped too."""
        if run.going:
            run.going = False
            if not any(each.going for each in self._runs.values()):
                self._worker.stop()

    def _play(self, run: Run) -> None:
        try:
            while run.going and run.tally.games < run.wanted:
                trial = Trial(run.ruleset, run.start, f"0/{run.tally.games}")
                outcome = self._worker.ask(play, trial, SECONDS_FOR_A_GAME)
                if run.going:
                    run.tally.outcomes.append(outcome)
        except Unavailable:
            run.trouble = "A game took too long, or its process stopped." if run.going else ""
        except Refusal as refusal:
            run.trouble = refusal.sentence
        except Exception:
            logging.getLogger(__name__).exception("A simulated game failed.")
            run.trouble = "The captains failed in one of the games."
        finally:
            self._places.release()
            run.going = False
