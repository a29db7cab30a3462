"""Fragments that are drawn from one unit or fact, and kept for as long as it is unchanged."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from app.engine.model import Frozen, lazy, until_changed
from app.engine.sight import PieceView
from app.engine.words import Mention
from app.web.templating import colour_classes, environment, rich

DRAWINGS_KEPT = 6
"""Of each unit, by each template."""

Fields = dict[str, Any]


class _Watched:
    """Stands in for a unit, and notes which of its fields a template reads."""

    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.read = {name: fields[name] for name in ("kind", "closed")}
        """Those two decide which other fields there are."""

    def __getattr__(self, name: str) -> Any:
        if name not in self.fields:
            raise AttributeError(name)
        value = self.read[name] = self.fields[name]
        return value


@lru_cache(maxsize=4096)
def _earlier(*whose: object) -> deque[tuple[Fields, Markup]]:
    return deque(maxlen=DRAWINGS_KEPT)


@until_changed
def _drawings(subject: Frozen) -> dict[Any, Markup]:
    return {}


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
        drawn = {} if isinstance(named, _Watched) else _drawings(named)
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

    def kept(self, template: str, subject: Frozen | _Watched) -> Markup:
        """A fragment drawn from one unit or fact, which it calls `it`."""
        if isinstance(subject, _Watched):
            read, html = self._of_a_unit(template, subject.fields)
            subject.read |= read
            return html
        drawn, key = _drawings(subject), (template, self._key)
        if key not in drawn and isinstance(subject, PieceView):
            activity = "done" if subject.activity == "done" else "idle"
            drawn[key] = self._of_a_unit(template, vars(subject) | {"activity": activity})[1]
        elif key not in drawn:
            drawn[key] = self._draw(template, subject)
        return drawn[key]

    def _of_a_unit(self, template: str, fields: Fields) -> tuple[Fields, Markup]:
        """Every step gives each unit a new view, and most differ in nothing that is drawn.

        So that fewer do, a template is told whether a unit is done, but not whether it is waiting.
        """
        earlier = _earlier(template, self._key, fields["id"], fields["name"])
        for drawing in list(earlier):
            if drawing[0].items() <= fields.items():
                return drawing
        html = self._draw(template, unit := _Watched(fields))
        earlier.appendleft((unit.read, html))
        return unit.read, html

    def _draw(self, template: str, subject: object) -> Markup:
        return Markup(environment.get_template(template).render(it=subject, b=self._bare))

    @lazy
    def _bare(self) -> "Palette":
        return Palette(self._colours)
