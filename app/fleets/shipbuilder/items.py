"""ftShipBuilder's systems, weapons and fighters as its files have them, and what it calls them."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from app.engine.core.input_types import NUMBER, Count
from app.fleets.parsed import clipped
from app.rulesets.full_thrust.craft.role import MODIFICATIONS
from app.rulesets.full_thrust.state.designs import MOST_PARTS
from app.rulesets.full_thrust.systems import registry
from app.rulesets.full_thrust.systems.by_hand import BY_HAND
from app.rulesets.full_thrust.systems.records import ARCS, Arc

PLAIN = {
    name: record
    for record in registry.SYSTEMS.values()
    for name in (record.shipbuilder.name, record.shipbuilder.boarding_name)
    if name and not record.shipbuilder.flags
}
FLAGGED = {
    (record.shipbuilder.name, flag): record
    for record in registry.SYSTEMS.values()
    for flag in record.shipbuilder.flags
}
ENTRIES = {entry.foreign: key for key, entry in BY_HAND.items() if entry.foreign} | {
    "spinalBeam": "spinal-beam-short",
    "spinalPlasma": "spinal-plasma-short",
    "spinalSingularity": "spinal-singularity-short",
    "decoy": "cruiser-decoy",
}
BAYS = {each.shipbuilder.bay: each for each in registry.SYSTEMS.values() if each.shipbuilder.bay}
ROLES = {name: record for record in registry.ROLES.values() for name in record.shipbuilder}
MODS = {each.shipbuilder: key for key, each in MODIFICATIONS.items()}
USUAL_ARCS = {name: record.shipbuilder.arcs for name, record in PLAIN.items()}
"""About the bow, for those without arcs of their own."""
_WORDS = {
    **{name: name.upper() for name in ("ftl", "adfc", "ads", "amt", "ecm", "emp", "mkp", "pbl")},
    "scatterGun": "scattergun",
    "torpedoPulse": "pulse torpedo",
    "salvo": "salvo rack",
    "er": "extended",
    "twostage": "two-stage",
    "undefined": "",
    "none": "",
    "standard": "",
}


def in_words(name: str) -> str:
    return _WORDS.get(name, re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda m: " " + m[0].lower(), name))


def titled(*words: object) -> str:
    text = clipped(" ".join(str(word) for word in words if word))
    return text[:1].upper() + text[1:]


def _scalar(value: object) -> object:
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else value


Text = Annotated[str, BeforeValidator(_scalar)]
AnyCase = Annotated[Arc, BeforeValidator(lambda v: v.strip().upper() if isinstance(v, str) else v)]


def _one_of(*words: str) -> AfterValidator:
    """In a file edited by hand, `Fire Control` is `fireControl`."""
    known = {word.lower(): word for word in words}

    def keyword(written: str) -> str:
        letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", written[:100]).lower())
        return known.get(letters, written)

    return AfterValidator(keyword)


_IN_ENTRIES = [word for foreign in ENTRIES for word in foreign.split() if word.isalpha()]
# Names and types are kept apart, since the pack is `mkp` and the fighter is `MKP`.
ItemName = Annotated[Text, _one_of(*_IN_ENTRIES, *PLAIN, "bay", "marines", "fighters")]
Keyword = Annotated[
    Text,
    _one_of(*_IN_ENTRIES, *BAYS, *ROLES, *MODS, "twostage", "flare", "undefined", "er", "none"),
]


class LenientModel(BaseModel):
    """Real files do not all satisfy the schema, and a null says no more than a missing key."""

    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, written: object) -> object:
        if not isinstance(written, dict):
            return written
        return {key: value for key, value in written.items() if value not in (None, "")}


class Wing(LenientModel):
    type: Keyword = "standard"
    mods: Annotated[list[Keyword], Field(max_length=20)] = []
    hangar: Text = ""
    number: Count | None = None
    skill: Text = "standard"


class Item(Wing):
    """Any system or weapon. Older files list their fighters among the systems."""

    name: ItemName = "unnamed part"
    id: Text = ""
    class_: Annotated[int, Field(ge=0, le=9, alias="class"), NUMBER] = 0
    arc: AnyCase | None = None
    left_arc: AnyCase | None = None
    num_arcs: Annotated[int, Field(ge=1, le=6), NUMBER] | None = None
    thrust: Count = 0
    level: Annotated[int, Field(ge=0, le=9), NUMBER] = 1
    capacity: Annotated[float, Field(ge=0, le=9999), NUMBER] | None = None
    ratio: Annotated[float, Field(ge=0, le=99), NUMBER] | None = None
    transfer_mass: Annotated[float, Field(ge=0, le=9999), NUMBER] = 0
    magazine: Text = ""
    modifier: Keyword = ""
    range: Keyword = ""
    mode: Keyword = ""
    weapons: Annotated[list[Text], Field(max_length=MOST_PARTS)] = []
    """The ids of those in a turret."""
    advanced: bool = False
    area: bool = False
    heavy: bool = False
    high_intensity: bool = False
    catapult: bool = False
    is_rack: bool = False

    @property
    def arcs(self) -> tuple[Arc, ...]:
        """`numArcs` of them, clockwise from `leftArc`."""
        usual = 1 if self.name.startswith("spinal") else USUAL_ARCS.get(self.name, len(ARCS))
        forward = usual == 3
        first = self.arc or self.left_arc or ("FP" if forward or self.num_arcs == 3 else None)
        if first is None and self.num_arcs is None:
            return ("F",) if usual == 1 else ARCS
        start = ARCS.index(first or "F")
        count = self.num_arcs or (3 if forward else 1)
        return tuple(ARCS[(start + n) % len(ARCS)] for n in range(count))

    @property
    def oddities(self) -> list[str]:
        """What sets it apart from the ordinary part of its name."""
        flags = ("advanced", "area", "heavy", "high_intensity", "catapult")
        words = [flag.replace("_", "-") for flag in flags if getattr(self, flag)]
        words += ["tug" if self.transfer_mass else "", "rack" if self.is_rack else ""]
        named = (self.modifier, self.range, self.mode, self.type)
        return [word for word in (*words, *map(in_words, named)) if word]

    @property
    def title(self) -> str:
        size = f"of {self.capacity:g}" if self.capacity and self.name not in PLAIN else ""
        return titled(*self.oddities, in_words(self.name), self.class_, size)
