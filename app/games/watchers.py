"""Telling open screens that a game has changed. They hear only its version."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

MOST_WATCHERS = 2000


class Watcher:
    def __init__(self) -> None:
        self.version = -1
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()

    def wake(self, version: int = -1) -> None:
        """Safe from any thread."""
        with suppress(RuntimeError):  # Its loop has already stopped.
            self._loop.call_soon_threadsafe(self.hear, version)

    def hear(self, version: int) -> None:
        self.version = max(self.version, version)
        self._woken.set()

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), seconds)
        self._woken.clear()


class Watchers:
    def __init__(self) -> None:
        self.closed = False
        self._by_game: dict[str, set[Watcher]] = {}

    @property
    def full(self) -> bool:
        return sum(map(len, self._by_game.values())) >= MOST_WATCHERS

    @contextmanager
    def watching(self, game_id: str) -> Iterator[Watcher]:
        watcher = Watcher()
        self._by_game.setdefault(game_id, set()).add(watcher)
        try:
            yield watcher
        finally:
            self._by_game[game_id].remove(watcher)
            if not self._by_game[game_id]:
                del self._by_game[game_id]

    def tell(self, game_id: str, version: int) -> None:
        for watcher in list(self._by_game.get(game_id, ())):
            watcher.wake(version)

    def close(self) -> None:
        self.closed = True
        for game_id in list(self._by_game):
            self.tell(game_id, -1)
