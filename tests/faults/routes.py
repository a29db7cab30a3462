"""Every route that the application has, and what it is known to take."""

import copy
import warnings
from functools import cache
from unittest.mock import Mock

from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute, iter_route_contexts
from starlette.routing import compile_path

from app.settings import Settings
from app.web.application import create_app
from tests.faults.asks import Ask
from tests.web.test_who_may import ROUTES


@cache
def description():
    """Of every route that the application has, the pages' included."""
    contexts = iter_route_contexts(create_app(Mock(), Settings(host="127.0.0.1")).routes)
    found = (each.original_route for each in contexts)
    routes = [copy.copy(route) for route in found if isinstance(route, APIRoute)]
    for route in routes:
        route.include_in_schema = True
    with warnings.catch_warnings(action="ignore"):
        return get_openapi(title="All", version="1", routes=routes)


@cache
def operations():
    paths = description()["paths"].items()
    described = {f"{verb.upper()} {path}": each[verb] for path, each in paths for verb in each}
    return described | {"GET /static/js/live/taps.js": {}, "GET /openapi.json": {}}


@cache
def _patterns():
    return [(route, compile_path(route)[0]) for route in (f"/{each}" for each in operations())]


def route_of(ask):
    line = f"/{ask.method} {ask.path}"
    return next((route[1:] for route, pattern in _patterns() if pattern.match(line)), "")


def examples(route, path):
    """The well-formed requests with which each kind of viewer is tried."""
    for request in (request for name, request, _ in ROUTES if name == route):
        query, form = (
            tuple((name, str(value)) for name, value in request.get(part, {}).items())
            for part in ("params", "data")
        )
        yield Ask(route.split()[0], path, query, form, request.get("json"))
