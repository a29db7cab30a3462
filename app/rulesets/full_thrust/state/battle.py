"""The position in a game of Full Thrust."""

from collections.abc import Mapping
from typing import Literal, Self

from app.engine.actions.table import Table
from app.engine.battle import base
from app.engine.battle.base import Activity, BaseBattle, Piece, Terms
from app.engine.core.model import without
from app.engine.core.position import find
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.state.arcs import DEGREES_PER_POINT
from app.rulesets.full_thrust.state.craft import Attacker, BoardingParty, Group, Salvo, victims
from app.rulesets.full_thrust.state.orders import Order
from app.rulesets.full_thrust.state.settings import Settings
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.standing_orders import STANDING_ORDERS
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.registry import CORE


class Side(base.Side):
    movement: Literal["cinematic", "vector"] | None = None
    """Its own way of moving, whatever the game's setting says."""


class Battle(BaseBattle):
    terms = Terms(
        round="turn",
        step="step",
        ship="a ship",
        victory_rule="ft.victory",
        hidden_rule="ft.hidden",
        map_rule="ft.map",
        centimetres=1,
        terrain_rule="ft.terrain",
        ways_rule="ft.ways",
        reinforcements_rule="ft.reinforcements",
    )
    side_model = Side
    order_letters = ("P", "S")
    has_jumps = True
    steers_by_clock = True
    private_commands = ("repair", "upkeep", "roll_for_core")
    private_rules = ("ft.core",)
    standing_orders = STANDING_ORDERS

    settings: Settings = Settings()
    sides: dict[str, Side]
    units: dict[str, Ship] = {}
    groups: dict[str, Group] = {}
    salvos: dict[str, Salvo] = {}
    parties: dict[str, BoardingParty] = {}
    salvos_made: int = 0
    parties_made: int = 0
    revealed_in: int = 0
    """With just the sheets, the latest turn whose orders have been revealed."""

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

    @property
    def one_at_a_time(self) -> bool:
        return self.turn is not None

    def has_begun(self, piece: Piece) -> bool:
        return isinstance(piece, Ship) and piece.used.begun == self.step

    def with_activities(self, activities: Mapping[str, Activity]) -> Self:
        units = base.with_activities(self.units, activities)
        return self.but(units=units, groups=base.with_activities(self.groups, activities))

    def attackers(self, ship_id: str) -> list[Attacker]:
        """All that is bound for a ship this turn, from friend or foe."""
        groups = [g for g in self.groups.values() if g.target == ship_id and self.in_flight(g)]
        salvos = [each for each in self.salvos.values() if each.target == ship_id]
        parties = [each for each in self.parties.values() if each.target == ship_id]
        return [*salvos, *groups, *parties]

    def bursts_on(self, ship_id: str) -> list[Salvo]:
        salvos = self.salvos.values()
        return [each for each in salvos if ship_id in (each.caught or each.settled)]

    def out_of_bursts(self, ship_id: str) -> Self:
        """A burst is over once it has no ship left to strike."""
        battle = self
        for salvo in (each for each in self.bursts_on(ship_id) if each.caught):
            caught = without(salvo.caught or {}, ship_id)
            over = salvo.has_burst and not caught.keys() & self.units.keys()
            left = salvo.but(caught=caught, settled=tuple(k for k in salvo.settled if k in caught))
            battle = battle.without_piece(salvo) if over else battle.with_piece(left)
        return battle

    def under_attack(self) -> list[Ship]:
        """The ships that have `attackers`, or are in a burst."""
        flying = filter(self.in_flight, self.groups.values())
        coming: list[Attacker] = [*self.salvos.values(), *flying, *self.parties.values()]
        targets = {key for each in coming for key in victims(each)}
        return [ship for ship in self.units.values() if ship.id in targets]

    def docked(self, ship_id: str) -> list[Group]:
        return [
            g for g in self.groups.values() if g.carrier == ship_id and g.craft and not g.flying
        ]

    def in_flight(self, group: Group) -> bool:
        return group.flying and group.craft > 0 and not self.sides[group.side].conceded

    def escorted(self, group: Group) -> Ship | None:
        """ft.escort: it ends by itself once the ship is gone, hidden or taken."""
        ship = self.units.get(group.escorting or "")
        there = ship and ship.side == group.side and self.on_table(ship) and not ship.hidden
        return ship if there and self.in_flight(group) else None

    def on_table(self, ship: Ship) -> bool:
        absent = ship.due or ship.destroyed or self.sides[ship.side].conceded
        return ship.fate == "in_play" and not absent

    def in_sight(self) -> list[Ship]:
        return [ship for ship in self.units.values() if self.on_table(ship) and not ship.hidden]

    def contenders(self) -> list[str]:
        present = {each.side for each in self.in_sight()}
        present |= {group.side for group in self.groups.values() if self.in_flight(group)}
        return [side for side in self.sides if side in present]

    def adrift(self, ship: Ship) -> bool:
        """It does nothing at all: a hulk (ft.core), or a prize that drifts (board.capture)."""
        return ship.hulk or (ship.prize and self.settings.prizes == "drift")

    def in_command(self, ship: Ship) -> bool:
        """It can take orders and launch its groups."""
        bridge = not self.settings.core_systems or bool(ship.working("bridge"))
        return bridge and self.on_table(ship) and not self.adrift(ship)

    def secret_order(self, ship: Ship) -> Order | None:
        """For this turn. With just the sheets, one may be in already for the next."""
        return None if self.revealed_in == self.round else ship.order

    def compacted(self) -> Self:
        """Forty ships have over 500 systems, but few that differ. Equal ones become one object."""
        distinct: dict[str, System] = {}

        def sharing(ship: Ship) -> Ship:
            own = {k: distinct.setdefault(s.model_dump_json(), s) for k, s in ship.systems.items()}
            return ship.but(systems=own)

        return self.but(units={key: sharing(ship) for key, ship in self.units.items()})

    def as_the_referee_knows(self) -> Self:
        unread = (s for s in self.units.values() if self.secret_order(s) and not s.order_seen)
        return self.but(units={**self.units, **{s.id: s.but(order=None) for s in unread}})

    def holds_fire(self, ship: Ship) -> bool:
        """It is shrouded, or has a secret order to be."""
        return ship.used.shroud or bool((order := self.secret_order(ship)) and order.shroud)

    def means_to_jump(self, ship: Ship) -> bool:
        return bool((order := self.secret_order(ship)) and order.ftl)

    def means_not_to_launch(self, ship: Ship) -> bool:
        """Its secret order rules that out, which only its own side can know."""
        return bool((order := self.secret_order(ship)) and (order.ftl or order.shroud))

    def may_fire(self, ship: Ship) -> bool:
        """It can fire, launch ordnance and use its point defence."""
        return self.in_command(ship) and not self.holds_fire(ship)

    @property
    def rolls_again(self) -> bool:
        return self.settings.rerolls

    def may_attack(self, ship: Ship) -> bool:
        return self.may_fire(ship) and not ship.charging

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

    def has_orders_in(self, side_id: str) -> bool:
        """Going straight on is as secret as any order, until ships move."""
        ships = (ship for ship in self.units.values() if ship.side == side_id)
        if self.step in ("initiative", "launches", "fighters", "salvos", "flights"):
            return any(self.on_table(ship) and not ship.paper for ship in ships)
        return any(s.order or (self.step, s.activity) == ("orders", "done") for s in ships)

    def could_leave(self, unit_id: str, by_jump: bool) -> bool:
        has_drive = any(system.kind == "ftl" for system in self.units[unit_id].systems.values())
        return not self.settings.scrolling or (by_jump and has_drive)

    def with_revealed(self, unit_id: str) -> Self:
        """Its groups are tagged after it."""
        battle = super().with_revealed(unit_id)
        for group in self.groups.values():
            if group.carrier == unit_id and group.tag.startswith(base.NO_TAG):
                tag = battle.units[unit_id].tag + group.tag.removeprefix(base.NO_TAG)
                battle = battle.with_piece(group.but(tag=tag))
        return battle

    def is_left(self, unit_id: str) -> bool:
        return super().is_left(unit_id) and not self.adrift(self.units[unit_id])

    @property
    def in_the_balance(self) -> bool:
        """ft.edge: a fight goes on to its end aboard a ship that has left."""
        gone = (ship for ship in self.units.values() if ship.escaped and not ship.hidden)
        return any(map(self.fighting_aboard, gone))

    def markers(self) -> dict[str, Ship | Group | Salvo]:
        ships = {k: s for k, s in self.units.items() if s.fate == "in_play" and not s.destroyed}
        ships = {key: ship for key, ship in ships.items() if not self.is_offstage(ship)}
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
        battle = super().without_unit(unit_id).out_of_bursts(unit_id)
        for group in self.groups.values():
            if group.carrier == unit_id and not group.flying:
                battle = battle.without_piece(group)
            elif group.target == unit_id:
                battle = battle.with_piece(group.but(target=None))
        for group in (each for each in battle.groups.values() if each.escorting == unit_id):
            battle = battle.with_piece(group.but(escorting=None))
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
