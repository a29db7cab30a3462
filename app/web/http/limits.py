"""How often somebody may do something. docs/limits.md states each figure."""

import math
import secrets
import time
from collections import Counter
from collections.abc import Hashable

from fastapi import HTTPException, Request

from app.web.http.visitors import Visit

NEW_GAMES_PER_HOUR = 3000
SHIPYARD_SAVES_PER_HOUR = 3000
WRONG_GUESSES_PER_MINUTE = 10
COMMANDS_PER_MINUTE = 60_000


class RateLimit:
    """Counts in fixed windows, so that it forgets everybody when one ends."""

    def __init__(self, most: int, seconds: int) -> None:
        self.most = most
        self._seconds = seconds
        self._ends = 0.0
        self._counts: Counter[Hashable] = Counter()

    def check(self, request: Request, what: str) -> None:
        self._check(address_of(request), f"{what} from this address")

    def count(self, request: Request) -> None:
        self._counts[address_of(request)] += 1

    def admit(self, who: Hashable, what: str) -> None:
        self._check(who, what)
        self._counts[who] += 1

    def _check(self, who: Hashable, what: str) -> None:
        now = time.monotonic()
        if now >= self._ends:
            self._ends, self._counts = now + self._seconds, Counter()
        if self._counts[who] >= self.most:
            wait = math.ceil(self._ends - now)
            detail = f"Too many {what}. Try again in {math.ceil(wait / 60)} min."
            raise HTTPException(429, detail, {"Retry-After": str(wait)})


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def admit_command(visit: Visit) -> None:
    """By link, not by address, so that one runaway bot cannot stop a club behind one proxy."""
    visit.request.app.state.commands.admit(visit.link.id, "commands through this link")


def admit_new_game(request: Request, passcode: str) -> None:
    state = request.app.state
    state.new_games.check(request, "new games")
    if wanted := state.settings.passcode:
        state.guesses.check(request, "wrong guesses")
        given = passcode.strip().encode(errors="replace")
        if not secrets.compare_digest(given, wanted.encode(errors="replace")):
            state.guesses.count(request)
            raise HTTPException(403, "Creating a game here takes the server’s passcode.")
    state.new_games.count(request)
