"""Jinja, and drawing sentences that mention units and sides."""

import threading
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from app.engine.core import words
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.lab import wording
from app.resources import TEMPLATES
from app.web import compiling
from app.web.bytecode import CompiledTemplates

COLOURS = 8
SHAPES = 6


def colour_classes(colour: int | None) -> str:
    """A side has a colour and a shape. The two counts give 24 sides a different pair each."""
    return "" if colour is None else f"c{colour % COLOURS} s{colour % SHAPES}"


def rich(sentence: str, colours: Mapping[str, int]) -> Markup:
    parts = []
    for piece in words.pieces(sentence):
        if isinstance(piece, str):
            parts.append(str(escape(piece)))
        else:
            tag = f' <span class="tag">{escape(piece.tag)}</span>' if piece.tag else ""
            classes = colour_classes(colours.get(piece.side))
            parts.append(f'<b class="who {classes}">{escape(piece.name)}{tag}</b>')
    return Markup("".join(parts))


def xy(places: Place | Iterable[Place]) -> str:
    """As SVG has them, with y turned over."""
    return " ".join(
        f"{p.x:.2f} {-p.y:.2f}" for p in ([places] if isinstance(places, Place) else places)
    )


def short(sentence: str) -> str:
    """Names without their tags, where there is little room."""
    return "".join(p if isinstance(p, str) else p.name for p in words.pieces(sentence))


def by_squadron(units: Iterable[Any]) -> list[tuple[str, list[Any]]]:
    """Loose units first, then each squadron in the order that it first appears."""
    squadrons: dict[str, list[Any]] = {"": []}
    for unit in units:
        squadrons.setdefault(unit.squadron, []).append(unit)
    return [(name, members) for name, members in squadrons.items() if members]


environment = compiling.HtmlEnvironment(
    loader=FileSystemLoader(TEMPLATES),
    bytecode_cache=CompiledTemplates(__file__, compiling.__file__),
    extensions=["jinja2.ext.loopcontrols"],
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@lru_cache(maxsize=4096, typed=True)
def remembered(macro: Callable[..., Markup], *values: Hashable) -> Markup:
    """An imported macro sees only its arguments, so equal ones need not be drawn again."""
    return macro(*values)


environment.globals["remembered"] = remembered
environment.filters.update(
    plain=words.plain,
    short=short,
    signed=words.signed,
    counted=words.counted,
    listed=words.listed,
    number=lambda value: f"{value:g}",
    before=lambda text, prefix: prefix + text,
    named=lambda key, names: names[key],
    keyed=lambda items: {item.id: item for item in items},
    by_id=lambda items: [(item.id, item.name) for item in items],
    by_squadron=by_squadron,
    xy=xy,
    rounded_up=geometry.shown,
    distance_to=geometry.distance,
    direction_to=geometry.direction,
    percent=wording.percent,
    tenths=wording.tenths,
)


@cache
def compile_ahead(folder: str) -> None:
    """Or the first tap that needs each template waits for it, some 50 ms."""

    def load() -> None:
        for name in environment.list_templates():
            if name.startswith((f"{folder}/", "game/", "odds/")):
                environment.get_template(name)

    threading.Thread(target=load, daemon=True).start()


def render(
    template: str, status: int = 200, headers: Mapping[str, str] | None = None, **context: object
) -> HTMLResponse:
    return HTMLResponse(environment.get_template(template).render(context), status, headers)
