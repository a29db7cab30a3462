"""Ships and designs in a few words, for lists, previews and order sheets."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.engine.core.model import Frozen
from app.engine.core.words import counted, signed
from app.engine.shipyard.documents import AnyShip, DesignDocument, Document
from app.engine.shipyard.staging import AnyShipyard
from app.rulesets.full_thrust.state import designs as full_thrust
from app.rulesets.sword_of_terra.state import units as sword_of_terra


class Feature(NamedTuple):
    text: str
    by_hand: bool = False
    """The app does not play it."""


def size(shipyard: AnyShipyard, ships: Sequence[AnyShip]) -> str:
    return f"{counted(len(ships), 'ship')} · {counted(shipyard.total(ships), 'point')}"


def summary(shipyard: AnyShipyard, document: Document) -> str:
    if not isinstance(document, DesignDocument):
        return size(shipyard, document.ships)
    points = counted(shipyard.points(document.design), "point")
    return f"{points} · {shipyard.outline(document.design)}"


def features(design: Frozen) -> Iterator[Feature]:
    assert isinstance(design, full_thrust.Design | sword_of_terra.Design)
    if isinstance(design, full_thrust.Design):
        yield from _full_thrust(design)
    else:
        yield from map(Feature, _sword_of_terra(design))
    if design.marines:
        yield Feature(counted(design.marines, "marine"))


def _times(count: int, name: str) -> str:
    return f"{count} × {name}" if count > 1 else name


def _full_thrust(design: full_thrust.Design) -> Iterator[Feature]:
    alike = Counter((part.name, part.is_manual) for part in design.parts.values())
    for name, by_hand in sorted(alike, key=lambda each: each[0].lower()):
        yield Feature(_times(alike[name, by_hand], name), by_hand)
    yield from (Feature(part.craft.name) for part in design.parts.values() if part.craft)
    if design.armour:
        yield Feature(f"{design.armour} armour")


def _sword_of_terra(design: sword_of_terra.Design) -> Iterator[str]:
    yield f"Target Number {design.target_number}"
    others = "" if design.kind == "wing" else f"/{design.armor_side}/{design.armor_aft}"
    yield f"Armor {design.armor_fore}{others}"
    for gun in design.weapons.values():
        direct = f"{gun.range:g}″, {signed(gun.accuracy)}"
        attack = counted(gun.missiles, "missile") if gun.is_launcher else direct
        yield f"{_times(gun.count, gun.name)}: {attack}, Power {gun.power}"
    yield from (system.name for system in design.systems.values())
