"""Launching salvos and boarding torpedoes, and their finding a target (ft.salvo, board.torpedo)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.actions.questions import Choice, Option
from app.engine.battle.plotting import Point, measured
from app.engine.battle.secrecy import reveal
from app.engine.core.commands import GameStep
from app.engine.core.input_types import Count, Distance, Id
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import listed
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.shipyard.costs import feeds
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.craft import Group, Salvo, ordnance_for
from app.rulesets.full_thrust.state.ships import Ship, System
from app.rulesets.full_thrust.systems.records import Arc
from app.rulesets.full_thrust.systems.registry import LAUNCHERS
from app.rulesets.full_thrust.turn.activation import (
    ShipAction,
    firing_objections,
    record,
    require_turn,
)

NO_SHIP = "none"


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


class Seek(GameStep):
    type: Literal["seek"] = "seek"
    salvo: str


def stores(ship: Ship, key: str) -> list[str]:
    """Where a launcher or a rack could take a load from now."""
    launcher = ship.systems[key]
    if launcher.record.one_shot:
        return [key]
    loaded = (each for each, system in ship.systems.items() if system.loads and system.working)
    return [each for each in loaded if feeds(each, ship.systems[each], launcher)]


def reach_of(ship: Ship, store: str) -> int:
    load = ship.systems[store]
    record = ordnance_for(load.boarding)
    return record.extended_reach if load.extended else record.reach


def loaded_launchers(battle: Battle, ship: Ship) -> Iterator[tuple[str, str]]:
    """Each launcher that can fire, with each different sort of load that it can take."""
    able = ship.working("firecon") and battle.may_fire(ship)
    for key in ship.ready(*LAUNCHERS) if able else ():
        sorts = {
            (ship.systems[s].boarding, ship.systems[s].extended): s for s in stores(ship, key)[::-1]
        }
        for (boarding, _), store in reversed(sorts.items()):
            if not boarding or people.volunteers(battle, ship, ship.side, False).everyone:
                yield key, store


def bearing_of(ship: Ship, launcher: System, aim: Place | None) -> tuple[float | None, Arc | None]:
    if not (ship.place and aim):
        return None, None
    arc = max(measuring.arcs_to(ship.place, aim), key=launcher.arcs.__contains__)
    return geometry.distance(ship.place, aim), arc


def aim_objections(
    launcher: System, reach: int, distance: float | None, arc: Arc | None
) -> Iterator[str]:
    if (distance or 0) > reach:
        yield f"The aim point must be within {reach} MU."
    if arc not in (None, *launcher.arcs):
        yield f"{launcher.name} bears only {listed(launcher.arcs)}."


def can_aim(ship: Ship, key: str, store: str, point: Point) -> bool:
    launcher = ship.systems[key]
    return not any(
        aim_objections(launcher, reach_of(ship, store), *bearing_of(ship, launcher, point.place))
    )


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


def launch(table: BattleTable, command: Launch) -> None:
    reveal(table, command.unit)
    battle, ship = table.state, table.state.unit(command.unit)
    launcher = find(ship.systems, command.weapon, "launcher")
    if launcher.kind not in LAUNCHERS:
        raise Malformed(f"{launcher.name} does not launch salvos.")
    require_turn(table, ship, "salvos", "launch when salvos launch, before ships move")
    table.heed(firing_objections(battle, ship))
    table.require(ship.working("firecon"), f"{ship} needs a working fire control to launch.")
    ready = command.weapon in ship.ready(launcher.kind)
    table.require(ready, f"{launcher.name} is knocked out, spent, or has launched this turn.")
    store = next((s for s in stores(ship, command.weapon) if command.magazine in ("", s)), None)
    if store is None:
        raise Gone(f"{launcher.name} has no load in a working magazine.")
    load, reach = ship.systems[store], reach_of(ship, store)
    aim = command.aim.place if command.aim and ship.place else None
    if ship.place and not aim:
        raise Malformed("A salvo needs an aim point. Tap the map, or type its position.")
    known = bearing_of(ship, launcher, aim)
    distance = measured(table, "range", command.range, known[0])
    table.heed(
        aim_objections(launcher, reach, distance, measured(table, "arc", command.arc, known[1]))
    )
    emptied = {"spent": True} if load.record.one_shot else {"loads": load.loads - 1}
    put(table, ship.with_system(store, **emptied))
    salvo = new_salvo(table, ship, aim, reach).but(name=ordnance_for(load.boarding).name)
    salvo = _loaded(table, ship, salvo, command) if load.boarding else _unmanned(salvo, command)
    put(table, salvo)
    record(table, command, "salvos", command.weapon)
    cargo = f", with {people.described(salvo.aboard)}" if load.boarding else ""
    cargo += ", to a friend" if salvo.friendly else ""
    detail = f"Mark its aim point within {reach} MU, in arc {listed(launcher.arcs, 'or')}."
    rules = dict.fromkeys([salvo.record.rule, "ft.salvo"])
    table.say(
        "launch",
        f"{ship} launches {salvo}{cargo}.",
        *rules,
        actor=ship,
        target=salvo,
        detail="" if aim else detail,
    )


def _unmanned(salvo: Salvo, command: Launch) -> Salvo:
    if command.marines or command.crew or command.friendly:
        raise Malformed("Only boarding torpedoes carry people, or seek a friend.")
    return salvo


def _loaded(table: BattleTable, ship: Ship, salvo: Salvo, command: Launch) -> Salvo:
    if (load := command.marines + command.crew) > BFS_IN_A_SALVO:
        raise Malformed(f"Boarding torpedoes carry {BFS_IN_A_SALVO} BFs at most, not {load}.")
    hostile = not command.friendly
    aboard = people.send(table, ship, ship.side, command.marines, command.crew, hostile)
    return salvo.but(boarding=True, friendly=command.friendly, aboard=aboard)


def possible_targets(battle: Battle, salvo: Salvo) -> list[Ship]:
    """The ships that it might go for. The map leaves one, unless several are equally near."""
    sought = (ship for ship in battle.in_sight() if (ship.side == salvo.side) == salvo.friendly)
    ships = [ship for ship in sought if not (salvo.friendly and ship.id == salvo.source)]
    gaps = [measuring.gap(salvo, ship) for ship in ships]
    nearest = min([salvo.record.homing_range, *(gap for gap in gaps if gap is not None)])
    return [ship for ship, gap in zip(ships, gaps, strict=True) if gap in (None, nearest)]


def seek(table: BattleTable, command: Seek) -> None:
    battle = table.state
    salvo = find(battle.salvos, command.salvo, "salvo")
    if salvo.struck:
        return
    if salvo.target:
        raise Gone("The referee has given it a target.")
    table.title = f"The {salvo}"
    found = possible_targets(battle, salvo)
    ships = [Option(id=ship.id, label=ship.name, note=ship.tag) for ship in found]
    certain = bool(found and salvo.place) and all(ship.place for ship in found)
    whose, homing = "friendly" if salvo.friendly else "enemy", salvo.record.homing_range
    nearest = Choice(
        rule="ft.salvo",
        unit=salvo.id,
        purpose="target",
        seat=salvo.seat,
        text=f"Which {whose} ship is nearest to the aim point, within {homing} MU?",
        hint="These are equally near, so its owner picks." if certain else "",
        options=tuple(ships) if certain else (*ships, Option(id=NO_SHIP, label="None")),
    )
    if target := battle.units.get(table.measure(nearest)):
        put(table, salvo.but(target=target.id))
        table.say(
            "salvo", f"The {salvo}: homing on {target}.", "ft.salvo", actor=salvo, target=target
        )
    else:
        table.say("salvo", f"The {salvo}: no ship found, and wasted.", "ft.salvo", actor=salvo)
        people.thin_out(table, salvo, 0, " in empty space", "board.torpedo")
        table.state = table.state.without_piece(salvo)
