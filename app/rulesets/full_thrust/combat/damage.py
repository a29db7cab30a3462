"""Armour and hull (ft.hull), crew markers (ft.crew), and threshold checks (ft.threshold)."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Literal

from app.engine.actions.dice import Modifier, Roll, Trial
from app.engine.core.commands import GameStep
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put
from app.rulesets.full_thrust.state.designs import ARCS, CORE
from app.rulesets.full_thrust.state.ships import Harm, Ship, System
from app.rulesets.full_thrust.systems.beam_dice import d6

FOR_GOOD = 6


class Reckon(GameStep):
    """Marks the damage that free fire left pending on one ship."""

    type: Literal["reckon"] = "reckon"
    unit: str


def halved(damage: int) -> Harm:
    """Half, rounded up, goes on armour and the rest on the hull."""
    return Harm(on_armour=damage - damage // 2, on_hull=damage // 2)


def rows_lost(ship: Ship) -> int:
    return sum(end <= ship.hull_lost for end in accumulate(ship.hull_rows))


def label(system: System) -> str:
    """Its name, with what tells it from others of that name."""
    if system.kind == "drive":
        return f"Drive {system.thrust} → {system.but(hits=system.hits + 1).thrust}"
    return system.name if system.arcs == ARCS else f"{system.name} ({' '.join(system.arcs)})"


def suffer(table: BattleTable, ship_id: str, harm: Harm) -> None:
    """One attack."""
    before = table.state.unit(ship_id)
    armour, hull = before.boxes_for(harm)
    if before.destroyed or not (armour or hull):
        return
    ship = change(
        table, ship_id, armour_lost=before.armour_lost + armour, hull_lost=before.hull_lost + hull
    )
    boxes = listed([f"{armour} armour"] * bool(armour) + [f"{hull} hull"] * bool(hull))
    left = "mark it on its sheet" if ship.paper else f"{ship.hull_left} of {ship.hull} hull left"
    text = f"{ship} loses {boxes}: {left}."
    table.say("damage", text, "ft.hull", armour=armour, hull=hull)
    if ship.destroyed:
        destroy(table, ship_id, "is destroyed", "ft.hull")
        return
    cross_markers(table, ship_id, before.hull_lost)
    for key in [_aimed_at(ship, aim) for aim in harm.needled]:
        _needle(table, ship_id, key)
    if rows := rows_lost(ship) - rows_lost(before):
        check_thresholds(table, ship_id, rows_lost(ship), rows - 1)


def destroy(table: BattleTable, ship_id: str, how: str, rule: str) -> None:
    ship, groups = table.state.unit(ship_id), table.state.docked(ship_id)
    change(table, ship_id, hull_lost=ship.hull, pending=Harm())
    people.kill(table, ship_id, ship.aboard)
    for group in groups:
        put(table, group.but(craft=0))
    gone = [people.described(ship.aboard)] * bool(ship.aboard) + [group.name for group in groups]
    detail = f"Lost with it: {listed(gone)}." if gone else ""
    rules = (rule, *["board.marines"] * bool(ship.aboard))
    table.say("destroyed", f"{ship} {how}.", *rules, detail=detail, bfs_lost=len(ship.aboard))


def cross_markers(table: BattleTable, ship_id: str, hull_lost_before: int) -> None:
    ship = table.state.unit(ship_id)
    boxes = [box for box in ship.markers if hull_lost_before < box <= ship.hull_lost]
    if dead := [bf for bf in ship.aboard if people.behind_markers(ship, bf)][: len(boxes)]:
        people.kill(table, ship_id, dead)
        where = f"hull {'boxes' if boxes[1:] else 'box'} {listed(boxes)}"
        text = f"{ship} loses {counted(len(dead), 'crew factor')} with {where}."
        table.say("crew", text, "ft.crew", "board.crew", bfs_lost=len(dead))


def _aimed_at(ship: Ship, aim: str) -> str:
    """An aim may name just a kind of system, or marines. It then means one of them, and no more."""
    systems = sorted(ship.systems, key=lambda key: not ship.systems[key].working)
    of_that_kind = [key for key in systems if ship.systems[key].kind == aim]
    marines = [bf.id for bf in ship.people(ship.side, "marine")] if aim == "marine" else []
    return next(iter(of_that_kind + marines), aim)


def _needle(table: BattleTable, ship_id: str, key: str) -> None:
    ship = table.state.unit(ship_id)
    system = ship.systems.get(key)
    if dead := [bf for bf in ship.aboard if bf.id == key and not people.behind_markers(ship, bf)]:
        people.kill(table, ship_id, dead)
        text = f"A needle beam kills {people.described(dead)} aboard {ship}."
        table.say("system", text, "ft.needle", "board.marines", bfs_lost=1)
    elif system and system.lasting < system.most_hits:
        hits = min(system.most_hits, system.hits + 1)
        put(table, ship.with_system(key, hits=hits, lasting=system.lasting + 1))
        table.say("system", f"{ship} loses for good: {label(system)}.", "ft.needle", systems=1)


def threshold_roll(battle: Battle, ship: Ship, row: int, extra_rows: int) -> Roll:
    """A system that no face could knock out is left out."""
    trials = [
        Trial(id=key, label=label(system), bonus=-(system.kind in CORE))
        for key, system in battle.systems_of(ship).items()
        if system.working
    ]
    trials += [
        Trial(id=bf.id, label=people.named(battle, ship, bf))
        for bf in ship.aboard
        if not people.behind_markers(ship, bf)
    ]
    target = max(2, 7 - row)
    trials = [trial for trial in trials if 6 + extra_rows + trial.bonus >= target]
    return d6("ft.threshold", ship.id, ship.seat, "check", "Threshold check", len(trials)).but(
        target=Modifier(amount=target, reason=f"row {row}: lost on"),
        modifiers=(Modifier(amount=extra_rows, reason="extra rows"),) * bool(extra_rows),
        note="core systems −1" if any(trial.bonus for trial in trials) else "",
        success="loss",
        trials=tuple(trials),
    )


def check_thresholds(table: BattleTable, ship_id: str, row: int, extra_rows: int) -> None:
    ship = table.state.unit(ship_id)
    roll = threshold_roll(table.state, ship, row, extra_rows)
    if not roll.count:
        return
    failed = table.throw(roll.but(title=f"Threshold check for {ship.name}")).passed
    dead = [bf for bf in ship.aboard if bf.id in failed]
    people.kill(table, ship_id, dead)
    names = listed(trial.label for trial in roll.trials if trial.id in failed)
    outcome = f"loses {names}" if failed else "loses nothing"
    systems = [key for key in failed if key in ship.systems]
    table.say(
        "threshold",
        f"{ship} checks for row {row}, and {outcome}.",
        *["board.marines"] * (bool(dead) and table.state.sheets == "open"),
        systems=len(systems),
        bfs_lost=len(dead),
    )
    knock_out(table, ship_id, systems)


def knock_out(table: BattleTable, ship_id: str, keys: Iterable[str], fresh: bool = False) -> None:
    for key in keys:
        ship = table.state.unit(ship_id)
        system = ship.systems[key]
        put(table, ship.with_system(key, hits=system.hits + 1, fresh=system.fresh + fresh))
        if system.kind in CORE:
            _lose_core_system(table, table.state.unit(ship_id), key)


def _lose_core_system(table: BattleTable, ship: Ship, key: str) -> None:
    """ft.core. The turns are counted from the next, so this one's end is added to them."""
    system = ship.systems[key]
    if system.kind == "power_core":
        table.say("core", f"{ship} will explode on a 5 or 6 at each turn’s end.", "ft.core")
        return
    bridge = system.kind == "bridge"
    meanings = [counted(face, "turn") for face in range(1, 7)]
    meanings[-1] = "for good" if bridge else meanings[-1]
    roll = d6("ft.core", ship.id, ship.seat, "turns", f"{system.name} of {ship.name}")
    turns = table.roll(roll.but(meanings=tuple(meanings)))
    if bridge and turns == FOR_GOOD:
        put(table, ship.with_system(key, lasting=1, fresh=0))
        table.say("core", f"{ship} is out of command for good.", "ft.core")
        return
    put(table, ship.with_system(key, turns_left=turns + 1))
    effect = "is out of command for" if bridge else "has life support for"
    table.say("core", f"{ship} {effect} {counted(turns, 'more turn')}.", "ft.core")


def reckon(table: BattleTable, command: Reckon) -> None:
    ship = table.state.unit(command.unit)
    table.title = f"The damage to {ship}"
    change(table, ship.id, pending=Harm())
    suffer(table, ship.id, ship.pending)
