"""The fields that an action changed, both ways, as plain JSON. No rule is needed to apply them."""

from collections.abc import Iterable, Iterator
from itertools import compress, islice
from operator import is_not
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from app.engine.core.model import slimmed

M = TypeVar("M", bound=BaseModel)


class Change(NamedTuple):
    path: tuple[str, ...]
    old: tuple[Any, ...]
    """The value in a tuple of one, or an empty tuple where the key was absent."""
    new: tuple[Any, ...]


def diff(old: object, new: object, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """Skips whatever is the same object, so the cost follows the change and not the position."""
    if old is new:
        return
    if isinstance(old, BaseModel) and type(old) is type(new):
        old, new = old.__dict__, new.__dict__
    # A dict that loses a key is replaced whole, so that undo gives back its order too.
    if isinstance(old, dict) and isinstance(new, dict) and list(new)[: len(old)] == list(old):
        for key in compress(old, map(is_not, old.values(), new.values())):
            yield from diff(old[key], new[key], (*path, key))
        for key in islice(new, len(old), None):
            yield Change((*path, key), (), (to_jsonable_python(new[key]),))
    elif old != new:
        yield Change(path, (to_jsonable_python(old),), (to_jsonable_python(new),))


def reverse(changes: Iterable[Change]) -> list[Change]:
    return [Change(path, new, old) for path, old, new in reversed(list(changes))]


def _opened(node: BaseModel | dict[str, Any]) -> dict[str, Any]:
    return dict(vars(node) if isinstance(node, BaseModel) else node)


def apply(model: type[M], start: M | dict[str, Any], changes: Iterable[Change]) -> M:
    """Apply changes to a position, or to its JSON, and validate once.

    Only the parts on a changed path are opened up. The rest stay the same objects.
    """
    root = _opened(start)
    for path, _, new in changes:
        node = root
        for key in path[:-1]:
            node[key] = _opened(node[key])
            node = node[key]
        if new:
            node[path[-1]] = new[0]
        else:
            del node[path[-1]]
    return slimmed(model.model_validate(root))
