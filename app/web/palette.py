"""Fragments that are drawn from one unit or fact, and kept for as long as it is unchanged."""

import sys
from collections import deque
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from app.engine.core.model import Frozen, lazy, memo
from app.engine.core.words import Mention
from app.web.compiling import trusted
from app.web.render.templating import colour_classes, environment, rich

DRAWINGS_KEPT = 6
"""Of each unit, by each template."""

Fields = dict[str, Any]
Drawings = dict[Hashable, Markup]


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


@lru_cache(maxsize=4096)
def _kept_as(template: str, colours: str) -> str:
    """A key that is found by identity, with no hash to work out."""
    return f"{template} {colours}"


class Palette:
    """The sides' colours, and what can be drawn with only those."""

    def __init__(self, colours: dict[str, int]) -> None:
        self._colours = colours
        self._key = sys.intern(repr(colours))

    def colour(self, side: str) -> str:
        return colour_classes(self._colours.get(side))

    def rich(self, sentence: str) -> Markup:
        return rich(sentence, self._colours)

    def who(self, named: Any) -> Markup:
        """A side, a unit or a salvo by name, in its side's colour and shape."""
        drawn: Drawings = {} if type(named) is _Watched else memo(named)
        if self._key not in drawn:
            name = getattr(named, "name", "salvo")
            unit = (named.side, name, named.id, named.tag) if hasattr(named, "side") else None
            drawn[self._key] = self.rich(str(Mention(*unit) if unit else Mention(named.id, name)))
        return drawn[self._key]

    def each(self, template: str, subjects: Iterable[Frozen]) -> Markup:
        """`kept` for each of them, one after another."""
        return trusted("".join(self.all_kept(template, subjects)))

    def all_kept(self, template: str, subjects: Iterable[Frozen]) -> list[Markup]:
        key = _kept_as(template, self._key)
        return [memo(each).get(key) or self._keep(template, each, key) for each in subjects]

    def kept(self, template: str, subject: Frozen | _Watched) -> Markup:
        """A fragment drawn from one unit or fact, which it calls `it`."""
        if isinstance(subject, _Watched):
            read, html = self._of_a_unit(template, subject.fields)
            subject.read |= read
            return html
        key = _kept_as(template, self._key)
        return memo(subject).get(key) or self._keep(template, subject, key)

    def _keep(self, template: str, subject: Frozen, key: str) -> Markup:
        fields = vars(subject)
        if "activity" not in fields:
            html = self._draw(template, subject)
        elif fields["activity"] == "waiting":
            html = self._of_a_unit(template, fields | {"activity": "idle"})[1]
        else:
            html = self._of_a_unit(template, fields)[1]
        memo(subject)[key] = html
        return html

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
        return trusted(environment.draw(template, it=subject, b=self._bare))

    @lazy
    def _bare(self) -> "Palette":
        return Palette(self._colours)
