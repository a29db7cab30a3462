"""The rows of the referee's fleet list. What a tap on each does changes with nearly every tap.

They are put together here because a template's loop over 40 of them took a tenth of a tap's time.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

if TYPE_CHECKING:
    from app.web.board import Board

_ROW = Markup(
    '<div id="unit-{id}" class="unit {classes}"><button class="summary" {tap}>{summary}</button>'
    '<button class="open" aria-label="Sheet of {name}" {open}></button></div>'
)


@lru_cache(maxsize=4096)
def _row(**parts: str) -> Markup:
    return _ROW.format(**parts)


class Rows:
    def __init__(self, b: "Board") -> None:
        desk: Any = b.desk
        self._b, self._template = b, f"{b.folder}/unit.html"
        self._acting = b.asking[0].unit if b.asking else desk.unit
        self._aiming = set() if b.asking else set(desk.targets)
        self._playing = set() if b.view.finished else {u.id for u in b.on_turn}.union(desk.settled)
        self._classes: dict[str, str] = {}
        marked = {"acting": self._acting, "targeted": desk.target, "shown": b.picks.get("sheet")}
        for name, unit_id in marked.items():
            self._classes[unit_id] = f"{self._classes.get(unit_id, '')} {name}"

    def of(self, units: Iterable[Any]) -> Markup:
        rows = [self._row(u.id, u.name, self._b.kept(self._template, u)) for u in units]
        return Markup("".join(rows))

    def salvo(self, salvo: Any, summary: Markup) -> Markup:
        return self._row(salvo.id, f"salvo {salvo.tag}", summary, self._b.colour(salvo.side))

    def _row(self, piece_id: str, name: str, summary: Markup, colour: str = "") -> Markup:
        b = self._b
        tap = opens = b.show(sheet=piece_id)
        if piece_id in self._aiming:
            tap = b.repick(unit=self._acting, target=piece_id, anyway=b.picks.get("anyway"))
        elif piece_id in self._playing:
            tap = b.repick(unit=piece_id)
        classes = colour + self._classes.get(piece_id, "")
        return _row(id=piece_id, classes=classes, tap=tap, summary=summary, name=name, open=opens)
