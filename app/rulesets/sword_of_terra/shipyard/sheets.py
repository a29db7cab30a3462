"""A ship as the shipyard shows it: in a preview, and on a sheet."""

from collections.abc import Iterator, Sequence

from app.engine.battle.base_views import PieceView
from app.engine.core.words import counted, signed, times
from app.engine.shipyard.record import Feature, Sheet
from app.rulesets.sword_of_terra.state.units import ARCS, Design, Weapon
from app.rulesets.sword_of_terra.view import SheetView


def sheets(units: Sequence[PieceView]) -> list[Sheet]:
    ships = (unit for unit in units if isinstance(unit, SheetView) and not unit.paper)
    return [Sheet(ship, _manoeuvre(ship)) for ship in ships]


def _manoeuvre(ship: SheetView) -> str:
    turn = f", turn {ship.turning_cost}, {ship.turning_distance:g}″"
    return f"Thrust {ship.thrust}{turn if ship.kind == 'ship' else ''}"


def features(design: Design) -> Iterator[Feature]:
    return map(Feature, _features(design))


def _features(design: Design) -> Iterator[str]:
    yield design.kind.capitalize()
    yield f"Target Number {design.target_number}"
    others = "" if design.kind == "wing" else f"/{design.armor_side}/{design.armor_aft}"
    yield f"Armor {design.armor_fore}{others}"
    if design.kind != "wing":
        yield f"Threshold {design.threshold}"
        yield f"Turning Cost {design.turning_cost}"
        yield f"Turning Distance {design.turning_distance:g}″"
    for gun in design.weapons.values():
        yield f"{times(gun.count, gun.name)}: {', '.join(_figures(gun))}"
    yield from (f"★ {objective}" for objective in design.objectives)
    yield from (system.name for system in design.systems.values())
    yield counted(design.marines, "marine")


def _figures(gun: Weapon) -> Iterator[str]:
    yield "all round" if gun.arcs == ARCS else " ".join(gun.arcs)
    if gun.is_launcher:
        yield f"{counted(gun.salvos, 'salvo')} of {counted(gun.missiles, 'missile')}"
        yield f"speed {gun.speed:g}″, Target Number {gun.salvo_target}"
    else:
        yield f"{gun.range:g}″, Accuracy {signed(gun.accuracy)}"
    yield f"Power {gun.power}, Damage {gun.damage}"
    if gun.count > 1 and not gun.battery:
        yield "not a battery"
