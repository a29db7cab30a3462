"""Launching ordnance of every kind (ft.salvo, board.torpedo)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.battle import terrain
from app.engine.battle.plotting import Point, measured
from app.engine.battle.secrecy import reveal
from app.engine.core.input_types import Count, Distance, Id
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import listed
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.ordnance import named_targets
from app.rulesets.full_thrust.shipyard.costs import feeds
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put
from app.rulesets.full_thrust.state.craft import Group, Salvo, ordnance_for, ordnance_in
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.records import Arc
from app.rulesets.full_thrust.systems.registry import LAUNCHERS
from app.rulesets.full_thrust.turn.activation import (
    ShipAction,
    attack_objections,
    record,
    require_turn,
)

WHEN = "launch when salvos launch, before ships move"


class Launch(ShipAction):
    """On the map it needs an `aim` point. By tape, that point's `range` and `arc` may be given."""

    type: Literal["launch"] = "launch"
    weapon: Id
    magazine: Id = ""
    marines: Count = 0
    crew: Count = 0
    friendly: bool = False
    """Boarding torpedoes that seek a friendly ship."""
    aim: Point | None = None
    range: Distance | None = None
    arc: Arc | None = None
    at_mark: bool = False
    """An antimatter missile that is to burst at its aim point, and not to home."""
    target: Id | None = None
    """For rockets, in place of an aim point. Without it, they ask."""
    if_able: bool = False
    """With a secret order to jump or to shroud, it launches nothing more, and is not refused."""


def stores(ship: Ship, key: str) -> list[str]:
    """Where a launcher or a rack could take a load from now."""
    launcher = ship.systems[key]
    if launcher.record.salvos != "launches":
        return [key]
    loaded = (each for each, system in ship.systems.items() if system.loads and system.working)
    return [each for each in loaded if feeds(each, ship.systems[each], launcher)]


def reach_of(ship: Ship, store: str) -> int:
    load = ship.systems[store]
    return ordnance_in(load).extended_reach if load.extended else ordnance_in(load).reach


def strength_of(load: System) -> int | None:
    strength = ordnance_in(load).strength
    return max(1, load.rating) if isinstance(strength, str) else strength


def _has_guidance(battle: Battle, ship: Ship, launcher: System) -> bool:
    needed = battle.settings.edition in ordnance_in(launcher).needs_fire_control
    return not needed or bool(ship.working("firecon"))


def _can_launch(battle: Battle, ship: Ship, launcher: System) -> bool:
    if launcher.recharging or not _has_guidance(battle, ship, launcher):
        return False
    return not ordnance_in(launcher).to_hit or any(named_targets.targets(battle, ship, launcher))


def loaded_launchers(battle: Battle, ship: Ship) -> Iterator[tuple[str, str]]:
    """Each launcher that can fire, but for a secret order, with each sort of load that it takes."""
    free = battle.in_command(ship) and not (ship.shrouded or ship.charging)
    ready = ship.ready(*LAUNCHERS) if free else ()
    for key in (each for each in ready if _can_launch(battle, ship, ship.systems[each])):
        sorts = {
            (ship.systems[s].boarding, ship.systems[s].extended): s for s in stores(ship, key)[::-1]
        }
        for (boarding, _), store in reversed(sorts.items()):
            if not boarding or people.volunteers(battle, ship, ship.side, False).everyone:
                yield key, store


def aim_objections(
    launcher: System, reach: int, distance: float | None, arc: Arc | None
) -> Iterator[str]:
    if (distance or 0) > reach:
        yield f"The aim point must be within {reach} MU."
    if arc not in (None, *launcher.bears):
        yield f"{launcher.name} bears only {listed(launcher.bears)}."


def can_aim(battle: Battle, ship: Ship, key: str, store: str, point: Point) -> bool:
    if terrain.in_the_way(battle, ship.place, point.place):
        return False
    launcher = ship.systems[key]
    bearing = measuring.bearing_of(ship, launcher.bears, point.place)
    return not any(aim_objections(launcher, reach_of(ship, store), *bearing))


def new_salvo(
    table: BattleTable, source: Ship | Group, aim: Place | None, reach: int, short: int = 0
) -> Salvo:
    """Puts a salvo of missiles on the table. The caller checks the launch, and logs it."""
    number = table.state.salvos_made + 1
    salvo = Salvo(
        id=f"m{number}",
        name=ordnance_for(boarding=False).name,
        tag=f"M{number}",
        side=source.side,
        seat=source.seat,
        source=source.id,
        reach=reach,
        place=aim,
        short=short,
    )
    table.state = table.state.with_piece(salvo).but(salvos_made=number)
    return salvo


def _store_of(table: BattleTable, ship: Ship, command: Launch) -> str:
    """Where the load comes from, once the launch has passed all but the checks of its aim."""
    battle, launcher = table.state, find(ship.systems, command.weapon, "launcher")
    if launcher.kind not in LAUNCHERS:
        raise Malformed(f"{launcher.name} does not launch salvos.")
    require_turn(table, ship, "salvos", WHEN)
    table.heed(attack_objections(battle, ship))
    guided = _has_guidance(battle, ship, launcher)
    table.require(guided, f"{ship} needs a working fire control to launch.")
    ready = command.weapon in ship.ready(launcher.kind)
    table.require(ready, f"{launcher.name} is knocked out, spent, or has launched this turn.")
    table.require(not launcher.recharging, f"{launcher.name} fired last turn, and is recharging.")
    store = next((s for s in stores(ship, command.weapon) if command.magazine in ("", s)), None)
    if store is None:
        raise Gone(f"{launcher.name} has no load in a working magazine.")
    return store


def _aim_of(table: BattleTable, ship: Ship, store: str, command: Launch) -> Place | None:
    launcher = ship.systems[command.weapon]
    aim = command.aim.place if command.aim and ship.place else None
    if ship.place and not aim:
        raise Malformed("A salvo needs an aim point. Tap the map, or type its position.")
    known = measuring.bearing_of(ship, launcher.bears, aim)
    distance = measured(table, "range", command.range, known[0])
    arc = measured(table, "arc", command.arc, known[1])
    table.heed(aim_objections(launcher, reach_of(ship, store), distance, arc))
    table.heed(terrain.aim_objections(table.state, ship, aim))
    return aim


def _check_fields(load: System, command: Launch) -> None:
    kind = ordnance_in(load)
    if (command.marines or command.crew or command.friendly) and not load.boarding:
        raise Malformed("Only boarding torpedoes carry people, or seek a friend.")
    if command.at_mark and not kind.may_burst_at_mark:
        raise Malformed(f"{load.name} cannot be set to burst at its mark.")
    if command.target and not kind.to_hit:
        raise Malformed(f"{load.name} is aimed at a point, and not at a target.")
    if command.aim and kind.to_hit:
        raise Malformed(f"{load.name} is fired at a target, and not at a point.")


def launch(table: BattleTable, command: Launch) -> None:
    ship = table.state.unit(command.unit)
    if command.if_able and table.state.means_not_to_launch(ship):
        require_turn(table, ship, "salvos", WHEN)
        change(table, ship.id, activity="done")
        table.say("done", f"{ship} launches nothing more.")
        return
    reveal(table, command.unit)
    ship = table.state.unit(command.unit)
    store = _store_of(table, ship, command)
    launcher, load = ship.systems[command.weapon], ship.systems[store]
    kind = ordnance_in(load)
    _check_fields(load, command)
    aim = None if kind.to_hit else _aim_of(table, ship, store, command)
    if load.record.one_shot:
        put(table, ship.with_system(store, spent=True))
    elif load.record.salvos == "holds":
        put(table, ship.with_system(store, loads=load.loads - 1))
    salvo = new_salvo(table, ship, aim, reach_of(ship, store)).but(
        name=kind.name,
        ordnance=load.record.ordnance,
        strength=strength_of(load),
        at_mark=command.at_mark,
    )
    if load.boarding:
        salvo = _loaded(table, ship, salvo, command)
    elif kind.to_hit:
        said = command.range, command.arc
        salvo = named_targets.aimed_at(table, salvo, launcher, command.target, said)
    missed = salvo.strength == 0
    table.state = table.state.without_piece(salvo) if missed else table.state.with_piece(salvo)
    record(table, command, "salvos", command.weapon)
    marking = f"Mark its aim point within {salvo.reach} MU, in arc {listed(launcher.bears, 'or')}."
    table.say(
        "launch",
        f"{ship} launches {salvo}{_particulars(table.state, salvo)}.",
        *dict.fromkeys([kind.rule, "ft.salvo"] if load.boarding else [kind.rule]),
        actor=ship,
        target=salvo,
        detail="" if aim or salvo.target else marking,
    )


def _particulars(battle: Battle, salvo: Salvo) -> str:
    if salvo.boarding:
        return f", with {people.described(salvo.aboard)}{', to a friend' if salvo.friendly else ''}"
    if salvo.target:
        hits = f"{salvo.strength} on target" if salvo.strength else "all miss"
        return f" at {battle.unit(salvo.target)}: {hits}"
    if salvo.record.strength == "by_class":
        return f", of strength {salvo.strength}"
    return ", set to burst at its mark" if salvo.at_mark else ""


def _loaded(table: BattleTable, ship: Ship, salvo: Salvo, command: Launch) -> Salvo:
    if (load := command.marines + command.crew) > BFS_IN_A_SALVO:
        raise Malformed(f"Boarding torpedoes carry {BFS_IN_A_SALVO} BFs at most, not {load}.")
    hostile = not command.friendly
    aboard = people.send(table, ship, ship.side, command.marines, command.crew, hostile)
    return salvo.but(boarding=True, friendly=command.friendly, aboard=aboard)
