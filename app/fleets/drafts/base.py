"""What all drafts share: reading one from a form, and adding and removing its rows."""

import hashlib
from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ValidationError

from app.engine.core.model import Frozen
from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import Document
from app.engine.shipyard.staging import Shipyard
from app.fleets.library import LibraryItem

UNREADABLE = "That form cannot be read. Reload the page and try again."


def _as_typed(value: object) -> object:
    if isinstance(value, int | float):
        return repr(round(value, 3)).removesuffix(".0")
    return "" if value is None else value


Typed = Annotated[str, BeforeValidator(_as_typed)]


def digest(model: Frozen) -> str:
    """What a form calls a design, or a ship's damage, instead of carrying it whole."""
    return hashlib.sha256(model.model_dump_json().encode()).hexdigest()[:16]


class ShipyardContents:
    """What a draft can draw on: the browser's own documents, and the built-in ones."""

    def __init__(self, shipyard: Shipyard[Any], documents: Iterable[LibraryItem]) -> None:
        self.shipyard = shipyard
        self.documents = {kept.id: kept for kept in documents}

    @cached_property
    def pieces(self) -> dict[str, Any]:
        ships = (ship for kept in self.documents.values() for ship in kept.document.ships)
        return {digest(each): each for s in ships for each in (s.design, s.damage) if each}

    def of_kind(self, kind: str, built_in: bool = False) -> list[LibraryItem]:
        return [
            k for k in self.documents.values() if (k.document.kind, k.built_in) == (kind, built_in)
        ]


class Row(BaseModel):
    """A draft, or one row of a list in it."""

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        """A new row in one of its lists."""
        raise Malformed(UNREADABLE)

    def filled(self, *but: str) -> dict[str, Any]:
        """A blank field is left to its default."""
        given = self.model_dump(exclude=set(but))
        return {k: v for k, v in given.items() if not isinstance(v, str) or v.strip()}


class Draft(Row):
    @classmethod
    @abstractmethod
    def blank(cls) -> Self: ...

    @classmethod
    @abstractmethod
    def of(cls, document: Document) -> Self: ...

    @abstractmethod
    def written(self, contents: ShipyardContents) -> dict[str, Any]:
        """As a file would have it."""

    @classmethod
    def read(cls, typed: object) -> Self:
        try:
            return cls.model_validate(typed)
        except ValidationError:
            raise Malformed(UNREADABLE) from None

    def _row(self, path: list[str]) -> Any:
        found: Any = self
        for step in path:
            if isinstance(found, list) and step in map(str, range(len(found))):
                found = found[int(step)]
            elif isinstance(found, Row) and step in type(found).model_fields:
                found = getattr(found, step)
            else:
                raise Malformed(UNREADABLE)
        return found

    def change(self, verb: str, where: str, what: str, contents: ShipyardContents) -> None:
        """`add` to a list; `remove` or `copy` a row of one; or `clear` a field."""
        *path, last = where.split(".")
        holder, there = self._row(path), self._row([*path, last])
        if verb == "add" and isinstance(holder, Row) and isinstance(there, list):
            holder.add(last, what, contents)
        elif verb == "remove" and isinstance(holder, list):
            del holder[int(last)]
        elif verb == "copy" and isinstance(holder, list) and isinstance(there, Row):
            holder.insert(int(last) + 1, there.model_copy(deep=True))
        elif verb == "clear" and isinstance(holder, Row) and isinstance(there, str):
            setattr(holder, last, "")
        else:
            raise Malformed(UNREADABLE)
        self.tidy_up()

    def tidy_up(self) -> None:
        """Mend whatever refers to a row that has come or gone."""
