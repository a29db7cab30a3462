"""A live page is a tree of named regions. A screen is sent only those that have changed."""

from collections.abc import Hashable, Iterator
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


class HtmlCache:
    """One game's HTML, by region and value. It keeps what this version or the last has drawn."""

    def __init__(self) -> None:
        self._version: Hashable = None
        self._latest: dict[str, list[tuple[Drawing, Markup]]] = {}
        self._before = self._latest
        self.renderer = Renderer({})

    def move_to(self, version: Hashable, renderer: Renderer) -> None:
        if renderer != self.renderer:
            self.renderer, self._latest, self._before = renderer, {}, {}
        if version != self._version:
            self._version, self._latest, self._before = version, {}, self._latest

    def html(self, region: Region) -> Markup:
        if region.parts or isinstance(region.value, RegionList):
            parts = {part.id: self.html(part) for part in region.parts}
            return self.renderer(region.value, id=region.id, parts=parts)
        latest = self._latest.setdefault(region.id, [])
        for value, html in latest:
            if value is region.value or value == region.value:
                return html
        same = (html for value, html in self._before.get(region.id, ()) if value == region.value)
        html = next(same, None) or self.renderer(region.value, id=region.id)
        latest[:] = (region.value, html), *latest[: MOST_VALUES - 1]
        return html


class Outline(NamedTuple):
    """What is kept of a region that has parts."""

    value: Drawing
    parts: list[str]


Sent = dict[str, str | Outline]


@dataclass
class Update:
    html: dict[str, str] = field(default_factory=dict)
    order: dict[str, list[str]] = field(default_factory=dict)
    """The parts of each list that has gained, lost or moved any. New ones are in `html`."""


def _held(region: Region, cache: HtmlCache) -> Iterator[tuple[str, str | Outline]]:
    if region.parts or isinstance(region.value, RegionList):
        yield region.id, Outline(region.value, [part.id for part in region.parts])
        for part in region.parts:
            yield from _held(part, cache)
    else:
        yield region.id, cache.html(region)


def update(before: Sent, root: Region, cache: HtmlCache) -> tuple[Update, Sent]:
    """What a screen that was last sent `before` needs, and what it will then have."""
    changes, now = Update(), dict(_held(root, cache))

    def compare(region: Region, was: str | Outline | None) -> None:
        held = now[region.id]
        if isinstance(held, Outline) and isinstance(was, Outline) and held.value == was.value:
            if held.parts != was.parts and isinstance(held.value, RegionList):
                changes.order[region.id] = held.parts
            if held.parts == was.parts or region.id in changes.order:
                stayed = set(was.parts)
                for part in region.parts:
                    compare(part, before[part.id] if part.id in stayed else None)
                return
        if held != was:
            changes.html[region.id] = cache.html(region)

    compare(root, before.get(root.id))
    return changes, now
