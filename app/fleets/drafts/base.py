"""What all drafts share: rows of what was typed, and what they can draw on."""

import hashlib
from abc import abstractmethod
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from math import isfinite
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ValidationError

from app.engine.core.model import Frozen
from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import Document, Written
from app.engine.shipyard.record import AnyShipyard
from app.fleets.library import LibraryItem

UNREADABLE = "That form cannot be read. Reload the page and try again."


def as_typed(value: object) -> object:
    if isinstance(value, int | float):
        return repr(value).removesuffix(".0")
    return "" if value is None else value


Typed = Annotated[str, BeforeValidator(as_typed)]


def number_in(typed: str, otherwise: float = 0) -> float:
    with suppress(ValueError):
        if isfinite(number := float(typed.replace("−", "-").replace(",", "."))):
            return number
    return otherwise


def digest(model: Frozen) -> str:
    """What a form calls a design, or a ship's damage, instead of carrying it whole."""
    return hashlib.sha256(model.model_dump_json().encode()).hexdigest()[:16]


class ShipyardContents:
    """What a draft can draw on: the browser's own documents, and the built-in ones."""

    def __init__(self, shipyard: AnyShipyard, documents: Iterable[LibraryItem]) -> None:
        self.shipyard = shipyard
        self.documents = {item.id: item for item in documents}
        self.dropped: dict[str, Frozen] = {}
        """By digest, what saving this draft took out of the shipyard, for Undo to bring back."""

    @cached_property
    def by_digest(self) -> dict[str, Frozen]:
        """Every design and damage. Ships often share one, which is then written out only once."""
        ships = (ship for item in self.documents.values() for ship in item.document.ships)
        found = {id(each): each for s in ships for each in (s.design, s.damage) if each}
        return self.dropped | {digest(each): each for each in found.values()}

    def of_kind(self, kind: str, built_in: bool = False) -> list[LibraryItem]:
        return [
            k for k in self.documents.values() if (k.document.kind, k.built_in) == (kind, built_in)
        ]


class Row(BaseModel):
    """A draft, or one row of a list in it."""

    @classmethod
    def read(cls, typed: object) -> Self:
        try:
            return cls.model_validate(typed)
        except ValidationError:
            raise Malformed(UNREADABLE) from None

    def walk(self, at: str = "") -> Iterator[tuple[str, "Row"]]:
        """This row and all within it, each after its place in a form, such as `ships.2.`."""
        yield at, self
        for name, value in self:
            for number, each in enumerate(value) if isinstance(value, list) else ():
                if isinstance(each, Row):
                    yield from each.walk(f"{at}{name}.{number}.")

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        """A new row in one of its lists."""
        raise Malformed(UNREADABLE)

    def filled(self, *but: str) -> Written:
        """A blank field is left to its default."""
        given = self.model_dump(exclude=set(but))
        return {k: v for k, v in given.items() if not isinstance(v, str) or v.strip()}


class Referable(Row):
    """A row that others can name. If its file gives it no id, the editor lends it one."""

    id: str = ""
    own_id: bool = False

    def written_id(self, named: Container[str]) -> Written:
        return {"id": self.id if self.own_id or self.id in named else ""}


class Draft(Row):
    @classmethod
    @abstractmethod
    def blank(cls) -> Self: ...

    @classmethod
    @abstractmethod
    def of(cls, document: Document) -> Self: ...

    @abstractmethod
    def written(self, contents: ShipyardContents) -> Written:
        """As a file would have it."""

    def tidy_up(self) -> None:
        """Mend whatever refers to a row that has come or gone."""

    def forget_the_gone(self) -> None:
        """A menu may still have shown a row that an earlier tap removed."""
