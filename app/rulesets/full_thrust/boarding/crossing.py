"""Boarders who cross on their own (board.individual)."""

from collections.abc import Iterator
from heapq import merge
from typing import Literal, NamedTuple

from app.engine.battle.terrain import sight_objections
from app.engine.core.input_types import Count, Distance, Id
from app.engine.core.refusals import Gone
from app.engine.space.geometry import within
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.secrecy import in_the_open
from app.rulesets.full_thrust.state.arcs import DEGREES_PER_POINT
from app.rulesets.full_thrust.state.battle import Battle, BattleTable
from app.rulesets.full_thrust.state.craft import BoardingParty
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn.activation import ShipAction, record, require_turn

CLOSE_ALONGSIDE = 6


class Cross(ShipAction):
    """`unit` gives the word. Its side's people may be leaving another ship, the `source`."""

    type: Literal["cross"] = "cross"
    target: Id
    source: Id | None = None
    marines: Count = 0
    crew: Count = 0
    range: Distance | None = None


class Route(NamedTuple):
    source: Ship
    target: Ship


def _speeds_match(speed: int, other: Ship) -> bool:
    return abs(speed - other.speed) <= 1


def _courses_match(heading: float, other: Ship) -> bool:
    return round(abs((heading - other.heading + 180) % 360 - 180), 6) <= DEGREES_PER_POINT


def boarding_objections(battle: Battle, target: Ship) -> Iterator[str]:
    if not battle.settings.boarding:
        yield people.NO_BOARDING
    elif not battle.on_table(target):
        yield f"{target} is {'destroyed' if target.destroyed else 'out of the game'}."
    elif target.hulk:
        yield f"{target} has no life support, so nobody can live aboard."


def route_objections(battle: Battle, ship: Ship, route: Route) -> Iterator[str]:
    source, target = route
    if not battle.on_table(source):
        yield f"{source} is out of the game."
    yield from boarding_objections(battle, target)
    yield from sight_objections(battle, source, target)
    if not _speeds_match(source.speed, target):
        yield f"Speeds must be within 1: {source} is at {source.speed}, {target} at {target.speed}."
    if not _courses_match(source.heading, target):
        yield f"The courses of {source} and {target} are more than one point apart."
    if _name(route) in ship.used.crossings:
        yield f"A party is already crossing from {source} to {target}."


def _name(route: Route) -> str:
    return f"{route.source.id}>{route.target.id}"


class RouteIndex:
    """One pass over the ships in sight, after which each ship's routes take little finding."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._boarded_by: dict[str, list[Ship]] = {side: [] for side in battle.sides}
        self._in_step: dict[tuple[int, float], list[Ship]] = {}
        self._in_need: dict[str, dict[tuple[int, float], list[Ship]]] = {
            s: {} for s in battle.sides
        }
        for ship in battle.in_sight():
            going = ship.speed, ship.heading
            self._in_step.setdefault(going, []).append(ship)
            for side in battle.sides:
                if side != ship.side and ship.people(side):
                    self._boarded_by[side].append(ship)
                if _needs(ship, side):
                    self._in_need[side].setdefault(going, []).append(ship)
        self._order = {key: number for number, key in enumerate(battle.units)}

    def routes(self, ship: Ship, only_pressing: bool = False) -> Iterator[Route]:
        """From the ship itself, and from enemy ships where it has people, wherever some can go."""
        battle, side = self._battle, ship.side
        hosts = [s for s in self._boarded_by[side] if battle.seat_aboard(s, side) == ship.seat]
        for source in [ship, *hosts] if battle.on_table(ship) else ():
            ours = source is ship or any(bf.home == ship.id for bf in source.aboard)
            choosy = only_pressing and not _has_foes(source, side)
            for target in self._alongside(source, side if choosy else None):
                if target is source or not (ours or target is ship):
                    continue
                free = people.volunteers(battle, source, side, target.side != side).everyone
                if free and not any(route_objections(battle, ship, Route(source, target))):
                    yield Route(source, target)

    def has_occasion(self, ship: Ship) -> bool:
        """Whether a crossing could be pressing, whoever it has to send."""
        near = (each for each in self._alongside(ship, ship.side) if each is not ship)
        return bool(self._boarded_by[ship.side]) or _has_foes(ship, ship.side) or any(near)

    def _alongside(self, source: Ship, needing: str | None) -> Iterator[Ship]:
        """If a side is given, only the ships that need its people."""
        matching = (
            ships
            for ships in (self._in_need[needing] if needing else self._in_step).values()
            if _speeds_match(source.speed, ships[0]) and _courses_match(source.heading, ships[0])
        )
        in_order = merge(*matching, key=lambda each: self._order[each.id])
        near = (each for each in in_order if within(source.place, each.place, CLOSE_ALONGSIDE))
        return (each for each in near if not (needing and _at_rest(source, each)))


def routes(battle: Battle, ship: Ship, only_pressing: bool = False) -> Iterator[Route]:
    return RouteIndex(battle).routes(ship, only_pressing)


def is_pressing(ship: Ship, route: Route) -> bool:
    """Friends in formation can always cross. A step waits only for a crossing with a purpose."""
    return _has_foes(route.source, ship.side) or _needs(route.target, ship.side)


def _at_rest(source: Ship, target: Ship) -> bool:
    """Stopped ships match in every turn without trying, so that alone shows no wish to board.

    It does where the map has seen one come to a halt alongside, or there are boarders on either.
    """
    if source.speed or target.speed or (source.place and source.used.thrust):
        return False
    return not (_has_foes(source, source.side) or _has_foes(target, target.side))


def _needs(ship: Ship, side: str) -> bool:
    return _has_foes(ship, side) or not ship.aboard


def _has_foes(ship: Ship, side: str) -> bool:
    return ship.side != side or any(bf.side != side for bf in ship.aboard)


def cross(table: BattleTable, command: Cross) -> None:
    side = table.state.unit(command.unit).side
    source, target = in_the_open(table, command.source or command.unit, command.target)
    battle, ship = table.state, table.state.unit(command.unit)
    if target.destroyed:
        raise Gone(f"{target} is destroyed.")
    if battle.step != "move":
        require_turn(table, ship, "allocate", "do that once ships have moved, before point defence")
    route = Route(source, target)
    table.heed(route_objections(battle, ship, route))
    near = measuring.in_reach(table, command.range, source, target, CLOSE_ALONGSIDE)
    table.require(near, f"To cross on their own, boarders need ships within {CLOSE_ALONGSIDE} MU.")
    hostile = target.side != side
    aboard = people.send(table, source, side, command.marines, command.crew, hostile, target.id)
    party = BoardingParty(
        id=f"p{battle.parties_made + 1}",
        name=f"boarders from {source.name}" if hostile else f"party from {source.name}",
        tag="",
        side=side,
        seat=ship.seat,
        source=source.id,
        target=target.id,
        aboard=aboard,
    )
    table.state = table.state.with_piece(party).but(parties_made=battle.parties_made + 1)
    record(table, command, "allocate", crossings=(*ship.used.crossings, _name(route)))
    text = f"From {source}, {people.described(aboard)} set out on their own for {target}."
    limit = ["board.crew-limit"] if hostile and command.crew else []
    table.say(
        "cross", text, "board.individual", *limit, actor=source, target=target, bfs=len(aboard)
    )
