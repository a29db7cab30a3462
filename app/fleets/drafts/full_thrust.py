"""A Full Thrust design as its form has it: like parts share a row, with a count."""

from itertools import count, groupby
from typing import Literal, Self, get_args

from pydantic import TypeAdapter, ValidationError

from app.engine.core.input_types import Positive, quoted
from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import Document
from app.fleets.drafts.base import UNREADABLE, Draft, Row, ShipyardContents, Typed
from app.rulesets.full_thrust.state.designs import MOST_PARTS, Craft, Design, Part
from app.rulesets.full_thrust.systems.records import ARCS, Shelf, Stock, SystemKind
from app.rulesets.full_thrust.systems.registry import ROLES, SYSTEMS, Kind, Role


def _stocked(kind: Kind, item: Stock) -> Part:
    return Part(
        kind=kind,
        rating=item.rating,
        arcs=item.arcs,
        loads=item.loads,
        boarding=item.boarding,
        craft=Craft(role=item.role) if item.role else None,
    )


_ITEMS = sorted(
    ((kind, item) for kind, record in SYSTEMS.items() for item in record.stock),
    key=lambda each: each[1].place,
)
STOCK = {
    shelf: {item.name: _stocked(kind, item) for kind, item in _ITEMS if item.shelf == shelf}
    for shelf in get_args(Shelf)
}
_BY_NAME = {name: part for store in STOCK.values() for name, part in store.items()}
_HOW_MANY = TypeAdapter[int](Positive)


class PartRow(Row):
    key: str = ""
    """What a launcher's `magazine` names."""
    kind: Kind
    count: Typed = "1"
    label: str = ""
    rating: Typed = ""
    arcs: list[str] = list(ARCS)
    loads: Typed = ""
    extended: bool = False
    boarding: bool = False
    magazine: str = ""
    role: Role | Literal[""] = ""
    fast: bool = False
    long_range: bool = False
    heavy: bool = False
    ftl: bool = False
    robot: bool = False
    cannon: bool = False
    mass: Typed = ""
    points: Typed = ""

    @classmethod
    def of(cls, part: Part, key: str = "", many: int = 1) -> Self:
        craft = part.craft.model_dump() if part.craft else {}
        given = part.model_dump(exclude_defaults=True)
        return cls.model_validate(given | craft | {"key": key, "count": many})

    @property
    def record(self) -> SystemKind:
        return SYSTEMS[self.kind]

    @property
    def name(self) -> str:
        return Part(kind=self.kind, boarding=self.boarding).kind_name

    def how_many(self) -> int:
        try:
            return _HOW_MANY.validate_python(self.count or "1")
        except ValidationError:
            typed = quoted(self.count)
            raise Malformed(f"{self.name}: the number must be 1 to 99, not {typed}.") from None

    def written(self) -> dict[str, object]:
        craft = self.model_dump(include=set(Craft.model_fields)) if self.role else None
        return self.filled("key", "count", *Craft.model_fields) | {"craft": craft}


def _is_magazine(part: Part | PartRow) -> bool:
    return part.record.salvos == "holds"


def _rows(parts: dict[str, Part]) -> list[PartRow]:
    rows = []
    # A launcher may name any one magazine, so each of those keeps a row of its own.
    runs = groupby(parts.items(), lambda each: (each[1], each[0] if _is_magazine(each[1]) else ""))
    for (part, _), run in runs:
        keys = [key for key, _ in run]
        rows += [PartRow.of(part, keys[n], len(keys[n : n + 99])) for n in range(0, len(keys), 99)]
    return rows


class DesignDraft(Draft):
    design: str = ""
    mass: Typed = "40"
    hull: Typed = "12"
    rows: Typed = "4"
    armour: Typed = "0"
    merchant: bool = False
    marines: Typed = "0"
    notes: str = ""
    parts: list[PartRow] = []

    @property
    def magazines(self) -> dict[str, int]:
        """Each one's number, by its key."""
        return {row.key: n for n, row in enumerate(filter(_is_magazine, self.parts), 1)}

    @property
    def feeds(self) -> list[tuple[str, str]]:
        """The menu of a launcher's magazines."""
        return [("", "Any"), *((key, f"Magazine {n}") for key, n in self.magazines.items())]

    @property
    def roles(self) -> list[tuple[str, str]]:
        """The menu of a hangar's groups."""
        return [("", "Empty"), *((key, role.name.capitalize()) for key, role in ROLES.items())]

    @classmethod
    def blank(cls) -> Self:
        parts = [PartRow.of(_BY_NAME[name]) for name in ("Drive", "FTL", "Fire control")]
        return cls(design="New design", parts=parts)

    @classmethod
    def of(cls, document: Document) -> Self:
        design = document.ships[0].design
        assert isinstance(design, Design)
        return cls.model_validate(dict(design) | {"parts": _rows(design.parts)})

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        if what not in _BY_NAME:
            raise Malformed(UNREADABLE)
        new = PartRow.of(_BY_NAME[what])
        for row in () if _is_magazine(new) else self.parts:
            if row.written() == new.written() and row.count in map(str, range(1, 99)):
                row.count = str(int(row.count) + 1)
                return
        self.parts.append(new)

    def tidy_up(self) -> None:
        taken = {row.key for row in self.parts}
        fresh = (key for n in count(1) if (key := f"s{n}") not in taken)
        for row in self.parts:
            row.key = row.key or next(fresh)
        magazines = self.magazines
        for row in self.parts:
            row.magazine = row.magazine if row.magazine in magazines else ""

    def written(self, contents: ShipyardContents) -> dict[str, object]:
        if (fitted := sum(row.how_many() for row in self.parts)) > MOST_PARTS:
            raise Malformed(f"A design has at most {MOST_PARTS} parts, and this has {fitted}.")
        each = [row for row in self.parts for _ in range(row.how_many())]
        keys = {row.key: f"s{n}" for n, row in enumerate(each, 1) if row.key}
        parts = {
            f"s{n}": row.written() | {"magazine": keys.get(row.magazine, "")}
            for n, row in enumerate(each, 1)
        }
        return {"design": self.filled("parts") | {"design": self.design, "parts": parts}}
