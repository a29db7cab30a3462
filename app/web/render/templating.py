"""Jinja, and the filters that every template has."""

from collections.abc import Iterable, Mapping

import segno
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.engine.core import words
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.lab import wording
from app.resources import TEMPLATES
from app.web.render.controls import CONTROLS


def xy(places: Place | Iterable[Place]) -> str:
    """As SVG has them, with y turned over."""
    return " ".join(
        f"{p.x:.2f} {-p.y:.2f}" for p in ([places] if isinstance(places, Place) else places)
    )


def short(sentence: str) -> str:
    """Names without their tags, where there is little room."""
    return "".join(p if isinstance(p, str) else p.name for p in words.pieces(sentence))


def qr_code(url: str) -> Markup:
    """Black on white in either theme, which is what cameras expect."""
    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg ", '<svg role="img" aria-label="QR code" ', 1))


environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    extensions=["jinja2.ext.loopcontrols"],
    undefined=StrictUndefined,
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.globals.update({control.__name__: control for control in CONTROLS})
environment.filters.update(
    plain=words.plain,
    short=short,
    signed=words.signed,
    counted=words.counted,
    listed=words.listed,
    number=lambda value: f"{value:g}",
    xy=xy,
    qr_code=qr_code,
    rounded_up=geometry.shown,
    percent=wording.percent,
    tenths=wording.tenths,
)


def render(
    template: str, status: int = 200, headers: Mapping[str, str] | None = None, **context: object
) -> HTMLResponse:
    return HTMLResponse(environment.get_template(template).render(context), status, headers)
