"""Systems that are knocked out or destroyed, and what follows for a core system (ft.core)."""

from collections.abc import Iterable, Iterator
from typing import Literal

from app.engine.core.commands import GameStep
from app.engine.core.position import SETUP
from app.engine.core.words import counted
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6

FOR_GOOD = 6


class RollForCore(GameStep):
    """The die for a bridge or life support that was knocked out by hand."""

    type: Literal["roll_for_core"] = "roll_for_core"
    unit: str
    system: str

    holds_play = True


def owed_rolls(battle: Battle) -> Iterator[RollForCore]:
    """A hidden ship's die waits, since asking for it would give the ship away."""
    if battle.step == SETUP or not battle.settings.core_systems:
        return
    for ship in (each for each in battle.in_sight() if not (each.hulk or each.paper)):
        for key, system in ship.systems.items():
            untimed = system.hits and not system.turns_left and system.record.counts_down
            if untimed and not (system.kind == "bridge" and system.lasting):
                yield RollForCore(unit=ship.id, system=key)


def roll_for_core(table: BattleTable, command: RollForCore) -> None:
    if command in owed_rolls(table.state):
        ship = table.state.unit(command.unit)
        table.title = f"{ship.systems[command.system].name} lost on {ship}"
        _lose_core_system(table, ship, command.system)


def knock_out(table: BattleTable, ship_id: str, keys: Iterable[str], fresh: bool = False) -> None:
    for key in keys:
        ship = table.state.unit(ship_id)
        system = ship.systems[key]
        put(table, ship.with_system(key, hits=system.hits + 1, fresh=system.fresh + fresh))
        if system.record.core:
            _lose_core_system(table, table.state.unit(ship_id), key)
        lose_craft(table, ship_id, key)


def lose_craft(table: BattleTable, ship_id: str, key: str) -> None:
    """ft.fighter: those inside a hangar go with it."""
    for group in (each for each in table.state.docked(ship_id) if each.hangar == key):
        lost = table.state.unit(ship_id).lost_in_hangars | {group.id: group.craft}
        ship = change(table, ship_id, lost_in_hangars=lost)
        put(table, group.but(craft=0))
        text = f"{ship} loses {group.name} with its hangar: {group.craft} craft."
        table.say("system", text, "ft.fighter", target=ship, craft=group.craft)


def give_up_craft(table: BattleTable, ship_id: str, key: str) -> dict[str, int]:
    """The hangar works again. Gives those lost with it, which no later mending brings back."""
    lost, groups = table.state.unit(ship_id).lost_in_hangars, table.state.groups
    inside = {g: craft for g, craft in lost.items() if g in groups and groups[g].hangar == key}
    if inside:
        change(table, ship_id, lost_in_hangars={g: n for g, n in lost.items() if g not in inside})
    return inside


def _lose_core_system(table: BattleTable, ship: Ship, key: str) -> None:
    """ft.core. The rest of this turn is one of a bridge's turns, but not of life support's."""
    system = ship.systems[key]
    if not system.record.counts_down:
        table.say(
            "core", f"{ship} will explode on a 5 or 6 at each turn’s end.", "ft.core", target=ship
        )
        return
    bridge = system.kind == "bridge"
    meanings = [counted(face, "turn") for face in range(1, 7)]
    meanings[-1] = "for good" if bridge else meanings[-1]
    roll = d6("ft.core", ship.id, ship.seat, "turns", f"{system.name} of {ship.name}")
    turns = table.roll(roll.but(meanings=tuple(meanings)))
    if bridge and turns == FOR_GOOD:
        put(table, ship.with_system(key, lasting=1, fresh=0))
        table.say("core", f"{ship} is out of command for good.", "ft.core", target=ship)
        return
    put(table, ship.with_system(key, turns_left=turns if bridge else turns + 1))
    effect = f"has life support for {counted(turns, 'more turn')}"
    if bridge:
        effect = f"is out of command for {counted(turns, 'turn')}, counting this one"
    table.say("core", f"{ship} {effect}.", "ft.core", target=ship)


def _aimed_at(ship: Ship, aim: str) -> str:
    """An aim may name just a kind of system, or marines. It then means one of them, and no more."""
    systems = sorted(ship.systems, key=lambda key: not ship.systems[key].working)
    of_that_kind = [key for key in systems if ship.systems[key].kind == aim]
    marines = [bf.id for bf in ship.people(ship.side, "marine")] if aim == "marine" else []
    return next(iter(of_that_kind + marines), aim)


def destroy_aimed_at(table: BattleTable, ship: Ship, aims: Iterable[str]) -> None:
    """ft.needle. All the aims are taken at the ship as it is given, before any of them tells."""
    for aim in aims:
        _destroy(table, ship.id, _aimed_at(ship, aim))


def _destroy(table: BattleTable, ship_id: str, key: str) -> None:
    ship = table.state.unit(ship_id)
    system = ship.systems.get(key)
    if dead := [bf for bf in ship.aboard if bf.id == key and not people.behind_markers(ship, bf)]:
        people.kill(table, ship_id, dead)
        text = f"A needle beam kills {people.described(dead)} aboard {ship}."
        table.say("system", text, "ft.needle", "board.marines", target=ship, bfs_lost=1)
    elif system and system.lasting < system.most_hits:
        hits = min(system.most_hits, system.hits + 1)
        put(table, ship.with_system(key, hits=hits, lasting=system.lasting + 1))
        table.say(
            "system",
            f"{ship} loses for good: {system.name_at_risk}.",
            "ft.needle",
            target=ship,
            systems=1,
        )
        lose_craft(table, ship_id, key)
