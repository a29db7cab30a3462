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
    yield Feature(counted(design.marines, "marine"))


def particulars(ship: AnyShip) -> Iterator[str]:
    """What sets a ship apart from others of its design."""
    if ship.tag:
        yield f"Tag {ship.tag}"
    if ship.squadron:
        yield f"Squadron {ship.squadron}"
    yield from (f"★ {objective}" for objective in ship.objectives)
    for name, value in ship.damage.model_dump(exclude_defaults=True).items() if ship.damage else ():
        figure = value if isinstance(value, int) else f"{len(value)} marked"
        yield f"Damaged: {name.replace('_', ' ')} {figure}"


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
    yield design.kind.capitalize()
    yield f"Target Number {design.target_number}"
    others = "" if design.kind == "wing" else f"/{design.armor_side}/{design.armor_aft}"
    yield f"Armor {design.armor_fore}{others}"
    if design.kind != "wing":
        yield f"Threshold {design.threshold}"
        yield f"Turning Cost {design.turning_cost}"
        yield f"Turning Distance {design.turning_distance:g}″"
    for gun in design.weapons.values():
        yield f"{_times(gun.count, gun.name)}: {', '.join(_figures(gun))}"
    yield from (f"★ {objective}" for objective in design.objectives)
    yield from (system.name for system in design.systems.values())


def _figures(gun: sword_of_terra.Weapon) -> Iterator[str]:
    yield "all round" if gun.arcs == sword_of_terra.ARCS else " ".join(gun.arcs)
    if gun.is_launcher:
        yield f"{counted(gun.salvos, 'salvo')} of {counted(gun.missiles, 'missile')}"
        yield f"speed {gun.speed:g}″, Target Number {gun.salvo_target}"
    else:
        yield f"{gun.range:g}″, Accuracy {signed(gun.accuracy)}"
    yield f"Power {gun.power}, Damage {gun.damage}"
    if gun.count > 1 and not gun.battery:
        yield "not a battery"
