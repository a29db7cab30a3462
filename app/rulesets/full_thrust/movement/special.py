"""What an order may ask besides its manoeuvre: a jump (ft.jump), a ram (ft.ram), a roll (ft.roll).

Each is secret until the ship moves. Jumps and rams are then settled, once every ship has moved.
"""

from collections.abc import Iterator

from app.engine.battle import secrecy
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put, use
from app.rulesets.full_thrust.state.orders import Order
from app.rulesets.full_thrust.state.ships import Ship


def can_jump(battle: Battle, ship: Ship) -> bool:
    return battle.in_command(ship) and bool(ship.working("ftl"))


def ram_objections(battle: Battle, ship: Ship, target: Ship) -> Iterator[str]:
    if not battle.settings.ramming:
        yield "This game is played without ramming."
    if target.side == ship.side:
        yield f"{target} is on the same side."
    elif target.hidden or not battle.on_table(target):
        yield f"{target} is not there to be rammed."
    if ship.jumping:
        yield f"{ship} is about to jump, so it cannot ram."


def rammable(battle: Battle, ship: Ship) -> Iterator[Ship]:
    others = (each for each in battle.in_sight() if each.side != ship.side)
    return (each for each in others if not any(ram_objections(battle, ship, each)))


def objections(battle: Battle, ship: Ship, order: Order) -> Iterator[str]:
    if order.ftl and not ship.working("ftl"):
        yield f"{ship} has no working FTL drive."
    if order.ram:
        yield from ram_objections(battle, ship, battle.unit(order.ram))
    if order.ram and order.ftl:
        yield f"{ship} cannot both ram and jump."


def show_itself(table: BattleTable, ship: Ship) -> Ship:
    """A hidden ship gives itself away by either."""
    if ship.jumping or (ship.order and (ship.order.ftl or ship.order.ram)):
        secrecy.reveal(table, ship.id)
    return table.state.unit(ship.id)


def reveal(table: BattleTable, ship: Ship, order: Order) -> None:
    """`ship` is as it stood before it moved."""
    battle = table.state
    if order.roll:
        put(table, battle.unit(ship.id).but(rolled=not ship.rolled).with_arcs_rolled())
        how = "rolls upright" if ship.rolled else "rolls over, so port and starboard arcs swap"
        table.say("stance", f"{ship} {how}.", "ft.roll", actor=ship)
    if ship.jumping:
        use(table, ship.id, ftl=True, jumps=True)
    elif order.ftl and can_jump(battle, ship):
        change(table, ship.id, jumping=True)
        use(table, ship.id, ftl=True)
        text, detail = f"{ship} charges its FTL drive.", "It makes no attack, and jumps next turn."
        table.say("stance", text, "ft.jump", actor=ship, detail=detail)
    elif order.ftl:
        table.say("stance", f"{ship} can no longer jump.", "ft.jump", actor=ship)
    target = battle.units.get(order.ram or "")
    if target and target.id != ship.id and not target.hidden and battle.in_command(ship):
        use(table, ship.id, ram=target.id)
        table.say("stance", f"{ship} steers to ram {target}.", "ft.ram", actor=ship)


def cancel_jumps(table: BattleTable) -> None:
    for ship in table.state.units.values():
        if ship.jumping and not can_jump(table.state, ship):
            change(table, ship.id, jumping=False)
            if table.state.on_table(ship):
                table.say("stance", f"{ship} can no longer jump.", "ft.jump", actor=ship)
