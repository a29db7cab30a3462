"""The rows of the referee's fleet list. What a tap on each does changes with nearly every tap.

They are put together here because a template's loop over 40 of them took a tenth of a tap's time.
"""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from app.web.compiling import trusted
from app.web.scene import showing

if TYPE_CHECKING:
    from app.web.render.board import Board


@lru_cache(maxsize=4096)
def _frame(url: str, piece_id: str, name: str) -> tuple[str, str, str]:
    """The start of a row, the tap that opens its sheet, and its end."""
    opens = str(showing(url, ("sheet", piece_id)))
    opener = f'<button class="open" aria-label="Sheet of {escape(name)}" {opens}></button>'
    return f'<div id="unit-{escape(piece_id)}" class="unit ', opens, f"</button>{opener}</div>"


class Rows:
    def __init__(self, b: "Board") -> None:
        desk: Any = b.desk
        self._b, self._template = b, f"{b.folder}/unit.html"
        self._acting = b.asking[0].unit if b.asking else desk.unit
        self._aiming = set() if b.asking else set(desk.targets)
        self._playing = set() if b.view.finished else {u.id for u in b.on_turn}.union(desk.settled)
        self._aim_at = b.picking_one("target", unit=self._acting, anyway=b.picks.get("anyway"))
        self._turn_to = b.picking_one("unit")
        self._classes: dict[str, str] = {}
        marked = {"acting": self._acting, "targeted": desk.target, "shown": b.picks.get("sheet")}
        for name, unit_id in marked.items():
            self._classes[unit_id] = f"{self._classes.get(unit_id, '')} {name}"

    def of(self, units: list[Any]) -> Markup:
        summaries = zip(units, self._b.all_kept(self._template, units), strict=True)
        return trusted("".join([self._row(u.id, u.name, summary) for u, summary in summaries]))

    def salvo(self, salvo: Any, summary: Markup) -> Markup:
        colour = self._b.colour(salvo.side)
        return trusted(self._row(salvo.id, f"salvo {salvo.tag}", summary, colour))

    def _row(self, piece_id: str, name: str, summary: Markup, colour: str = "") -> str:
        start, tap, end = _frame(self._b.url, piece_id, name)
        if piece_id in self._aiming:
            tap = self._aim_at(piece_id)
        elif piece_id in self._playing:
            tap = self._turn_to(piece_id)
        classes = colour + self._classes.get(piece_id, "")
        return f'{start}{classes}"><button class="summary" {tap}>{summary}{end}'
