"""A Sword of Terra design as its form has it."""

from typing import Self

from app.engine.shipyard.documents import Document, Written
from app.fleets.drafts.base import Draft, Row, ShipyardContents, Typed
from app.rulesets.sword_of_terra.state.units import ARCS, NOT_FOR_WINGS, Design, Kind


class WeaponRow(Row):
    name: str = ""
    launcher: bool = False
    count: Typed = "1"
    battery: bool = True
    arcs: list[str] = list(ARCS)
    range: Typed = ""
    accuracy: Typed = "0"
    power: Typed = "2"
    damage: Typed = "1"
    missiles: Typed = ""
    speed: Typed = ""
    salvos: Typed = ""
    salvo_target: Typed = "8"


class NameRow(Row):
    name: str = ""


class DesignDraft(Draft):
    design: str = ""
    kind: Kind = "ship"
    target_number: Typed = "6"
    armor_fore: Typed = "8"
    armor_side: Typed = "7"
    armor_aft: Typed = "6"
    hull_points: Typed = "6"
    threshold: Typed = "2"
    thrust: Typed = "7"
    turning_cost: Typed = "2"
    turning_distance: Typed = "2"
    marines: Typed = "3"
    points: Typed = "80"
    weapons: list[WeaponRow] = []
    systems: list[NameRow] = []
    objectives: list[NameRow] = []

    @classmethod
    def blank(cls) -> Self:
        return cls(design="New design")

    @classmethod
    def of(cls, document: Document) -> Self:
        design = document.ships[0].design
        assert isinstance(design, Design)
        weapons = [dict(gun) | {"launcher": gun.is_launcher} for gun in design.weapons.values()]
        systems = [NameRow(name=system.name) for system in design.systems.values()]
        objectives = [NameRow(name=name) for name in design.objectives]
        rows = {"weapons": weapons, "systems": systems, "objectives": objectives}
        return cls.model_validate(dict(design) | rows)

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        if to != "weapons":
            getattr(self, to).append(NameRow())
        elif what == "launcher":
            salvo = {"missiles": "4", "speed": "12", "salvos": "2", "launcher": True}
            self.weapons.append(WeaponRow.model_validate({"name": "Missile rack", **salvo}))
        else:
            self.weapons.append(WeaponRow(name="Laser", range="12", accuracy="1"))

    def written(self, contents: ShipyardContents) -> Written:
        named = (row.name for row in self.systems if row.name.strip())
        design = self.filled(*NOT_FOR_WINGS if self.kind == "wing" else ()) | {
            "design": self.design,
            "weapons": {f"w{n}": gun.filled("launcher") for n, gun in enumerate(self.weapons, 1)},
            "systems": {f"s{n}": {"name": name} for n, name in enumerate(named, 1)},
            "objectives": [row.name for row in self.objectives],
        }
        return {"design": design}
