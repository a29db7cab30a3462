"""ftShipBuilder's systems, weapons and fighters, as parts of ours. None is ever dropped."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil
from typing import Any

from app.engine.core.words import listed
from app.fleets.shipbuilder.items import BAYS, PLAIN, ROLES, Item, Wing, in_words, titled
from app.rulesets.full_thrust.shipyard import costs
from app.rulesets.full_thrust.state.designs import CRAFT_IN_A_GROUP, Craft, Kind

AIMED = ("beam", "torpedo", "needle", "submunition", "rack", "launcher", "manual_weapon", "manual")
_BOARDING = "Their rules and prices differ from ftShipBuilder’s."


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
        self._fit(kind="manual_weapon" if fires else "manual", label=titled(label), **fields)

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
        each, units = costs.MASS_PER_UNIT[kind]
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
                self.manual(f"{craft.name} with no hangar", True, points=costs.group_points(craft))
                continue
            free.remove(hangar := key if key and key in free else free[0])
            self.parts[hangar]["craft"] = craft

    def _craft(self, wing: Wing) -> Craft:
        mods = {"fast": "fast", "longRange": "long_range", "heavy": "heavy"}
        known = {mods[mod]: True for mod in wing.mods if mod in mods}
        craft = Craft(role=ROLES.get(wing.type, "standard"), **known)
        odd = [wing.skill, *(mod for mod in wing.mods if mod not in mods)]
        odd += [wing.type] * (wing.type not in ROLES or wing.type.startswith("light"))
        if words := [word for word in map(in_words, odd) if word]:
            self.manual(label := titled(*words, "fighters"))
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
