"""Revealing the orders and carrying them out (ft.move), and leaving the game (ft.edge)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.battle import exits
from app.engine.battle.terrain import drift
from app.engine.battle.turns import UnitCommand
from app.engine.core.refusals import Gone
from app.engine.space.edges import Edge
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.movement import hazards, manoeuvres, mounts, special, stance
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put
from app.rulesets.full_thrust.state.orders import Order
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn.activation import command_objections


class Leave(UnitCommand):
    """The ship's move has taken it off the table, or it jumps out."""

    type: Literal["leave"] = "leave"
    ftl: bool = False
    edge: Edge | None = None


class Surrender(UnitCommand):
    type: Literal["surrender"] = "surrender"


def drift_terrain(table: BattleTable) -> None:
    drift(table, [group for group in table.state.groups.values() if table.state.in_flight(group)])


def move_all(table: BattleTable) -> None:
    battle = table.state
    drift_terrain(table)
    for ship in battle.units.values():
        if not battle.on_table(ship):
            if ship.order or ship.move or ship.order_seen:
                change(table, ship.id, order=None, move=None, order_seen=False)
            continue
        ship = special.show_itself(table, ship)
        order = ship.order or Order()
        # The referee may have changed the sheet since the order was written.
        fault = order.uses_thrust and (
            any(manoeuvres.objections(ship, order)) or not battle.in_command(ship)
        )
        detail, given = order.ruling, order
        if fault and not order.as_written:
            order, detail = Order(), "It can no longer obey its order, which counts as none."
        move = manoeuvres.plot(ship, order)
        used = ship.used.but(thrust=order.uses_thrust, recovering=order.recover)
        if met := hazards.met(battle.terrain.values(), ship, move):
            used = used.but(hazards=tuple(met))
        moved = ship.but(speed=move.speed, course=move.course, drift=move.drift, move=move)
        turned = bool((order.turn or order.roll) and manoeuvres.thrust_used(ship, order))
        put(table, moved.but(used=used, has_turned=turned, order=None, order_seen=False))
        path = "; ".join(leg.text for leg in move.legs) or "stays where it is"
        written = f" ({move.order})" if order.uses_thrust else ""
        rules = ["ft.vector" if ship.vector else "ft.move"]
        rules += ["ft.advanced-drive"] if order.turn and ship.advanced_drive else []
        text = f"{ship}{written}: {path}."
        table.say("course", text, *rules, actor=ship, detail=detail, speed=move.speed)
        stance.reveal(table, ship, given.taken)
        mounts.carry_out(table, ship.id, given.mounts, given.as_written)
        special.reveal(table, ship, order)
        if ship.place:
            carry_out(table, ship.id, manoeuvres.track(ship.place, move))


def carry_out(table: BattleTable, ship_id: str, track: tuple[Place, ...]) -> None:
    if not change(table, ship_id, place=track[-1], trail=track[:-1]).used.hazards:
        leave_if_off(table, ship_id)


def leave_if_off(table: BattleTable, ship_id: str) -> None:
    """Once it has come through whatever lay on its way."""
    battle, ship = table.state, table.state.unit(ship_id)
    if ship.place and not (battle.settings.scrolling or battle.field.holds(ship.place)):
        change(table, ship_id, fate="left")
        table.say("leave", f"That takes {ship} off the table.", "ft.edge", actor=ship)


def leave_objections(battle: Battle, ship: Ship, ftl: bool) -> Iterator[str]:
    if battle.step != "move":
        yield f"{ship} can only leave when ships move."
    if ftl:
        yield from command_objections(battle, ship)
        if not ship.working("ftl"):
            yield f"{ship} has no working FTL drive."
        return
    if battle.settings.scrolling:
        yield "The table scrolls, so no ship runs off it."
    if ship.place:
        yield f"The map has {ship} still on the table."


def leave(table: BattleTable, command: Leave) -> None:
    battle, ship = table.state, table.state.unit(command.unit)
    if not battle.on_table(ship):
        raise Gone(f"{ship} is no longer on the table.")
    table.heed(leave_objections(battle, ship, command.ftl))
    edge = "" if command.ftl else exits.edge_taken(table, ship, command.edge)
    change(table, ship.id, fate="jumped" if command.ftl else "left", left_by=edge, activity="done")
    table.say(
        "leave",
        f"{ship} {'jumps out' if command.ftl else 'leaves the table'}{exits.by_edge(edge)}.",
        "ft.edge",
        actor=ship,
    )


def surrender(table: BattleTable, command: Surrender) -> None:
    ship = table.state.unit(command.unit)
    if not table.state.on_table(ship):
        raise Gone(f"{ship} is no longer on the table.")
    change(table, ship.id, fate="surrendered")
    table.say("leave", f"{ship} surrenders.", "ft.edge", actor=ship)
