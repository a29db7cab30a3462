"""Telling open screens that a game has changed. They hear only its version."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from app.engine.position import Viewer

MOST_WATCHERS = 2000


class Watcher:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.version = -1
        self.stirred = False
        """Something about the gathering has changed: a seat, a link, the timer."""
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()

    def wake(self, version: int = -1, stirred: bool = False) -> None:
        """Safe from any thread."""
        with suppress(RuntimeError):  # Its loop has already stopped.
            self._loop.call_soon_threadsafe(self.hear, version, stirred)

    def hear(self, version: int, stirred: bool = False) -> None:
        self.version = max(self.version, version)
        self.stirred |= stirred
        self._woken.set()

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._woken.clear()


class Watchers:
    def __init__(self) -> None:
        self.closed = False
        self._by_game: dict[str, set[Watcher]] = {}

    @property
    def full(self) -> bool:
        return sum(map(len, self._by_game.values())) >= MOST_WATCHERS

    def present(self, game_id: str) -> list[Viewer]:
        return [watcher.viewer for watcher in self._of(game_id)]

    @contextmanager
    def watching(self, game_id: str, viewer: Viewer) -> Iterator[Watcher]:
        watcher = Watcher(viewer)
        self.stir(game_id, referees_only=True)
        self._by_game.setdefault(game_id, set()).add(watcher)
        try:
            yield watcher
        finally:
            self._by_game[game_id].remove(watcher)
            if not self._by_game[game_id]:
                del self._by_game[game_id]
            self.stir(game_id, referees_only=True)

    def tell(self, game_id: str, version: int) -> None:
        for watcher in self._of(game_id):
            watcher.wake(version)

    def stir(self, game_id: str, referees_only: bool = False) -> None:
        for watcher in self._of(game_id):
            if watcher.viewer.is_referee or not referees_only:
                watcher.wake(stirred=True)

    def close(self) -> None:
        self.closed = True
        for game_id in list(self._by_game):
            self.tell(game_id, -1)

    def _of(self, game_id: str) -> list[Watcher]:
        return list(self._by_game.get(game_id, ()))
