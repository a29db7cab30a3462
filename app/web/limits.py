"""How often one address may do something."""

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

    def spend(self, request: Request, what: str) -> None:
        now = time.monotonic()
        if now >= self._ends:
            self._ends, self._counts = now + self._seconds, Counter()
        address = request.client.host if request.client else ""
        self._counts[address] += 1
        if self._counts[address] > self.most:
            wait = int(self._ends - now) + 1
            detail = f"Too many {what} from this address. Try again in {wait // 60 + 1} min."
            raise HTTPException(429, detail, {"Retry-After": str(wait)})
