"""A Full Thrust design as its form has it."""

from contextlib import suppress
from itertools import count
from typing import Self

from pydantic import ValidationError

from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import Document, Written
from app.engine.shipyard.json_format import fault_in
from app.fleets.drafts.base import UNREADABLE, Draft, Row, ShipyardContents, Typed, digest
from app.fleets.drafts.own_weapons import NEW_WEAPON, WeaponRow
from app.fleets.drafts.part_rows import BY_NAME, PartRow, own_weapons, rows_of
from app.rulesets.full_thrust.state.armour import MOST_LAYERS, Layer
from app.rulesets.full_thrust.state.designs import MOST_PARTS, Design, Part


class LayerRow(Row):
    boxes: Typed = ""
    regrowing: Typed = ""

    def checked(self, where: str) -> Layer:
        written = {"boxes": 0} | self.filled()
        try:
            return Layer.model_validate(written)
        except ValidationError as error:
            raise fault_in(written, error, where, where) from None


def _as_priced(design: Design) -> str:
    """A digest of all that a file's points stand for. A setting costs nothing."""
    parts = {k: p.but(variant="") if p.record.settable else p for k, p in design.parts.items()}
    return digest(design.but(design="", notes="", file_points=0, parts=parts))


class DesignDraft(Draft):
    design: str = ""
    edition: str = "fleet-book"
    mass: Typed = "40"
    hull: Typed = "12"
    rows: Typed = "4"
    armour: Typed = "0"
    regrowing: Typed = "0"
    """With `armour`, the innermost layer."""
    layers: list[LayerRow] = []
    """Those outside it."""
    orientation: str = "alpha"
    stealth: Typed = "0"
    merchant: bool = False
    marines: Typed = "0"
    notes: str = ""
    parts: list[PartRow] = []
    weapons: list[WeaponRow] = []
    """In the order of their first mounts, which is where the form has them."""
    file_points: Typed = ""
    as_priced: str = ""
    """The design has its `file_points` while it has this digest."""

    @property
    def magazines(self) -> dict[str, str]:
        """Each one's name, by its key."""
        keys = (row.key for row in self.parts if row.is_magazine)
        return {key: f"Magazine {n}" for n, key in enumerate(keys, 1)}

    @property
    def turrets(self) -> dict[str, str]:
        keys = (row.key for row in self.parts if row.is_turret)
        return {key: f"Turret {n}" for n, key in enumerate(keys, 1)}

    def weapon_of(self, part: PartRow) -> tuple[int, WeaponRow, bool] | None:
        """With its place in `weapons`, and whether this is its first mount."""
        first = next((row for row in self.parts if row.weapon == part.weapon), None)
        mounted = (each for each in enumerate(self.weapons) if each[1].key == part.weapon)
        return next(((n, weapon, first is part) for n, weapon in mounted), None)

    @classmethod
    def blank(cls) -> Self:
        parts = [PartRow.of(BY_NAME[name]) for name in ("Drive", "FTL", "Fire control")]
        return cls(design="New design", parts=parts)

    @classmethod
    def of(cls, document: Document) -> Self:
        design = document.ships[0].design
        assert isinstance(design, Design)
        inner, *outer = design.armour_layers or (Layer(boxes=0),)
        weapons = dict.fromkeys(part.weapon for part in design.parts.values() if part.weapon)
        own = {
            "armour": inner.boxes,
            "regrowing": inner.regrowing,
            "layers": [layer.model_dump() for layer in outer],
            "parts": rows_of(design.parts),
            "weapons": [WeaponRow.of(weapon, digest(weapon)) for weapon in weapons],
            "file_points": design.file_points or "",
        }
        draft = cls.model_validate(dict(design) | own)
        if design.file_points:
            draft.as_priced = draft._as_priced()
        return draft

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        """A part is named by its button, or if it is a weapon from another design, by a digest."""
        if to == "layers":
            if len(self.layers) + 1 >= MOST_LAYERS:
                raise Malformed(f"Armour has at most {MOST_LAYERS} layers.")
            self.layers.append(LayerRow(boxes="1", regrowing="0"))
        elif to == "parts" and (part := BY_NAME.get(what) or own_weapons(contents).get(what)):
            self._fit(part)
        else:
            raise Malformed(UNREADABLE)

    def _fit(self, part: Part) -> None:
        new = PartRow.of(part)
        if "weapon" in part.record.options:
            new.weapon = self._described(part)
        for row in () if new.stands_alone else self.parts:
            if row.written() == new.written() and row.count in map(str, range(1, 99)):
                row.count = str(int(row.count) + 1)
                return
        self.parts.append(new)

    def _described(self, part: Part) -> str:
        """The key of its weapon's form. One that is on the screen as it was kept is shared."""
        for row in self.weapons if part.weapon else ():
            with suppress(Malformed):
                if row.checked() == part.weapon:
                    return row.key
        taken = {row.key for row in self.weapons}
        key = next(key for n in count(1) if (key := f"w{n}") not in taken)
        self.weapons.append(WeaponRow.of(part.weapon or NEW_WEAPON, key))
        return key

    def tidy_up(self) -> None:
        taken, seen = {row.key for row in self.parts}, {""}
        fresh = (key for n in count(1) if (key := f"s{n}") not in taken)
        for row in self.parts:
            row.key = next(fresh) if row.key in seen else row.key
            seen.add(row.key)
        magazines, turrets = self.magazines, self.turrets
        for row in self.parts:
            row.magazine = row.magazine if row.magazine in magazines else ""
            row.turret = row.turret if row.turret in turrets else ""
        weapons = {row.key: row for row in self.weapons}
        mounted = dict.fromkeys(row.weapon for row in self.parts)
        self.weapons = [weapons[key] for key in mounted if key in weapons]

    def _armour(self) -> Written:
        rows = [LayerRow(boxes=self.armour, regrowing=self.regrowing), *self.layers]
        names = ["Armour", *(f"Armour, layer {n}" for n in range(2, len(rows) + 1))]
        inner, *outer = layers = [row.checked(name) for row, name in zip(rows, names, strict=True)]
        return {"layers": layers} if outer or inner.regrowing else {"armour": inner.boxes}

    def _parts(self) -> dict[str, Written]:
        if (fitted := sum(row.how_many() for row in self.parts)) > MOST_PARTS:
            raise Malformed(f"A design has at most {MOST_PARTS} parts, and this has {fitted}.")
        each = [row for row in self.parts for _ in range(row.how_many())]
        keys = {row.key: f"s{n}" for n, row in enumerate(each, 1) if row.key}
        weapons = {row.key: row.checked() for row in self.weapons}
        return {
            f"s{n}": row.written()
            | {"magazine": keys.get(row.magazine, ""), "turret": keys.get(row.turret, "")}
            | {"weapon": weapons.get(row.weapon)}
            for n, row in enumerate(each, 1)
        }

    def _design(self) -> Written:
        own = ("armour", "regrowing", "layers", "parts", "weapons", "file_points", "as_priced")
        return self.filled(*own) | self._armour() | {"design": self.design, "parts": self._parts()}

    def _as_priced(self) -> str:
        try:
            return _as_priced(Design.model_validate(self._design()))
        except ValidationError:
            return ""

    def written(self, contents: ShipyardContents) -> Written:
        unchanged = self.as_priced and self.as_priced == self._as_priced()
        return {"design": self._design() | ({"file_points": self.file_points} if unchanged else {})}
