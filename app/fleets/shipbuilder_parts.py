"""ftShipBuilder's systems, weapons and fighters, as parts of ours. None is ever dropped."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from app.engine.typed import NUMBER, Count
from app.engine.words import listed
from app.fleets.reading import clipped
from app.rulesets.full_thrust import build
from app.rulesets.full_thrust.designs import ARCS, CRAFT_IN_A_GROUP, Arc, Craft, Kind, Role

PLAIN: dict[str, Kind] = {
    "beam": "beam",
    "torpedoPulse": "torpedo",
    "needle": "needle",
    "submunition": "submunition",
    "pds": "pds",
    "transporter": "teleporter",
    "salvo": "rack",
    "salvoLauncher": "launcher",
    "boardingTorpedoLauncher": "launcher",
    "magazine": "magazine",
    "boardingTorpedoMagazine": "magazine",
    "drive": "drive",
    "ftl": "ftl",
    "fireControl": "firecon",
    "adfc": "adfc",
    "screen": "screen",
    "hangar": "hangar",
}
BAYS: dict[str, Kind] = {
    "cargo": "hold",
    "passenger": "passengers",
    "troop": "troops",
    "boat": "boats",
}
ROLES: dict[str, Role] = {
    "standard": "standard",
    "interceptor": "interceptor",
    "attack": "attack",
    "torpedo": "torpedo",
    "assault": "shuttle",
    "lightInterceptor": "interceptor",
    "lightAttack": "attack",
}
FORWARD = ("salvo", "salvoLauncher", "boardingTorpedoLauncher", "missile", "amt", "rocketPod")
"""Without arcs of their own, these have FP, F and FS."""
AIMED = ("beam", "torpedo", "needle", "submunition", "rack", "launcher", "manual_weapon", "manual")
_WORDS = {
    **{name: name.upper() for name in ("ftl", "adfc", "ads", "amt", "ecm", "emp", "mkp", "pbl")},
    "scatterGun": "scattergun",
    "torpedoPulse": "pulse torpedo",
    "salvo": "salvo rack",
    "er": "extended",
    "twostage": "two-stage",
    "undefined": "",
    "standard": "",
}
_BOARDING = "Their rules and prices differ from ftShipBuilder’s."


def _words(name: str) -> str:
    return _WORDS.get(name, re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda m: " " + m[0].lower(), name))


def _titled(*words: object) -> str:
    text = clipped(" ".join(str(word) for word in words if word))
    return text[:1].upper() + text[1:]


def _scalar(value: object) -> object:
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else value


Text = Annotated[str, BeforeValidator(_scalar)]
AnyCase = Annotated[Arc, BeforeValidator(lambda v: v.strip().upper() if isinstance(v, str) else v)]


_KEYWORDS = {
    word.lower(): word
    for word in (
        *PLAIN,
        *BAYS,
        *ROLES,
        "bay",
        "marines",
        "fighters",
        "er",
        "fast",
        "longRange",
        "heavy",
    )
}


def _keyword(written: str) -> str:
    """In a file edited by hand, `Fire Control` is `fireControl`."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", written[:100]).lower())
    return _KEYWORDS.get(letters, written)


Keyword = Annotated[Text, AfterValidator(_keyword)]


class Loose(BaseModel):
    """Real files do not all satisfy the schema, and a null says no more than a missing key."""

    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, written: object) -> object:
        if not isinstance(written, dict):
            return written
        return {key: value for key, value in written.items() if value not in (None, "")}


class Wing(Loose):
    type: Keyword = "standard"
    mods: Annotated[list[Keyword], Field(max_length=20)] = []
    hangar: Text = ""
    number: Count = CRAFT_IN_A_GROUP
    skill: Text = "standard"


class Item(Wing):
    """Any system or weapon. Older files list their fighters among the systems."""

    name: Keyword = "unnamed part"
    id: Text = ""
    class_: Annotated[int, Field(ge=0, le=9, alias="class"), NUMBER] = 0
    arc: AnyCase | None = None
    left_arc: AnyCase | None = None
    num_arcs: Annotated[int, Field(ge=1, le=6), NUMBER] | None = None
    thrust: Count = 0
    level: Annotated[int, Field(ge=0, le=9), NUMBER] = 1
    capacity: Annotated[float, Field(ge=0, le=9999), NUMBER] | None = None
    ratio: Annotated[float, Field(ge=0, le=99), NUMBER] | None = None
    transfer_mass: Annotated[float, Field(ge=0), NUMBER] = 0
    magazine: Text = ""
    modifier: Keyword = ""
    range: Text = ""
    mode: Text = ""
    advanced: bool = False
    area: bool = False
    heavy: bool = False
    high_intensity: bool = False
    catapult: bool = False
    is_rack: bool = False

    @property
    def arcs(self) -> tuple[Arc, ...]:
        """`numArcs` of them, clockwise from `leftArc`."""
        forward = self.name in FORWARD
        first = self.arc or self.left_arc or ("FP" if forward or self.num_arcs == 3 else None)
        if first is None and self.num_arcs is None:
            return ("F",) if self.name.startswith("spinal") or self.name == "needle" else ARCS
        start = ARCS.index(first or "F")
        count = self.num_arcs or (3 if forward else 1)
        return tuple(ARCS[(start + n) % len(ARCS)] for n in range(count))

    @property
    def oddities(self) -> list[str]:
        """What sets it apart from the ordinary part of its name."""
        flags = ("advanced", "area", "heavy", "high_intensity", "catapult")
        words = [flag.replace("_", "-") for flag in flags if getattr(self, flag)]
        words += ["tug"] * bool(self.transfer_mass) + ["rack"] * self.is_rack
        modifier = "" if self.modifier in ("er", "none") and self.name in PLAIN else self.modifier
        return [w for w in (*words, *map(_words, (modifier, self.range, self.mode))) if w]

    @property
    def title(self) -> str:
        size = f"of {self.capacity:g}" if self.capacity and self.name not in PLAIN else ""
        return _titled(*self.oddities, _words(self.type), _words(self.name), self.class_, size)


class Fitting:
    """The parts of one ship, gathered as its file lists them."""

    def __init__(self) -> None:
        self.parts: dict[str, dict[str, Any]] = {}
        self.marines = 0
        self._keys: dict[tuple[str, str], str] = {}
        self._wings: list[Wing] = []
        self._notes: list[str] = []

    def _fit(self, **part: Any) -> str:
        self.parts[key := f"s{len(self.parts) + 1}"] = part
        return key

    def manual(self, label: str, fires: bool = False, **fields: Any) -> None:
        self._fit(kind="manual_weapon" if fires else "manual", label=_titled(label), **fields)

    def add(self, item: Item, fires: bool) -> None:
        kind = PLAIN.get(item.name)
        own_ranges = item.oddities or item.class_ > 1
        if item.name == "marines":
            self.marines += 1
        elif item.name == "fighters":
            self._wings.append(item)
        elif item.name == "bay" and (bay := BAYS.get(item.type.replace("standard", "cargo"))):
            self._add_bay(item, bay)
        elif kind is None or (kind in ("torpedo", "needle") and own_ranges):
            self.manual(item.title, fires, arcs=item.arcs)
        else:
            self._add_known(item, kind)

    def _add_bay(self, item: Item, kind: Kind) -> None:
        capacity = 1 if item.capacity is None else item.capacity
        each, units = build.MASS_PER_UNIT[kind]
        mass = ceil(capacity * each / units if item.ratio is None else capacity * item.ratio)
        usual = mass == ceil(ceil(capacity) * each / units)
        self._fit(kind=kind, rating=ceil(capacity), mass=0 if usual else mass)

    def _add_known(self, item: Item, kind: Kind) -> None:
        part: dict[str, Any] = {"kind": kind, "label": item.title if item.oddities else ""}
        part |= {"arcs": item.arcs} if kind in AIMED else {}
        part |= {"rating": {"beam": item.class_ or 1, "drive": item.thrust}.get(kind, 0)}
        if kind in ("rack", "magazine"):
            part["extended"] = item.modifier == "er"
        if kind == "magazine":
            part["loads"] = 2 if item.capacity is None else ceil(item.capacity)
        if kind == "launcher":
            part["magazine"] = item.magazine
        if item.name.startswith("boardingTorpedo"):
            part["boarding"] = True
            self._notes.append(f"It has Ohlson’s boarding torpedoes. {_BOARDING}")
        if kind == "teleporter":
            self._notes.append(f"Its transporters become teleporters. {_BOARDING}")
        for _ in range(max(1, item.level) if kind == "screen" else 1):
            self._keys[kind, item.id] = self._fit(**part)

    def link_magazines(self) -> None:
        for part in self.parts.values():
            if named := part.get("magazine"):
                part["magazine"] = self._keys.get(("magazine", named), "")
                if not part["magazine"]:
                    self._notes.append("A launcher names a magazine that the ship does not have.")

    def embark(self, wings: Iterable[Wing]) -> None:
        """Each group goes to the hangar that it names, and failing that to any that is free."""
        free = [key for key, part in self.parts.items() if part["kind"] == "hangar"]
        named = [(self._keys.get(("hangar", w.hangar or "?")), w) for w in (*self._wings, *wings)]
        for key, wing in sorted(named, key=lambda pair: pair[0] is None):
            craft = self._craft(wing)
            if not free:
                self.manual(f"{craft.name} with no hangar", True, points=build.group_points(craft))
                continue
            free.remove(hangar := key if key and key in free else free[0])
            self.parts[hangar]["craft"] = craft

    def _craft(self, wing: Wing) -> Craft:
        mods = {"fast": "fast", "longRange": "long_range", "heavy": "heavy"}
        known = {mods[mod]: True for mod in wing.mods if mod in mods}
        craft = Craft(role=ROLES.get(wing.type, "standard"), **known)
        odd = [wing.skill, *(mod for mod in wing.mods if mod not in mods)]
        odd += [wing.type] * (wing.type not in ROLES or wing.type.startswith("light"))
        if words := [word for word in map(_words, odd) if word]:
            self.manual(label := _titled(*words, "fighters"))
            self._notes.append(f"{label} fly as {craft.name}.")
        if wing.type == "assault":
            self._notes.append(f"Its assault fighters become shuttles. {_BOARDING}")
        if wing.number != CRAFT_IN_A_GROUP:
            self._notes.append(f"A group of {wing.number} is made up to {CRAFT_IN_A_GROUP} craft.")
        return craft

    def warnings(self) -> Iterator[str]:
        named = [part for part in self.parts.values() if part.get("label")]
        for by_hand, sentence in (
            (True, "No rule here, so played by hand: {}."),
            (False, "Played as the ordinary part, with what differs left to you: {}."),
        ):
            labels = Counter(p["label"] for p in named if p["kind"].startswith("manual") == by_hand)
            if labels:
                each = (f"{n} × {label}" if n > 1 else label for label, n in labels.items())
                yield sentence.format(listed(each))
        yield from self._notes
