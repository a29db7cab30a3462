"""The pages that are open: what each has chosen, and what each has been sent."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256

from markupsafe import Markup

from app.games.watchers import Watcher
from app.web.board.board import Board, moment_of
from app.web.board.page import regions
from app.web.http.visitors import Visit
from app.web.render.regions import Drawn, HtmlCache, update
from app.web.render.renderer import Renderer


def digest(html: str) -> str:
    return sha256(html.encode()).hexdigest()[:16]


class Screen:
    """`serial` counts a page's taps and choices, so that it knows which an update includes."""

    def __init__(self, choices: Mapping[str, str], serial: int, display: bool) -> None:
        self.choices, self.serial, self.display = choices, serial, display
        self.answers: dict[str, str] = {}
        self.busy = 0
        """While its own taps are being carried out, it is sent nothing half done."""
        self.watcher: Watcher | None = None
        self._sent: Drawn | None = None
        self._told: object = None

    def choose(self, choices: Mapping[str, str], serial: int) -> None:
        if serial >= self.serial:
            self.choices, self.serial = choices, serial
        if self.watcher:
            self.watcher.wake()

    def next_update(self, visit: Visit, cache: HtmlCache, has: str) -> dict[str, object] | None:
        """A page that `has` the digest of what it would be sent need not be sent it again."""
        board = Board(visit, self.choices, self.display)
        cache.move_to(visit.game.version, Renderer.of(board.state.sides))
        first = self._sent is None
        changes, self._sent = update(self._sent, regions(board), cache)
        if first and has == digest(changes.html["screen"]):
            changes.html.clear()
        told, answers = (visit.game.version, self.serial), self.answers
        if told == self._told and not (changes.html or changes.order or answers):
            return None
        self._told, self.answers = told, {}
        now = {"version": visit.game.version, "at": moment_of(visit.game), "serial": self.serial}
        return {**now, "answers": answers, "html": changes.html, "order": changes.order}


class Screens:
    def __init__(self) -> None:
        self._open: dict[str, dict[tuple[str, str], Screen]] = {}
        self._caches: dict[str, HtmlCache] = {}

    def find(self, game_id: str, browser: str, screen_id: str) -> Screen | None:
        return self._open.get(game_id, {}).get((browser, screen_id))

    @contextmanager
    def open(self, game_id: str, who: tuple[str, str], screen: Screen) -> Iterator[HtmlCache]:
        """A game's HTML is kept for as long as any of its screens is open."""
        screens = self._open.setdefault(game_id, {})
        key = who if who not in screens else (who[0], f"{who[1]}/{id(screen)}")
        screens[key] = screen
        try:
            yield self._caches.setdefault(game_id, HtmlCache())
        finally:
            del screens[key]
            if not screens:
                del self._open[game_id], self._caches[game_id]

    def draw(self, game_id: str, board: Board) -> Markup:
        cache = self._caches.get(game_id) or HtmlCache()
        cache.move_to(board.view.version, Renderer.of(board.state.sides))
        return cache.html(regions(board))
