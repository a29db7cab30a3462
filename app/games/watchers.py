"""Waking a game's open streams when it changes."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from app.engine.core.position import Viewer


class Watcher:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()

    def wake(self) -> None:
        """Safe from any thread."""
        with suppress(RuntimeError):  # The loop has already stopped.
            self._loop.call_soon_threadsafe(self._woken.set)

    async def wait(self, seconds: float) -> bool:
        """Whether it was woken before the time was up."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        woken = self._woken.is_set()
        self._woken.clear()
        return woken


class Watchers:
    def __init__(self) -> None:
        self.closed = False
        self._by_game: dict[str, set[Watcher]] = {}

    def present(self, game_id: str) -> list[Viewer]:
        return [watcher.viewer for watcher in list(self._by_game.get(game_id, ()))]

    @contextmanager
    def watching(self, game_id: str, viewer: Viewer) -> Iterator[Watcher]:
        watcher = Watcher(viewer)
        self.wake(game_id, referees_only=True)
        self._by_game.setdefault(game_id, set()).add(watcher)
        try:
            yield watcher
        finally:
            self._by_game[game_id].remove(watcher)
            if not self._by_game[game_id]:
                del self._by_game[game_id]
            self.wake(game_id, referees_only=True)

    def wake(self, game_id: str, referees_only: bool = False) -> None:
        """Only the referee is shown who is connected."""
        for watcher in list(self._by_game.get(game_id, ())):
            if watcher.viewer.is_referee or not referees_only:
                watcher.wake()

    def close(self) -> None:
        self.closed = True
        for game_id in list(self._by_game):
            self.wake(game_id)
