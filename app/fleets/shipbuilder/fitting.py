"""ftShipBuilder's systems, weapons and fighters, as parts of ours. None is ever dropped."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil

from app.engine.core.words import listed
from app.fleets.shipbuilder.items import (
    BAYS,
    ENTRIES,
    FLAGGED,
    MODS,
    PLAIN,
    ROLES,
    Item,
    Wing,
    in_words,
    titled,
)
from app.rulesets.full_thrust.craft.role import CRAFT_IN_A_GROUP
from app.rulesets.full_thrust.state.craft import ordnance_for
from app.rulesets.full_thrust.state.designs import Craft, Design
from app.rulesets.full_thrust.systems.by_hand import BY_HAND
from app.rulesets.full_thrust.systems.records import SystemKind


class Fitting:
    """The parts of one ship, gathered as its file lists them."""

    def __init__(self) -> None:
        self.parts: dict[str, dict[str, object]] = {}
        self.marines = 0
        self.repriced = False
        """It has gear that is played and priced by Ohlson's rules."""
        self._keys: dict[tuple[str, str], str] = {}
        self._mountable: dict[str, str] = {}
        self._turrets: dict[str, list[str]] = {}
        self._wings: list[Wing] = []
        self._notes: list[str] = []

    def _fit(self, **part: object) -> str:
        self.parts[key := f"s{len(self.parts) + 1}"] = part
        return key

    def manual(self, label: str, fires: bool = False, **fields: object) -> str:
        return self._fit(kind="manual_weapon" if fires else "manual", label=titled(label), **fields)

    def listed(self, entry: str, **fields: object) -> str:
        """One from the catalogue of those that are played by hand."""
        return self._fit(kind=BY_HAND[entry].kind, entry=entry, **fields)

    def add(self, item: Item, fires: bool) -> None:
        flagged = (FLAGGED[key] for word in item.oddities if (key := (item.name, word)) in FLAGGED)
        record = next(flagged, PLAIN.get(item.name))
        bay = BAYS.get(item.type.replace("standard", "cargo")) if item.name == "bay" else None
        if item.name == "marines":
            self.marines += 1
        elif item.name == "fighters":
            self._wings.append(item)
        elif bay and bay.mass_for_units:
            self._add_bay(item, bay.id, *bay.mass_for_units)
        elif not (record and self._add_known(item, record)):
            self._add_by_hand(item, fires)

    def _add_by_hand(self, item: Item, fires: bool) -> None:
        if entry := ENTRIES.get(" ".join([item.name, *item.oddities])):
            number = BY_HAND[entry].usual if item.capacity is None else ceil(item.capacity)
            key = self.listed(entry, arcs=item.arcs, rating=number if BY_HAND[entry].number else 0)
        else:
            key = self.manual(item.title, fires, arcs=item.arcs)
        self._mountable[item.id] = key

    def _add_bay(self, item: Item, kind: str, each: int, units: int) -> None:
        capacity = 1 if item.capacity is None else item.capacity
        mass = ceil(capacity * each / units if item.ratio is None else capacity * item.ratio)
        usual = mass == ceil(ceil(capacity) * each / units)
        self._fit(kind=kind, rating=ceil(capacity), mass=0 if usual else mass)

    def _add_known(self, item: Item, record: SystemKind) -> bool:
        """False for a weapon that is too unlike ours to be played by our rule."""
        foreign, odd = record.shipbuilder, item.oddities
        variant = next((word for word in odd if word in record.variants), "")
        options = [word for word in ("advanced", "extended") if word in record.options]
        part: dict[str, object] = {word: word in odd for word in options}
        odd = [word for word in odd if word not in (variant, *options, *foreign.flags)]
        entry = ENTRIES.get(" ".join([item.name, *odd]), "")
        rating = {"class": item.class_ or 1, "thrust": item.thrust}.get(foreign.rating, 0)
        too_large = record.number and record.number.most and rating > record.number.most
        if record.is_weapon and not entry and (odd or too_large):
            return False
        part |= {
            "kind": record.id,
            "label": item.title if odd and not entry else "",
            "entry": entry,
            "variant": variant,
            "rating": ceil(item.transfer_mass) if entry else rating,
        }
        if record.most_arcs:
            part["arcs"] = item.arcs
        if record.salvos == "holds":
            part["loads"] = 2 if item.capacity is None else ceil(item.capacity)
        if "magazine" in record.options:
            part["magazine"] = item.magazine
        if item.name == foreign.boarding_name:
            part["boarding"] = True
            self._note_difference(ordnance_for(boarding=True).shipbuilder_note)
        self._note_difference(foreign.note)
        for _ in range(max(1, item.level) if record.by_level else 1):
            key = self._keys[record.id, item.id] = self._fit(**part)
        if item.weapons and record.id == "turret":
            self._turrets[key] = item.weapons
        elif record.most_arcs or record.is_weapon or record.defence:
            self._mountable[item.id] = key
        return True

    def _note_difference(self, note: str) -> None:
        if note:
            self.repriced = True
            self._notes.append(f"{note} Their rules and prices differ from ftShipBuilder’s.")

    def link_magazines(self) -> None:
        for part in self.parts.values():
            if named := part.get("magazine"):
                part["magazine"] = self._keys.get(("magazine", str(named)), "")
                if not part["magazine"]:
                    self._notes.append("A launcher names a magazine that the ship does not have.")

    def mount_turrets(self) -> None:
        for turret, named in self._turrets.items():
            for weapon in named:
                key = self._mountable.get(weapon or "?")
                if key and self.parts[key]["kind"] != "turret":
                    self.parts[key]["turret"] = turret
                else:
                    self._notes.append("A turret names a weapon that the ship does not have.")

    def embark(self, wings: Iterable[Wing]) -> None:
        """Each group goes to the hangar that it names, and failing that to any that is free."""
        free = [key for key, part in self.parts.items() if part["kind"] == "hangar"]
        named = [(self._keys.get(("hangar", w.hangar or "?")), w) for w in (*self._wings, *wings)]
        for key, wing in sorted(named, key=lambda pair: pair[0] is None):
            craft = self._craft(wing)
            if not free:
                self.manual(f"{craft.name} with no hangar", True, points=craft.points("continuum"))
                continue
            free.remove(hangar := key if key and key in free else free[0])
            self.parts[hangar]["craft"] = craft

    def _craft(self, wing: Wing) -> Craft:
        known = {MODS[mod]: True for mod in wing.mods if mod in MODS}
        role = ROLES.get(wing.type, ROLES["standard"])
        craft = Craft(role=role.id, **known)
        odd = [wing.skill, *(mod for mod in wing.mods if mod not in MODS)]
        if wing.type != role.shipbuilder[0]:
            odd.append(wing.type)
        if words := [word for word in map(in_words, odd) if word]:
            self.manual(label := titled(*words, "fighters"))
            self._notes.append(f"{label} fly as {craft.name}.")
        self._note_difference(role.shipbuilder_note)
        if wing.number not in (None, CRAFT_IN_A_GROUP, craft.size):
            self._notes.append(f"A group of {wing.number} is made up to {craft.size} craft.")
        return craft

    def warnings(self, design: Design) -> Iterator[str]:
        named = [(part.record, part.name) for part in design.parts.values() if part.is_manual]
        for by_hand, sentence in (
            (True, "No rule here, so played by hand: {}."),
            (False, "Played as the ordinary part, with what differs left to you: {}."),
        ):
            labels = Counter(label for record, label in named if bool(record.manual) == by_hand)
            if labels:
                each = (f"{n} × {label}" if n > 1 else label for label, n in labels.items())
                yield sentence.format(listed(each))
        yield from self._notes
