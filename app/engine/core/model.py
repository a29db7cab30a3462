"""The frozen model that positions, commands and views are made of."""

from collections.abc import Mapping
from typing import ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")


class Frozen(BaseModel):
    """Never changed in place, so whatever a rule leaves alone stays the very same object."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
    required_fields: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: object) -> None:
        cls.required_fields = tuple(k for k, f in cls.model_fields.items() if f.is_required())

    def but(self, **changes: object) -> Self:
        """A copy with these fields replaced. mypy checks them, through `.ci/mypy_but.py`."""
        if unknown := changes.keys() - vars(self).keys():
            raise AttributeError(f"{type(self).__name__} has no field {sorted(unknown)}")
        return self.model_copy(update=changes)


M = TypeVar("M", bound=Frozen)


def seen_as(view: type[M], stored: Frozen, **worked_out: object) -> M:
    """A view whose other required fields are the stored model's of the same names."""
    copied = {k: getattr(stored, k) for k in view.required_fields if k not in worked_out}
    return view.model_validate(copied | worked_out)


def without(items: Mapping[str, T], key: str) -> dict[str, T]:
    return {name: item for name, item in items.items() if name != key}
