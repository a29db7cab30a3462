"""Reading a posted form whose names nest, and turning one into a command."""

from collections.abc import Iterable

from pydantic import JsonValue
from pydantic_core import from_json

from app.engine.core.refusals import Malformed

PREFIX = "f."
MOST_FIELDS = 10_000
DEEPEST_NAME = 8
UNREADABLE = "That form cannot be read. Reload the page and try again."


def nested(fields: Iterable[tuple[str, object]]) -> dict[str, JsonValue]:
    """The text fields whose names begin with `f.`, as JSON would have them.

    `f.settings.turns` nests, and `f.arcs[]` gathers a list. So do `f.parts.0` and `f.parts.1`, in
    the order of the form. Of two fields with one name, the last counts.
    """
    root: dict[str, JsonValue] = {}
    for number, (name, value) in enumerate(fields, 1):
        if number > MOST_FIELDS:
            raise Malformed(f"A form has at most {MOST_FIELDS:,} fields.")
        if name.startswith(PREFIX) and isinstance(value, str):
            _put(root, name.removeprefix(PREFIX), value)
    return {name: _with_lists(value) for name, value in root.items()}


def _put(holder: dict[str, JsonValue], name: str, value: str) -> None:
    *path, last = name.split(".", DEEPEST_NAME)
    if len(path) >= DEEPEST_NAME:
        raise Malformed(UNREADABLE)
    for step in path:
        if not isinstance(inner := holder.setdefault(step, {}), dict):
            raise Malformed(UNREADABLE)
        holder = inner
    there = holder.setdefault(last.removesuffix("[]"), [] if last.endswith("[]") else value)
    if last.endswith("[]") and isinstance(there, list):
        there.append(value)
    elif not last.endswith("[]") and isinstance(there, str):
        holder[last] = value
    else:
        raise Malformed(UNREADABLE)


def _with_lists(value: JsonValue) -> JsonValue:
    if not isinstance(value, dict):
        return value
    items = {key: _with_lists(item) for key, item in value.items()}
    return list(items.values()) if all(map(str.isdecimal, items)) else items


def command_from(fields: Iterable[tuple[str, object]]) -> dict[str, JsonValue]:
    """A button posts its whole `command` as JSON, and a form's `f.` fields add what was typed.

    `merge` holds more JSON, for a menu whose one choice sets several things.
    """
    texts = [(name, value) for name, value in fields if isinstance(value, str)]
    command = _object(dict(texts).get("command", "")) | _object(dict(texts).get("merge", "{}"))
    for name, typed in nested(texts).items():
        match command.get(name), typed:
            case dict(given), dict(more):
                command[name] = given | more
            case list(some), list(others):
                command[name] = some + others
            case _:
                command[name] = typed
    return command


def _object(written: str) -> dict[str, JsonValue]:
    try:
        value = from_json(written, allow_inf_nan=False)
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise Malformed(UNREADABLE)
    return value
