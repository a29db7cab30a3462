"""Telling open screens that a game has changed. They hear only its version."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from app.engine.core.position import Viewer


class Watcher:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.version = -1
        self.stirred = False
        """Something about the gathering has changed: a seat, a link, the timer."""
        self.loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()

    def hear(self, version: int = -1, stirred: bool = False) -> None:
        self.version = max(self.version, version)
        self.stirred |= stirred
        self._woken.set()

    async def wait(self, seconds: float) -> None:
        alarm = self.loop.call_later(seconds, self._woken.set)
        try:
            await self._woken.wait()
        finally:
            alarm.cancel()
        self._woken.clear()


def _wake(watchers: list[Watcher], version: int = -1, stirred: bool = False) -> None:
    """Safe from any thread. Each call across threads is a system call, so there is only one."""

    def hear(loop: asyncio.AbstractEventLoop) -> None:
        for watcher in watchers:
            if watcher.loop is loop:
                watcher.hear(version, stirred)

    for loop in {watcher.loop for watcher in watchers}:
        with suppress(RuntimeError):  # It has already stopped.
            loop.call_soon_threadsafe(hear, loop)


class Watchers:
    def __init__(self) -> None:
        self.closed = False
        self._by_game: dict[str, set[Watcher]] = {}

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
        _wake(self._of(game_id), version)

    def stir(self, game_id: str, referees_only: bool = False) -> None:
        concerned = [w for w in self._of(game_id) if w.viewer.is_referee or not referees_only]
        _wake(concerned, stirred=True)

    def close(self) -> None:
        self.closed = True
        for game_id in list(self._by_game):
            self.tell(game_id, -1)

    def _of(self, game_id: str) -> list[Watcher]:
        return list(self._by_game.get(game_id, ()))
