"""Armour and hull (ft.hull), and crew markers (ft.crew)."""

from typing import Literal

from app.engine.core.commands import GameStep
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import system_losses, threshold_checks
from app.rulesets.full_thrust.ordnance.explosions import explosions
from app.rulesets.full_thrust.state.armour import Harm, land, layer_name
from app.rulesets.full_thrust.state.battle import BattleTable, change, put, use
from app.rulesets.full_thrust.state.ships import Ship, Wreckage


class Reckon(GameStep):
    """Marks the damage that free fire left pending on one ship."""

    type: Literal["reckon"] = "reckon"
    unit: str


def suffer(table: BattleTable, ship_id: str, harm: Harm) -> None:
    """One attack."""
    before = table.state.unit(ship_id)
    armour, hull = before.boxes_for(harm)
    if before.destroyed or not (armour or hull):
        return
    ship = before.with_layers_left(land(before.layers_left, harm).left)
    ship = ship.but(hull_lost=before.hull_lost + hull)
    put(table, ship)
    layers = list(zip(before.layers_left, ship.layers_left, strict=True))
    lost = [(was - now, layer_name(place, len(layers))) for place, (was, now) in enumerate(layers)]
    boxes = listed(f"{n} {what}" for n, what in (*reversed(lost), (hull, "hull")) if n)
    left = "mark it on its sheet" if ship.paper else f"{ship.hull_left} of {ship.hull} hull left"
    text = f"{ship} loses {boxes}: {left}."
    rules = ("ft.hull", "ft.layers") if layers[1:] else ("ft.hull",)
    table.say("damage", text, *rules, target=ship, armour=armour, hull=hull)
    if ship.destroyed:
        destroy(table, before, "is destroyed", "ft.hull")
        return
    cross_markers(table, ship_id, before.hull_lost)
    system_losses.destroy_aimed_at(table, ship, harm.needled)
    rows = ship.rows_lost - before.rows_lost
    if rows and table.state.phase == "fire":
        use(table, ship_id, rows_lost=ship.used.rows_lost + rows)
    if rows and table.goes_on(f"check/{ship_id}", owed="its threshold check"):
        check_thresholds(table, ship_id, ship.rows_lost, rows - 1)


def check_thresholds(table: BattleTable, ship_id: str, row: int, extra_rows: int) -> None:
    """With the damage of any missile that fails, and explodes."""
    failed = threshold_checks.check(table, ship_id, row, extra_rows)
    for victim, harm in explosions(table, ship_id, failed).items():
        suffer(table, victim, harm)


def lose_everyone(table: BattleTable, ship: Ship, craft: dict[str, int]) -> None:
    """`ship` is as it stood until now."""
    earlier = ship.wreckage.people if ship.wreckage and ship.hulk else ()
    lost = Wreckage(people=(*earlier, *ship.aboard), craft=craft, hull_lost=ship.hull_lost)
    change(table, ship.id, wreckage=lost)
    people.kill(table, ship.id, ship.aboard)


def destroy(table: BattleTable, ship: Ship, how: str, rule: str) -> None:
    """`ship` is as it stood before the blow."""
    groups = table.state.docked(ship.id)
    change(table, ship.id, hull_lost=table.state.unit(ship.id).hull, pending=Harm())
    lose_everyone(table, ship, {group.id: group.craft for group in groups})
    for group in groups:
        put(table, group.but(craft=0))
    gone = [people.described(ship.aboard)] if ship.aboard else []
    gone += [group.name for group in groups]
    detail = f"Lost with it: {listed(gone)}." if gone else ""
    rules = (rule, "board.marines") if ship.aboard else (rule,)
    table.say(
        "destroyed", f"{ship} {how}.", *rules, target=ship, detail=detail, bfs_lost=len(ship.aboard)
    )


def cross_markers(table: BattleTable, ship_id: str, hull_lost_before: int) -> None:
    ship = table.state.unit(ship_id)
    boxes = [box for box in ship.markers if hull_lost_before < box <= ship.hull_lost]
    if dead := [bf for bf in ship.aboard if people.behind_markers(ship, bf)][: len(boxes)]:
        people.kill(table, ship_id, dead)
        where = f"hull {'boxes' if boxes[1:] else 'box'} {listed(boxes)}"
        text = f"{ship} loses {counted(len(dead), 'crew factor')} with {where}."
        table.say("crew", text, "ft.crew", "board.crew", target=ship, bfs_lost=len(dead))


def leave_pending(table: BattleTable, target: Ship, harm: Harm, rule: str) -> None:
    if harm != Harm():
        pending = change(table, target.id, pending=target.pending + harm).pending
        text = f"{target} has {pending.total} damage pending."
        table.say("pending", text, rule, target=target)


def reckon(table: BattleTable, command: Reckon) -> None:
    ship = table.state.unit(command.unit)
    table.title = f"The damage to {ship}"
    mark_pending(table, ship)


def mark_pending(table: BattleTable, ship: Ship) -> None:
    change(table, ship.id, pending=Harm())
    suffer(table, ship.id, ship.pending)
