"""How often one address may do something."""

import math
import secrets
import time
from collections import Counter

from fastapi import HTTPException, Request


class RateLimit:
    """Counts in fixed windows, so that it forgets every address when one ends."""

    def __init__(self, most: int, seconds: int) -> None:
        self.most = most
        self._seconds = seconds
        self._ends = 0.0
        self._counts: Counter[str] = Counter()

    def check(self, request: Request, what: str) -> None:
        now = time.monotonic()
        if now >= self._ends:
            self._ends, self._counts = now + self._seconds, Counter()
        if self._counts[_address(request)] >= self.most:
            wait = int(self._ends - now) + 1
            detail = f"Too many {what} from this address. Try again in {math.ceil(wait / 60)} min."
            raise HTTPException(429, detail, {"Retry-After": str(wait)})

    def count(self, request: Request) -> None:
        self._counts[_address(request)] += 1


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def admit_new_game(request: Request, passcode: str) -> None:
    state = request.app.state
    state.new_games.check(request, "new games")
    if wanted := state.settings.passcode.strip():
        state.guesses.check(request, "wrong guesses")
        if not secrets.compare_digest(passcode.strip().encode(), wanted.encode()):
            state.guesses.count(request)
            raise HTTPException(403, "Creating a game here takes the server’s passcode.")
    state.new_games.count(request)
