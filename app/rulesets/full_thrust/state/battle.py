"""The position in a game of Full Thrust."""

from collections.abc import Iterator
from typing import Literal, Self

from app.engine.actions.table import Table
from app.engine.battle import base
from app.engine.battle.base import BaseBattle, Piece, Terms
from app.engine.core.model import until_changed, without
from app.engine.core.position import find
from app.engine.space.geometry import Place
from app.engine.space.proximity import ProximityIndex
from app.rulesets.full_thrust.state.craft import Attacker, BoardingParty, Group, Salvo
from app.rulesets.full_thrust.state.settings import Settings
from app.rulesets.full_thrust.state.ships import DEGREES_PER_POINT, Ship, System
from app.rulesets.full_thrust.systems.registry import CORE

PHASES = {
    "orders": "Orders",
    "initiative": "Initiative",
    "launch": "Launch",
    "movement": "Move",
    "arrivals": "Arrivals",
    "fire": "Fire",
    "end": "Turn end",
}
PHASE_OF_STEP = {
    "orders": "orders",
    "initiative": "initiative",
    "launches": "launch",
    "fighters": "launch",
    "salvos": "launch",
    "move": "movement",
    "landing": "movement",
    "homing": "arrivals",
    "allocate": "arrivals",
    "defence": "arrivals",
    "dogfights": "arrivals",
    "point_defence": "arrivals",
    "arrivals": "arrivals",
    "fire": "fire",
    "reckoning": "fire",
    "fights": "end",
    "captures": "end",
    "repairs": "end",
    "upkeep": "end",
    "end": "end",
}
"""ft.turn, in order. What the game does by itself has steps of its own."""


class Side(base.Side):
    movement: Literal["cinematic", "vector"] | None = None
    """Its own way of moving, whatever the game's setting says."""


class Battle(BaseBattle):
    terms = Terms("turn", "a ship", "ft.victory", "ft.hidden", "ft.map", 1)
    side_model = Side
    order_letters = ("P", "S")

    settings: Settings = Settings()
    sides: dict[str, Side]
    units: dict[str, Ship] = {}
    groups: dict[str, Group] = {}
    salvos: dict[str, Salvo] = {}
    parties: dict[str, BoardingParty] = {}
    salvos_made: int = 0
    parties_made: int = 0

    def unit(self, unit_id: str) -> Ship:
        return find(self.units, unit_id, "ship")

    def side(self, side_id: str) -> Side:
        return find(self.sides, side_id, "side")

    def group(self, group_id: str) -> Group:
        return find(self.groups, group_id, "group")

    def piece(self, piece_id: str) -> Piece | None:
        group = self.groups.get(piece_id)
        if group and not group.flying and (carrier := self.units.get(group.carrier)):
            return group.but(hidden=carrier.hidden)
        return (
            group
            or self.units.get(piece_id)
            or self.salvos.get(piece_id)
            or self.parties.get(piece_id)
        )

    @property
    def actors(self) -> list[Ship | Group]:
        return [*self.units.values(), *self.groups.values()]

    def attackers(self, ship_id: str) -> list[Attacker]:
        """All that is bound for a ship this turn, from friend or foe."""
        return self._bound_for().get(ship_id, [])

    @until_changed
    def _bound_for(self) -> dict[str | None, list[Attacker]]:
        found: dict[str | None, list[Attacker]] = {}
        groups = filter(self.in_flight, self.groups.values())
        everything: list[Attacker] = [*self.salvos.values(), *groups, *self.parties.values()]
        for each in everything:
            found.setdefault(each.target, []).append(each)
        return found

    def docked(self, ship_id: str) -> list[Group]:
        return [
            g for g in self.groups.values() if g.carrier == ship_id and g.craft and not g.flying
        ]

    def in_flight(self, group: Group) -> bool:
        return group.flying and group.craft > 0 and not self.sides[group.side].conceded

    def on_table(self, ship: Ship) -> bool:
        return ship.fate == "in_play" and not (ship.destroyed or self.sides[ship.side].conceded)

    @until_changed
    def in_sight(self) -> list[Ship]:
        return [ship for ship in self.units.values() if self.on_table(ship) and not ship.hidden]

    def near(self, place: Place | None, reach: float) -> Iterator[Ship]:
        """Of the ships in sight. By tape, any may turn out to be."""
        return self._scatter().near(place, reach)

    @until_changed
    def _scatter(self) -> ProximityIndex[Ship]:
        return ProximityIndex(self.in_sight())

    def adrift(self, ship: Ship) -> bool:
        """It does nothing at all: a hulk (ft.core), or a prize that drifts (board.capture)."""
        return ship.hulk or (ship.prize and self.settings.prizes == "drift")

    def in_command(self, ship: Ship) -> bool:
        """It can take orders, fire and launch."""
        bridge = not self.settings.core_systems or bool(ship.working("bridge"))
        return bridge and self.on_table(ship) and not self.adrift(ship)

    def systems_of(self, ship: Ship) -> dict[str, System]:
        """Without the core systems, where the game does not use them."""
        if self.settings.core_systems:
            return ship.systems
        return {key: system for key, system in ship.systems.items() if system.kind not in CORE}

    def sides_aboard(self, ship: Ship) -> list[str]:
        """Those with people there, the owner first."""
        found = dict.fromkeys(bf.side for bf in ship.aboard if not self.sides[bf.side].conceded)
        return sorted(found, key=lambda side: side != ship.side)

    def fighting_aboard(self, ship: Ship) -> bool:
        return len(self.sides_aboard(ship)) > 1 and not self.sides[ship.side].conceded

    def seat_aboard(self, ship: Ship, side: str) -> str:
        """Who speaks for a side's people on a ship: the player that they came from."""
        homes = (self.units.get(bf.home) for bf in ship.people(side))
        seats = (each.seat for each in (ship, *homes) if each and each.side == side)
        return next(seats, None) or self.first_seat(side)

    def moves_by_vector(self, side_id: str) -> bool:
        side, usual = self.sides[side_id], self.settings.movement
        if side.movement:
            return side.movement == "vector"
        return side.colour % 2 == 1 if usual == "mixed" else usual == "vector"

    def holds_the_field(self, unit_id: str) -> bool:
        ship = self.units[unit_id]
        return self.on_table(ship) and not (ship.hidden or self.adrift(ship))

    @property
    def in_the_balance(self) -> bool:
        """ft.edge: a fight goes on to its end aboard a ship that has left."""
        gone = (ship for ship in self.units.values() if ship.escaped and not ship.hidden)
        return any(map(self.fighting_aboard, gone))

    def markers(self) -> dict[str, Ship | Group | Salvo]:
        ships = {k: s for k, s in self.units.items() if s.fate == "in_play" and not s.destroyed}
        return ships | {k: g for k, g in self.groups.items() if g.flying and g.craft} | self.salvos

    def with_place(self, marker_id: str, place: Place | None) -> Self:
        """A ship takes the nearest of the twelve courses."""
        piece = self.units.get(marker_id) or self.groups.get(marker_id) or self.salvos[marker_id]
        if isinstance(piece, Ship) and place:
            points = round(place.heading / DEGREES_PER_POINT) % 12
            piece, place = (
                piece.but(course=points or 12),
                place.but(heading=points * DEGREES_PER_POINT),
            )
        return self.with_piece(piece.but(place=place, trail=()))

    def with_piece(self, piece: Ship | Attacker) -> Self:
        field = _FIELDS[type(piece)]
        return self.but(**{field: getattr(self, field) | {piece.id: piece}})

    def without_piece(self, piece: Attacker) -> Self:
        field = _FIELDS[type(piece)]
        return self.but(**{field: without(getattr(self, field), piece.id)})

    def without_unit(self, unit_id: str) -> Self:
        battle = super().without_unit(unit_id)
        for group in self.groups.values():
            if group.carrier == unit_id and not group.flying:
                battle = battle.without_piece(group)
            elif group.target == unit_id:
                battle = battle.with_piece(group.but(target=None))
        for attacker in battle.attackers(unit_id):
            battle = battle.without_piece(attacker)
        return battle

    def without_side(self, side_id: str) -> Self:
        battle = super().without_side(side_id)
        for ship in battle.units.values():
            kept = tuple(bf for bf in ship.aboard if bf.side != side_id)
            battle = battle.with_piece(ship.but(aboard=kept, first_side=ship.side))
        others: list[Attacker] = [*battle.groups.values(), *battle.salvos.values()]
        for piece in (*others, *battle.parties.values()):
            battle = battle.without_piece(piece) if piece.side == side_id else battle
        return battle

    def at_step(self, step: str) -> Self:
        """Everything gets a fresh chance in each step."""
        units = {k: _rested(ship) for k, ship in self.units.items()}
        groups = {k: _rested(group) for k, group in self.groups.items()}
        return self.but(step=step, phase=PHASE_OF_STEP[step], turn=None, units=units, groups=groups)


def _rested(piece: Piece) -> Piece:
    return piece if piece.activity == "idle" else piece.but(activity="idle")


_FIELDS: dict[type[Piece], str] = {
    Ship: "units",
    Group: "groups",
    Salvo: "salvos",
    BoardingParty: "parties",
}

BattleTable = Table[Battle]


def put(table: BattleTable, piece: Ship | Attacker) -> None:
    table.state = table.state.with_piece(piece)


def change(table: BattleTable, ship_id: str, **changes: object) -> Ship:
    """Replace some of a ship's fields, and give the ship as it now is."""
    ship = table.state.unit(ship_id).but(**changes)
    put(table, ship)
    return ship


def use(table: BattleTable, ship_id: str, *systems: str, **changes: object) -> Ship:
    """Note what a ship has done this turn, and the systems that it did it with."""
    used = table.state.unit(ship_id).used
    return change(table, ship_id, used=used.but(systems=(*used.systems, *systems), **changes))
