"""Writing orders in secret (ft.order). No line of the log says what one is until ships move."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from app.engine.battle.just_sheets import SHEETS
from app.engine.core.commands import Command
from app.engine.core.input_types import Count, Id, Ids, Line
from app.engine.core.model import Frozen
from app.engine.core.refusals import Gone, IllegalOrder
from app.rulesets.full_thrust.craft import hangars
from app.rulesets.full_thrust.movement import manoeuvres, mounts, special, stance
from app.rulesets.full_thrust.movement.notation import Written, read_order
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change
from app.rulesets.full_thrust.state.orders import Order, Sortie
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn.activation import Plan, command_objections, say_orders_are_in


class Launching(Frozen):
    group: Id
    marines: Count = 0
    crew: Count = 0
    friendly: bool = False
    """The shuttles are bound for a friend, so the crew limit does not apply."""


class GiveOrder(Plan):
    """`order` is text such as `P2+4`, `S1 roll` or `FTL`, or under vector movement `TP3 MD6`."""

    type: Literal["order"] = "order"
    order: Line = ""
    launch: Annotated[tuple[Launching, ...], Field(max_length=100)] = ()
    recover: bool = False
    shroud: bool = False
    active: bool = False
    """A ship with level 2 stealth counts as level 1 this turn, and may fire at any range."""
    fields_off: bool = False
    """Its stealth fields are off this turn."""
    mounts: Annotated[dict[Id, Id], Field(max_length=500)] = {}
    """By system: the arc that a turret is to face, or the mode that a fusion array is to take."""
    roll: bool = False
    """It rolls over, or back."""
    ftl: bool = False
    """It charges its FTL drive, and jumps next turn."""
    ram: Id | None = None
    squadron: bool = False
    """The same manoeuvre for the rest of the ship's squadron, and what they can of its stance."""
    but_for: Ids = ()
    """Ships of the squadron that it passes over."""
    change: bool = False
    """Replaces an order that is already in."""
    as_written: bool = False
    """With `overrule`, an illegal order is carried out. Without this, it counts as none."""

    def passing_over(self, units: Sequence[str]) -> Self:
        command = super().passing_over(units)
        return command.but(but_for=(*self.but_for, *units)) if self.squadron else command


class Look(Command):
    """The referee reads a secret order, and the log says so."""

    type: Literal["look"] = "look"
    unit: Id


def squadron_of(battle: Battle, ship: Ship, again: bool) -> list[Ship]:
    """The ship, and those that would be given its order with it, which jumpers are not."""
    others = (each for each in battle.in_sight() if each.id != ship.id)
    mates = (m for m in others if (m.seat, m.squadron) == (ship.seat, ship.squadron))
    steady = (m for m in mates if not m.jumping)
    blank = "idle" if battle.on_sheets else "waiting"
    steady = (m for m in steady if not battle.on_sheets or (battle.in_command(m) and not m.paper))
    free = [m for m in steady if m.activity == blank or (again and m.activity == "done")]
    return [ship, *free] if ship.squadron and not ship.hidden else [ship]


def illegalities(battle: Battle, ship: Ship, written: Written) -> Iterator[str]:
    order = written.order
    if written.start not in (None, ship.speed):
        yield f"{ship} is at speed {ship.speed}, not {written.start}."
    yield from manoeuvres.objections(ship, order)
    if written.end not in (None, end := manoeuvres.plot(ship, order).speed):
        yield f"That order leaves {ship} at speed {end}, not {written.end}."
    yield from hangars.objections(battle, ship, order)
    yield from special.objections(battle, ship, order)
    yield from stance.objections(ship, order)
    yield from mounts.objections(ship, order.mounts)


def written_for(ship: Ship, command: GiveOrder) -> Written:
    written = read_order(command.order, ship.speed, ship.vector)
    taken = [name for name in stance.LABELS if getattr(command, name)]
    if ship.id != command.unit:
        taken = [name for name in taken if name in stance.open_to(ship)]
    if taken:
        written = written._replace(order=written.order.but(**dict.fromkeys(taken, True)))
    roll, ftl = command.roll or written.order.roll, command.ftl or written.order.ftl
    ftl = ftl and (ship.id == command.unit or bool(ship.working("ftl")))
    written = written._replace(order=written.order.but(roll=roll, ftl=ftl))
    if ship.id != command.unit:
        return written
    written = written._replace(order=written.order.but(mounts=command.mounts, ram=command.ram))
    launch = tuple(Sortie(**dict(each)) for each in command.launch)
    return written._replace(order=written.order.but(launch=launch, recover=command.recover))


def _unwritten(command: GiveOrder) -> str:
    if command.ram or command.ftl or command.roll:
        return "to ram" if command.ram else "to jump" if command.ftl else "to roll"
    return "a launch or recovery" if command.launch or command.recover else "for its systems"


def give_order(table: BattleTable, command: GiveOrder) -> None:
    battle, first = table.state, table.state.unit(command.unit)
    if battle.step != "orders" and not battle.on_sheets:
        raise Gone(
            f"{first} can only be given orders before the initiative. "
            "Undo, or change its speed and course."
        )
    if first.activity == "done" and not command.change:
        raise Gone(f"{first} already has its order. Pick it again to change that.")
    mates = squadron_of(battle, first, command.change)[1:] if command.squadron else []
    ships = [first, *(mate for mate in mates if mate.id not in command.but_for)]
    for ship in ships:
        written = written_for(ship, command)
        order = written.order
        faults = [*command_objections(battle, ship), *illegalities(battle, ship, written)]
        if faults and not table.overruling:
            raise IllegalOrder(faults[0])
        if faults:  # The log tells of it once ships move. Before, that would give the order away.
            order = order.but(as_written=True) if command.as_written else Order()
            order = order.but(illegal=command.order or _unwritten(command))
        if ship is not first and ship.order and (ship.order.launch or ship.order.recover):
            order = ship.order  # A carrier at work keeps its own. The log must not single it out.
        change(table, ship.id, order=order, order_seen=False, activity="done")
    say_orders_are_in(table, ships, again=first.activity == "done")


def look(table: BattleTable, command: Look) -> None:
    ship = table.state.unit(command.unit)
    if table.state.phase not in ("orders", "initiative", "launch", SHEETS):
        raise Gone("Ships have moved, so there is no secret order to look at.")
    change(table, ship.id, order_seen=True)
    table.say("look", f"The referee looks at the order for {ship}.", "ft.order")
