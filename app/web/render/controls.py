"""The attribute by which a control on the game page says what a tap on it means.

`static/js/live/taps.js` reads it. It never holds a value that was worked out from the page's
choices, or from a number that another tap may be about to change: see `act`.
"""

from collections.abc import Mapping

from markupsafe import Markup
from pydantic_core import to_json

from app.engine.core.commands import Command
from app.engine.panels.base import Written

Changes = Mapping[str, object]
"""To choices. None takes one away."""

OVERLAYS = (
    "panel",
    "sheet",
    "line",
    "rule",
    "link",
    "piece",
    "terrain",
    "part",
    "ruler_from",
    "ruler_to",
    "address",
)
"""Choices that cover the action, or belong to what does. They outlast the step."""

_IN_QUOTES = str.maketrans({"&": "&amp;", "'": "&#39;", "<": "&lt;", ">": "&gt;"})


def as_json(command: Written) -> dict[str, object]:
    return command.as_json() if isinstance(command, Command) else dict(command)


def _tap(**meaning: object) -> Markup:
    """In single quotes, or JSON's own would take five times the room."""
    given = {name: value for name, value in meaning.items() if value not in (None, False)}
    return Markup(f"data-tap='{to_json(given).decode().translate(_IN_QUOTES)}'")


def choose(changes: Changes | None = None, /, **more: object) -> Markup:
    """Makes choices on this panel. A field or a menu also makes the one that it is named for."""
    return _tap(set={**(changes or {}), **more})


def toggle(name: str, item: str, /, **changes: object) -> Markup:
    """Puts an item into a list, or takes it out."""
    return _tap(toggle=(name, item), set=changes or None)


def append(name: str, item: str, /, **changes: object) -> Markup:
    return _tap(append=(name, item), set=changes or None)


def drop_last(name: str, /, **changes: object) -> Markup:
    return _tap(drop=name, set=changes or None)


def go(changes: Changes | None = None, /, **more: object) -> Markup:
    """Turns to another panel, with only these choices."""
    return _tap(set={**(changes or {}), **more}, clear="all", leaves=True)


def further(changes: Changes | None = None, /, **more: object) -> Markup:
    """Turns to another panel, and keeps the choices so far."""
    return _tap(set={**(changes or {}), **more}, leaves=True)


def cover(**overlay: object) -> Markup:
    """Covers the action with something else, or with nothing uncovers it."""
    return _tap(set=overlay, clear="overlays", leaves=True)


def send(command: Written, /, *, leaves: bool = False, **changes: object) -> Markup:
    """Gives a command that is good at any moment. With `leaves`, what covers the action goes."""
    clear = "overlays" if leaves else None
    return _tap(command=as_json(command), set=changes or None, clear=clear, leaves=leaves)


def play(command: Written, /, *, stays: bool = False, **changes: object) -> Markup:
    """Gives a command for this step. Unless the panel `stays`, only these choices are left."""
    return _tap(command=as_json(command), **_for_this_step(stays, changes))


def act(action: str, /, *, stays: bool = False, **changes: object) -> Markup:
    """Like `play`, for a command that depends on choices: the panel gives it as the tap arrives."""
    return _tap(action=action, **_for_this_step(stays, changes))


def adjust(action: str, /, *, leaves: bool = False, **changes: object) -> Markup:
    """Like `send`, for a command that depends on how things stand, such as "one more"."""
    return _tap(action=action, set=changes or None, leaves=leaves)


def arrange(change: Changes, /, *, leaves: bool = False, sets: str | None = None) -> Markup:
    """Changes a seat, a link or the timer. `sets` names a field for whether the button is lit."""
    return _tap(arrange=change, sets=sets, clear="overlays" if leaves else None, leaves=leaves)


def _for_this_step(stays: bool, changes: Changes) -> dict[str, object]:
    ending = {} if stays else {"clear": "all", "leaves": True}
    return {"bound": True, "set": changes or None, **ending}


def pressed(on: object) -> Markup:
    return Markup('aria-pressed="true"' if on else 'aria-pressed="false"')


def unavailable(now: object) -> Markup:
    """In place of `disabled`: while earlier taps are on their way, the server is the judge."""
    return Markup('aria-disabled="true"' if now else "")


CONTROLS = (
    *(choose, toggle, append, drop_last, go, further, cover),
    *(send, play, act, adjust, arrange, pressed, unavailable),
)
