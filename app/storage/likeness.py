"""Letting a position that is read from the disk share the objects that are already in memory."""

from typing import Any
from weakref import WeakValueDictionary

from pydantic import BaseModel

from app.engine.core.model import Frozen, until_changed

_pool: WeakValueDictionary[tuple[type, str], Frozen] = WeakValueDictionary()


def pool_parts(fresh: Frozen) -> None:
    """Swaps each small part for an equal one that some game has. Nobody may have seen it yet.

    A fleet's 700 systems are of some 50 kinds, and were nearly half of an open game's memory.
    """
    for parts in (field for field in vars(fresh).values() if isinstance(field, dict)):
        for key, part in parts.items():
            if not isinstance(part, Frozen):
                break
            if any(isinstance(field, dict) for field in vars(part).values()):
                pool_parts(part)
            else:
                parts[key] = _pool.setdefault((type(part), part.model_dump_json()), part)


@until_changed
def _as_json(position: Frozen) -> Any:
    return position.model_dump(mode="json")


def sharing(written: dict[str, Any], known: Frozen) -> Any:
    """The JSON, with the known position's own objects wherever they are equal to it.

    Those need no validating, and whatever has been worked out from them is kept.
    """
    return _shared(written, _as_json(known), known)


def _shared(written: Any, known_json: Any, known: Any) -> Any:
    if written == known_json:
        return known
    if not (isinstance(written, dict) and isinstance(known_json, dict)):
        return written
    parts = known.__dict__ if isinstance(known, BaseModel) else known
    return {
        key: _shared(value, known_json[key], parts[key]) if key in known_json else value
        for key, value in written.items()
    }
