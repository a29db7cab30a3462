"""A user's own weapon as its form has it. Any number of a design's parts can mount it."""

from typing import ClassVar, Self

from pydantic import ValidationError

from app.engine.core.input_types import tidy
from app.engine.core.refusals import Malformed
from app.engine.shipyard.json_format import fault_in
from app.fleets.drafts.base import Row, ShipyardContents, Typed
from app.rulesets.full_thrust.systems.own_weapon import MOST_BANDS, MOST_RANGE, OwnWeapon

NEW_WEAPON = OwnWeapon(name="New weapon")


class BandRow(Row):
    range: Typed = ""
    dice: Typed = ""


class WeaponRow(Row):
    menus: ClassVar = {
        "screens": {
            "as_beams": "Count as they do against beams",
            "off_the_die": "Take their level off each die",
            "off_the_damage": "Take their level off the damage",
            "advanced": "Count only if they are advanced",
            "ignored": "Do nothing",
        },
        "armour": {
            "first": "Takes the damage first",
            "half": "Takes half of each hit",
            "piercing": "Takes 1 from each hit, for each layer",
            "ignored": "Does nothing",
        },
        "defence": {
            "": "It cannot defend",
            "pds": "As one PDS, instead of firing",
            "beam": "As a class 1 beam, instead of firing",
        },
    }

    key: str = ""
    """What a part's `weapon` names."""
    name: str = ""
    bands: list[BandRow] = []
    faces: list[Typed] = []
    damage: Typed = ""
    rerolls: bool = False
    screens: str = ""
    armour: str = ""
    shots: Typed = ""
    defence: str = ""

    @classmethod
    def of(cls, weapon: OwnWeapon, key: str) -> Self:
        return cls.model_validate(weapon.model_dump() | {"key": key})

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        """A band as wide as the last, with its dice."""
        if len(self.bands) >= MOST_BANDS:
            raise Malformed(f"A weapon has at most {MOST_BANDS} range bands.")
        edges = [int(band.range) for band in self.bands if band.range in _RANGES]
        *_, nearer, last = -12, 0, *edges
        dice = self.bands[-1].dice if self.bands else "1"
        self.bands.append(BandRow(range=str(min(MOST_RANGE, 2 * last - nearer)), dice=dice))

    def checked(self) -> OwnWeapon:
        """A face that is left blank scores nothing."""
        written = self.filled("key") | {
            "name": self.name,
            "bands": [band.filled() for band in self.bands],
            "faces": [face.strip() or "0" for face in self.faces],
        }
        try:
            return OwnWeapon.model_validate(written)
        except ValidationError as error:
            name = tidy(self.name[:40]) or "Your own weapon"
            raise fault_in(written, error, name, name) from None


_RANGES = {str(n) for n in range(1, MOST_RANGE + 1)}
