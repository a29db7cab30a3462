"""The fields that an action changed, both ways, as plain JSON. No rule is needed to apply them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, JsonValue
from pydantic_core import to_jsonable_python

M = TypeVar("M", bound=BaseModel)


class Change(NamedTuple):
    path: tuple[str, ...]
    old: tuple[JsonValue, ...]
    """The value in a tuple of one, or an empty tuple where the key was absent."""
    new: tuple[JsonValue, ...]


def diff(old: object, new: object, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """Skips whatever is the same object, so the cost follows the change and not the position."""
    if old is new:
        return
    if isinstance(old, BaseModel) and type(old) is type(new):
        old, new = vars(old), vars(new)
    # A dict that loses a key is replaced whole, so that undo gives back its order too.
    if isinstance(old, dict) and isinstance(new, dict) and list(new)[: len(old)] == list(old):
        for key, value in old.items():
            if value is not new[key]:
                yield from diff(value, new[key], (*path, key))
        for key in islice(new, len(old), None):
            yield Change((*path, key), (), (to_jsonable_python(new[key]),))
    elif old != new:
        yield Change(path, (to_jsonable_python(old),), (to_jsonable_python(new),))


def reverse(changes: Iterable[Change]) -> list[Change]:
    return [Change(path, new, old) for path, old, new in reversed(list(changes))]


def _opened(node: object) -> dict[str, object]:
    """A copy of a model's fields, or of a dict."""
    fields = vars(node) if isinstance(node, BaseModel) else node
    if not isinstance(fields, dict):
        raise TypeError("A change's path runs through something that has no fields.")
    return dict(fields)


def _holder(root: dict[str, object], path: tuple[str, ...]) -> dict[str, object]:
    for key in path[:-1]:
        root[key] = inner = _opened(root[key])
        root = inner
    return root


def apply(model: type[M], start: M | JsonValue, changes: Iterable[Change]) -> M:
    """Apply changes to a position, or to its JSON, and validate once.

    Only the parts on a changed path are opened up. The rest stay the same objects.
    """
    root = _opened(start)
    for path, _, new in changes:
        try:
            node = _holder(root, path)
        except KeyError:  # JSON that is older than a field lacks it. The model has its default.
            root = _opened(model.model_validate(root))
            node = _holder(root, path)
        if new:
            node[path[-1]] = new[0]
        else:
            del node[path[-1]]
    return model.model_validate(root)
