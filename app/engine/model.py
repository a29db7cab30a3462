"""The frozen model that positions, commands and views are made of."""

import weakref
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Self, TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")


class Frozen(BaseModel):
    """Never changed in place, so whatever a rule leaves alone stays the very same object."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **changes: object) -> Self:
        """A copy with these fields replaced."""
        if unknown := changes.keys() - self.__dict__.keys():
            raise AttributeError(f"{type(self).__name__} has no field {sorted(unknown)}")
        return self.model_copy(update=changes)


M = TypeVar("M", bound=Frozen)


def without(items: Mapping[str, T], key: str) -> dict[str, T]:
    return {name: item for name, item in items.items() if name != key}


def until_changed(work: Callable[[M], T]) -> Callable[[M], T]:
    """Keep a function's answer about a model for as long as that very model lives."""
    kept: dict[int, tuple[weakref.ref[M], T]] = {}

    @wraps(work)
    def answer(model: M) -> T:
        key = id(model)
        if (found := kept.get(key)) is None:
            found = kept[key] = (weakref.ref(model, lambda _: kept.pop(key, None)), work(model))
        return found[1]

    return answer
