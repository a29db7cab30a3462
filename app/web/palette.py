"""Fragments that are drawn from one unit or fact, and kept for as long as it is unchanged."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from app.engine.model import Frozen, until_changed
from app.engine.sight import PieceView
from app.engine.words import Mention
from app.web.templating import colour_classes, environment, rich

LOOKS_KEPT = 6


@lru_cache(maxsize=4096)
def _looks_of(unit_id: str, name: str) -> deque[tuple[dict[str, Any], dict[Any, Markup]]]:
    return deque(maxlen=LOOKS_KEPT)


@until_changed
def _drawings(subject: Frozen) -> dict[Any, Markup]:
    """Every step gives each unit a new view, and nearly all look just as they did a moment ago.

    So a kept template may ask whether a unit is done, but not whether it is waiting or idle.
    """
    if not isinstance(subject, PieceView):
        return {}
    look = vars(subject) | {"activity": subject.activity == "done"}
    looks = _looks_of(subject.id, subject.name)
    drawn = next((drawn for seen, drawn in list(looks) if seen == look), None)
    if drawn is None:
        looks.appendleft((look, drawn := {}))
    return drawn


class Palette:
    """The sides' colours, and what can be drawn with only those."""

    def __init__(self, colours: dict[str, int]) -> None:
        self._colours = colours
        self._key = repr(colours)

    def colour(self, side: str) -> str:
        return colour_classes(self._colours.get(side))

    def rich(self, sentence: str) -> Markup:
        return rich(sentence, self._colours)

    def who(self, named: Any) -> Markup:
        """A side, a unit or a salvo by name, in its side's colour and shape."""
        drawn = _drawings(named)
        if self._key not in drawn:
            name = getattr(named, "name", "salvo")
            unit = (named.side, name, named.id, named.tag) if hasattr(named, "side") else None
            drawn[self._key] = self.rich(str(Mention(*unit) if unit else Mention(named.id, name)))
        return drawn[self._key]

    def each(self, template: str, subjects: Iterable[Frozen]) -> Markup:
        """`kept` for each of them, one after another."""
        return Markup("".join(self.all_kept(template, subjects)))

    def all_kept(self, template: str, subjects: Iterable[Frozen]) -> list[Markup]:
        key = template, self._key
        return [_drawings(each).get(key) or self.kept(template, each) for each in subjects]

    def kept(self, template: str, subject: Frozen) -> Markup:
        """A fragment drawn from one unit or fact, which it calls `it`."""
        drawn = _drawings(subject)
        key = template, self._key
        if key not in drawn:
            html = environment.get_template(template).render(it=subject, b=Palette(self._colours))
            drawn[key] = Markup(html)
        return drawn[key]
