"""The frozen model that positions, commands and views are made of."""

import sys
import weakref
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, cached_property, partial, wraps
from itertools import repeat
from typing import TYPE_CHECKING, Any, Self, TypeVar, TypeVarTuple, cast

from pydantic import BaseModel, ConfigDict

MOST_KEPT = 1000
"""Answers about one model."""

_UNRECORDED: set[str] = set()
"""Pydantic records which fields were given. We never ask, and it is half of a model's memory."""
_set = object.__setattr__

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Models = TypeVarTuple("Models")


class Frozen(BaseModel):
    """Never changed in place, so whatever a rule leaves alone stays the very same object."""

    __slots__ = ("_memo",)
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def __eq__(self, other: object) -> bool:
        """Pydantic's own allows for private and extra fields, and takes several times as long."""
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def but(self, **changes: object) -> Self:
        """A copy with these fields replaced."""
        fields = self.__dict__ | changes
        if len(fields) > len(self.__dict__):
            unknown = sorted(changes.keys() - self.__dict__.keys())
            raise AttributeError(f"{type(self).__name__} has no field {unknown}")
        copy = object.__new__(type(self))
        _set(copy, "__dict__", fields)
        _set(copy, "__pydantic_fields_set__", _UNRECORDED)
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy


M = TypeVar("M", bound=Frozen)
B = TypeVar("B", bound=BaseModel)
_memo_of: Callable[[Frozen], dict[Hashable, Any]] = vars(Frozen)["_memo"].__get__


def seen_as(view: type[M], stored: Frozen, **worked_out: object) -> M:
    """A view whose other required fields are the stored model's of the same names."""
    names = _copied(view, *worked_out)
    worked_out.update(zip(names, map(getattr, repeat(stored), names), strict=True))
    seen = view.model_validate(worked_out)
    _set(seen, "__pydantic_fields_set__", _UNRECORDED)
    return seen


def slimmed(fresh: B) -> B:
    """A position whose units and sides no longer record which of their fields were given."""
    for parts in vars(fresh).values():
        for part in parts.values() if type(parts) is dict else ():
            if isinstance(part, Frozen) and part.__pydantic_fields_set__:
                _set(part, "__pydantic_fields_set__", _UNRECORDED)
    return fresh


@cache
def _copied(view: type[Frozen], *worked_out: str) -> list[str]:
    required = (name for name, field in view.model_fields.items() if field.is_required())
    return [name for name in required if name not in worked_out]


if TYPE_CHECKING or sys.version_info >= (3, 12):
    lazy = cached_property
else:

    class lazy:  # noqa: N801
        """`cached_property`, without the lock that Python 3.11 takes each time."""

        def __init__(self, work):
            self._work, self._name = work, work.__name__

        def __get__(self, owner, kind=None):
            if owner is None:
                return self
            value = owner.__dict__[self._name] = self._work(owner)
            return value


def without(items: Mapping[str, T], key: str) -> dict[str, T]:
    return {name: item for name, item in items.items() if name != key}


def until_changed(work: Callable[[*Models], T]) -> Callable[[*Models], T]:
    """Keep a function's answer about some models for as long as those very models all live.

    The answer must not hold one of them, or that one would live for ever.
    """
    kept: dict[Hashable, tuple[T, list[weakref.ref[Any]]]] = {}

    def work_out(key: Hashable, *models: Any) -> T:
        watched = [*map(weakref.ref, models, repeat(partial(kept.pop, key)))]
        return kept.setdefault(key, (work(*models), watched))[0]

    def of_one(model: Any) -> Any:
        try:
            return _memo_of(model)[work]
        except (AttributeError, KeyError):
            pass
        return memo(model).setdefault(work, cast(Any, work)(model))

    def of_several(*models: *Models) -> T:
        found = kept.get(key := tuple(map(id, models)))
        return found[0] if found else work_out(key, *models)

    answer: Any = of_one if work.__code__.co_argcount == 1 else of_several
    return cast(Callable[[*Models], T], wraps(work)(answer))


def kept_list(work: Callable[[*Models], Iterable[T]]) -> Callable[[*Models], list[T]]:
    """`until_changed`, for a generator."""
    return until_changed(lambda *models: list(work(*models)))


def memo(model: Frozen) -> dict[Hashable, Any]:
    """A place for whatever has been worked out from this model and the key alone."""
    try:
        return _memo_of(model)
    except AttributeError:
        _set(model, "_memo", {})
        return _memo_of(model)


def once_for(work: Callable[[M, K], T]) -> Callable[[M, K], T]:
    """Like `until_changed`, for a function of a model and a plain value, such as a side's id."""

    @wraps(work)
    def answer(model: M, value: K) -> T:
        kept: dict[Hashable, T] = memo(model)
        try:
            return kept[work, value]
        except KeyError:
            if len(kept) >= MOST_KEPT:  # Some values are typed by players.
                kept.clear()
        return kept.setdefault((work, value), work(model, value))

    return answer
