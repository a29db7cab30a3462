"""Turning a posted form into a command.

A button posts its whole command as JSON. A form adds what was typed: a field named `f.marines`
becomes the command's `marines`, `f.settings.turns` nests, and `f.arcs[]` gathers a list. A
field named `merge` holds more JSON, for a menu whose one choice sets several things.
"""

from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json

from app.engine.core.refusals import Malformed

_UNREADABLE = "That form cannot be read. Reload the page and try again."


def command_from(fields: Iterable[tuple[str, object]]) -> dict[str, Any]:
    texts = [(name, value) for name, value in fields if isinstance(value, str)]
    command = _object(dict(texts).get("command", "")) | _object(dict(texts).get("merge", "{}"))
    for name, value in texts:
        if name.startswith("f."):
            _place(command, name.removeprefix("f."), value)
    return command


def _object(written: str) -> dict[str, Any]:
    try:
        value = from_json(written, allow_inf_nan=False)
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise Malformed(_UNREADABLE)
    return value


def _place(command: dict[str, Any], name: str, value: str) -> None:
    outer, _, inner = name.partition(".")
    if not inner and not name.endswith("[]"):
        command[name] = value
        return
    holder = command.setdefault(outer.removesuffix("[]"), {} if inner else [])
    if inner and isinstance(holder, dict):
        holder[inner] = value
    elif not inner and isinstance(holder, list):
        holder.append(value)
    else:
        raise Malformed(_UNREADABLE)
