"""A live page is a tree of named regions. A screen is sent only those that have changed."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from app.engine.panels.base import Drawing
from app.web.render.renderer import Renderer

MOST_VALUES = 12
"""Of one region at one version: each screen has its own panel, and each choice makes another."""


class Region(NamedTuple):
    """Its template draws one element, of this `id`. It finds its parts' HTML in `parts`, by id."""

    id: str
    value: Drawing
    parts: tuple["Region", ...] = ()


@dataclass(frozen=True)
class RegionList(Drawing):
    """An element that holds its parts and nothing else, so they can come and go one by one."""

    template = "game/region_list.html"

    tag: str = "div"
    classes: str = "region"
    label: str = ""


@dataclass(frozen=True)
class Slot(Drawing):
    """A place for something that may not be there."""

    template = "game/slot.html"

    filling: Drawing | None


class Outline(NamedTuple):
    """A region that has parts, with each of them drawn."""

    value: Drawing
    parts: dict[str, "Drawn"]


Drawn = Markup | Outline


class HtmlCache:
    """One game's HTML, by region and value. It keeps what this version or the last has drawn."""

    def __init__(self) -> None:
        self._version: Hashable = None
        self._latest: dict[str, list[tuple[Region, Drawn]]] = {}
        self._before = self._latest
        self.renderer = Renderer({})

    def move_to(self, version: Hashable, renderer: Renderer) -> None:
        if renderer != self.renderer:
            self.renderer, self._latest, self._before = renderer, {}, {}
        if version != self._version:
            self._version, self._latest, self._before = version, {}, self._latest

    def draw(self, region: Region) -> Drawn:
        latest = self._latest.setdefault(region.id, [])
        if (drawn := _found(region, latest)) is None:
            drawn = _found(region, self._before.get(region.id, ())) or self._afresh(region)
            latest[:] = (region, drawn), *latest[: MOST_VALUES - 1]
        return drawn

    def _afresh(self, region: Region) -> Drawn:
        if region.parts or isinstance(region.value, RegionList):
            return Outline(region.value, {part.id: self.draw(part) for part in region.parts})
        return self.renderer(region.value, id=region.id, parts={})

    def html(self, region: Region) -> Markup:
        return self.whole(region.id, self.draw(region))

    def whole(self, region_id: str, drawn: Drawn) -> Markup:
        if not isinstance(drawn, Outline):
            return drawn
        parts = {key: self.whole(key, part) for key, part in drawn.parts.items()}
        return self.renderer(drawn.value, id=region_id, parts=parts)


def _found(region: Region, among: Iterable[tuple[Region, Drawn]]) -> Drawn | None:
    """To compare a region that has parts would cost as much as to look each of them up."""
    for known, drawn in among:
        if known is region or (not region.parts and known == region):
            return drawn
    return None


@dataclass
class Update:
    html: dict[str, str] = field(default_factory=dict)
    order: dict[str, list[str]] = field(default_factory=dict)
    """The parts of each list that has gained, lost or moved any. New ones are in `html`."""


def update(before: Drawn | None, root: Region, cache: HtmlCache) -> tuple[Update, Drawn]:
    """What a screen that was last sent `before` needs, and what it will then have."""
    changes, now = Update(), cache.draw(root)

    def compare(region_id: str, drawn: Drawn, was: Drawn | None) -> None:
        if isinstance(drawn, Outline) and isinstance(was, Outline) and drawn.value == was.value:
            same_parts = list(drawn.parts) == list(was.parts)
            if not same_parts and isinstance(drawn.value, RegionList):
                changes.order[region_id] = list(drawn.parts)
            if same_parts or region_id in changes.order:
                for key, part in drawn.parts.items():
                    if part is not was.parts.get(key):
                        compare(key, part, was.parts.get(key))
                return
        if isinstance(drawn, Outline) or drawn != was:
            changes.html[region_id] = cache.whole(region_id, drawn)

    compare(root.id, now, before)
    return changes, now
