"""Reading an old position with the help of a newer one, most of which is the same."""

from typing import Any

from pydantic import BaseModel

from app.engine.model import Frozen, until_changed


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
