"""Drawing a typed value with its template, and sides and units in their colours."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup, escape

from app.engine.actions.facts import Fact
from app.engine.battle.base_views import PieceView, SalvoView, SideView
from app.engine.core.words import Mention, pieces
from app.engine.panels.base import Drawing
from app.web.render.templating import environment

COLOURS = 8
SHAPES = 6


def colour_classes(colour: int | None) -> str:
    """A side has a colour and a shape. The two counts give 24 sides a different pair each."""
    return "" if colour is None else f"c{colour % COLOURS} s{colour % SHAPES}"


@dataclass(frozen=True)
class Renderer:
    """A template calls it `show`. It knows the sides' colours, and nothing else of a game."""

    colours: dict[str, int]

    @classmethod
    def of(cls, sides: Iterable[SideView]) -> "Renderer":
        return cls({side.id: side.colour for side in sides})

    def __call__(self, value: Drawing | Fact | None, **more: object) -> Markup:
        if value is None:
            return Markup()
        name = "game/fact.html" if isinstance(value, Fact) else value.template
        return Markup(environment.get_template(name).render(it=value, show=self, **more).strip())

    def colour(self, side: str) -> str:
        return colour_classes(self.colours.get(side))

    def rich(self, sentence: str) -> Markup:
        return Markup("".join(map(self._piece, pieces(sentence))))

    def who(self, named: SideView | PieceView | SalvoView) -> Markup:
        if isinstance(named, SideView):
            return Markup(self._piece(Mention(named.id, named.name)))
        return Markup(self._piece(Mention(named.side, named.name, named.id, named.tag)))

    def _piece(self, piece: str | Mention) -> str:
        if isinstance(piece, str):
            return escape(piece)
        tag = f' <span class="tag">{escape(piece.tag)}</span>' if piece.tag else ""
        return f'<b class="who {self.colour(piece.side)}">{escape(piece.name)}{tag}</b>'
