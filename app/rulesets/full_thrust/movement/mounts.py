"""What an order asks of a ship's turrets (ft.turret) and its fusion arrays (ft.fusion)."""

from collections.abc import Iterator, Mapping

from app.engine.core.input_types import quoted
from app.engine.core.position import find
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed
from app.rulesets.full_thrust.state.arcs import mirrored
from app.rulesets.full_thrust.state.battle import BattleTable, put, use
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System


def positions(system: System) -> dict[str, str]:
    """All that an order can ask of it, with the word for each."""
    if system.is_turret:
        return {arc: mirrored(arc) if system.rolled else arc for arc in system.arcs}
    return system.record.settings if system.record.settable == "for_a_turns_fire" else {}


def position(system: System) -> str:
    return (system.facing or "") if system.is_turret else system.variant


def movable(ship: Ship) -> Iterator[tuple[str, System]]:
    return ((k, s) for k, s in ship.systems.items() if s.working and len(positions(s)) > 1)


def objections(ship: Ship, mounts: Mapping[str, str]) -> Iterator[str]:
    for key, wanted in mounts.items():
        system = find(ship.systems, key, "system")
        if not (known := positions(system)):
            raise Malformed(f"{system.name} is neither a turret nor a weapon that changes mode.")
        if wanted not in known:
            raise Malformed(f"{system.name} takes {listed(known, 'or')}, not {quoted(wanted)}.")
        if not system.working and wanted != position(system):
            yield f"{system.name} is knocked out, and stays as it is."


def carry_out(table: BattleTable, ship_id: str, mounts: Mapping[str, str], anyway: bool) -> None:
    """The referee may have changed the sheet since the order was written."""
    for key, wanted in mounts.items():
        ship = table.state.unit(ship_id)
        system = ship.systems.get(key)
        if not (system and (system.working or anyway)) or wanted == position(system):
            continue
        if wanted not in positions(system):
            continue
        if system.is_turret:
            put(table, ship.with_system(key, facing=wanted).with_turrets_trained())
            text = f"{ship} turns {ship.turret_name(key)} to {wanted}."
        else:
            put(table, ship.with_system(key, variant=wanted))
            use(table, ship_id, key)
            text = f"{ship} changes its {system.record.name.lower()} to {wanted}, and rests it."
        table.say("mount", text, system.record.rule, actor=ship)
