"""The parts of a Full Thrust design as its form has them, and the shelves that they come from."""

from itertools import groupby
from typing import ClassVar, Literal, Self, get_args

from pydantic import TypeAdapter, ValidationError

from app.engine.core.input_types import Positive, quoted
from app.engine.core.refusals import Malformed
from app.fleets.drafts.base import Row, ShipyardContents, Typed, digest
from app.rulesets.full_thrust.craft.role import MODIFICATIONS
from app.rulesets.full_thrust.state.designs import Craft, Design, Part
from app.rulesets.full_thrust.systems.by_hand import BY_HAND, Entry
from app.rulesets.full_thrust.systems.records import ARCS, Number, Shelf, Stock, SystemKind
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


def _listed(key: str, entry: Entry) -> Part:
    loads = 2 if SYSTEMS[entry.kind].salvos == "holds" else 0
    return Part(kind=entry.kind, entry=key, rating=entry.usual, arcs=entry.arcs, loads=loads)


_ITEMS = sorted(
    ((kind, item) for kind, record in SYSTEMS.items() for item in record.stock),
    key=lambda each: each[1].place,
)
STOCK: dict[str, dict[str, Part]] = {
    shelf: {item.name: _stocked(kind, item) for kind, item in _ITEMS if item.shelf == shelf}
    for shelf in get_args(Shelf)
}
STOCK["Played by hand"] = {entry.title: _listed(key, entry) for key, entry in BY_HAND.items()}
BY_NAME = {name: part for shelf in STOCK.values() for name, part in shelf.items()}
_HOW_MANY = TypeAdapter[int](Positive)


def own_weapons(contents: ShipyardContents) -> dict[str, Part]:
    """Each one in the shipyard, as some design mounts it, by the weapon's digest."""
    designs = (each for each in contents.by_digest.values() if isinstance(each, Design))
    parts = (part for design in designs for part in design.parts.values())
    found = {part.weapon: part.but(turret="") for part in parts if part.weapon}
    return {digest(each): found[each] for each in sorted(found, key=lambda w: w.name.casefold())}


class PartRow(Row):
    roles: ClassVar = {"": "Empty"} | {key: role.name.capitalize() for key, role in ROLES.items()}
    modifications: ClassVar = MODIFICATIONS

    key: str = ""
    """What another row's `magazine` or `turret` names."""
    kind: Kind
    entry: str = ""
    count: Typed = "1"
    label: str = ""
    rating: Typed = ""
    arcs: list[str] = list(ARCS)
    loads: Typed = ""
    extended: bool = False
    advanced: bool = False
    variant: str = ""
    turret: str = ""
    boarding: bool = False
    magazine: str = ""
    weapon: str = ""
    """The key of one of the draft's own weapons."""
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
        own = {"key": key, "count": many, "weapon": digest(part.weapon) if part.weapon else ""}
        return cls.model_validate(part.model_dump(exclude_defaults=True) | craft | own)

    @property
    def record(self) -> SystemKind:
        return SYSTEMS[self.kind]

    @property
    def name(self) -> str:
        if self.entry in BY_HAND:
            return BY_HAND[self.entry].title
        return Part(kind=self.kind, boarding=self.boarding).kind_name

    @property
    def number(self) -> Number | None:
        if self.entry in BY_HAND and (label := BY_HAND[self.entry].number):
            return Number("rating", label)
        return self.record.number

    @property
    def is_priced_here(self) -> bool:
        """Its mass and points are for the form to give."""
        return not (self.entry or self.record.priced)

    @property
    def is_magazine(self) -> bool:
        return self.record.salvos == "holds"

    @property
    def is_turret(self) -> bool:
        return Part(kind=self.kind).is_turret

    @property
    def fits_a_turret(self) -> bool:
        aimed = self.record.most_arcs or self.record.is_weapon or self.record.defence
        return bool(aimed or self.turret) and not self.is_turret

    @property
    def stands_alone(self) -> bool:
        """Other parts name it, so it shares no row."""
        return self.is_magazine or self.is_turret

    def how_many(self) -> int:
        try:
            return _HOW_MANY.validate_python(self.count or "1")
        except ValidationError:
            typed = quoted(self.count)
            raise Malformed(f"{self.name}: the number must be 1 to 99, not {typed}.") from None

    def written(self) -> dict[str, object]:
        craft = self.model_dump(include=set(Craft.model_fields)) if self.role else None
        return self.filled("key", "count", *Craft.model_fields) | {"craft": craft}


def rows_of(parts: dict[str, Part]) -> list[PartRow]:
    """Like parts that are next to each other share a row, with a count."""
    rows = []
    runs = groupby(parts, lambda key: (parts[key], PartRow.of(parts[key]).stands_alone and key))
    for (part, _), run in runs:
        keys = list(run)
        rows += [PartRow.of(part, keys[n], len(keys[n : n + 99])) for n in range(0, len(keys), 99)]
    return rows
