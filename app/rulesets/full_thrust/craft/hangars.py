"""Launching and recovering groups (ft.fighter), and loading shuttles (board.shuttle)."""

from collections.abc import Iterator
from math import ceil
from typing import Literal

from app.engine.actions.questions import Choice, Option
from app.engine.battle.base import NO_TAG
from app.engine.battle.secrecy import reveal
from app.engine.battle.turns import UnitCommand
from app.engine.core.commands import GameStep
from app.engine.core.refusals import Gone
from app.engine.core.words import counted
from app.engine.space.geometry import within
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.craft.flying import FTL_START
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put, use
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.orders import Order
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.registry import ROLES
from app.rulesets.full_thrust.turn.activation import command_objections

TURNS_TO_REARM = 2
LANDING_RANGE = 6


class LaunchGroups(GameStep):
    type: Literal["launch_groups"] = "launch_groups"
    unit: str


class Recover(GameStep):
    type: Literal["recover"] = "recover"
    unit: str


class Deploy(UnitCommand):
    """A group of FTL craft begins the game in flight (ft.fighter-options)."""

    type: Literal["deploy"] = "deploy"


def launch_objections(battle: Battle, ship: Ship, group: Group) -> Iterator[str]:
    if group.hangar not in ship.working("hangar"):
        yield f"The hangar of {group.name} is knocked out."
    elif battle.round < group.ready_in:
        yield f"{group.name} cannot launch again until turn {group.ready_in}."


def ready_groups(battle: Battle, ship: Ship) -> list[Group]:
    docked = battle.docked(ship.id) if ship.working("hangar") else ()
    return [group for group in docked if not any(launch_objections(battle, ship, group))]


def empty_hangars(battle: Battle, ship: Ship) -> list[str]:
    full = {group.hangar for group in battle.docked(ship.id)}
    return [key for key in ship.working("hangar") if key not in full]


def homecomers(battle: Battle, ship: Ship) -> list[Group]:
    """Those that could land on the ship, its own first."""
    flying = (g for g in battle.groups.values() if g.side == ship.side and battle.in_flight(g))
    return sorted(flying, key=lambda group: group.carrier != ship.id)


def can_recover(battle: Battle, ship: Ship) -> bool:
    return bool(ship.working("hangar") and empty_hangars(battle, ship) and homecomers(battle, ship))


def objections(battle: Battle, ship: Ship, order: Order) -> Iterator[str]:
    docked = {group.id: group for group in battle.docked(ship.id)} if order.launch else {}
    for sortie in order.launch:
        if (group := docked.pop(sortie.group, None)) is None:
            yield f"That group is not in a hangar of {ship}."
            continue
        yield from launch_objections(battle, ship, group)
        room = group.craft if group.is_shuttle else 0
        if (load := sortie.marines + sortie.crew) > room:
            yield f"{group.name} has room for {counted(room, 'BF')}, not {load}."
    if order.launch:
        marines, crew = sum(s.marines for s in order.launch), sum(s.crew for s in order.launch)
        raiders = sum(sortie.crew for sortie in order.launch if not sortie.friendly)
        yield from people.party_objections(battle, ship, ship.side, marines, crew, hostile=False)
        yield from people.party_objections(battle, ship, ship.side, 0, raiders, hostile=True)
    if order.recover and not ship.working("hangar"):
        yield f"{ship} has no working hangar."


def _taking_off(table: BattleTable, ship: Ship, group: Group, turn: int) -> Group:
    arming = Choice(
        rule=group.type.record.rule,
        unit=group.id,
        purpose="arms",
        seat=group.seat,
        text=f"How is {group} armed for this flight?",
        options=tuple(
            Option(id=key, label=f"As {ROLES[key].name}") for key in group.type.record.armed_as
        ),
    )
    armed_as = table.choose(arming) if arming.options else None
    tag = group.tag.replace(NO_TAG, ship.tag)
    group = group.but(flying=True, launched_in=turn, tag=tag, armed_as=armed_as)
    return group.but(place=ship.place, trail=())


def _armed(group: Group) -> str:
    return f", armed as {group.role.name}" if group.armed_as else ""


def deploy_objections(battle: Battle, ship: Ship, group: Group) -> Iterator[str]:
    if not group.type.ftl:
        yield f"{group} has no FTL drives, so it begins in its hangar."
    if (battle.round, battle.step) != (1, "orders"):
        yield f"{group} can begin in flight only while the first orders are written."
    if not group.endurance:
        yield f"That takes 1 endurance, and {group} has 0."


def deployable(battle: Battle, ship: Ship) -> list[Group]:
    """Shuttles are loaded as they launch, so they always wait for that."""
    docked = (each for each in battle.docked(ship.id) if not each.is_shuttle)
    return [each for each in docked if not any(deploy_objections(battle, ship, each))]


def deploy(table: BattleTable, command: Deploy) -> None:
    group = table.state.group(command.unit)
    ship = table.state.units.get(group.carrier)
    if not (ship and table.state.on_table(ship) and group in table.state.docked(ship.id)):
        raise Gone(f"{group} is not in the hangar of a ship on the table.")
    if group.is_shuttle:
        raise Gone(f"{group} is loaded as it launches, so it cannot begin in flight.")
    table.heed(deploy_objections(table.state, ship, group))
    reveal(table, ship.id)
    if ship.order:  # To refuse it instead would tell the referee what the order is.
        rest = tuple(sortie for sortie in ship.order.launch if sortie.group != group.id)
        change(table, ship.id, order=ship.order.but(launch=rest))
    ship, table.title = table.state.unit(ship.id), f"{group} begins in flight"
    group = _taking_off(table, ship, table.state.group(group.id), 0)
    put(table, group.but(endurance=max(0, group.endurance - 1)))
    detail = f"Put it within {FTL_START} MU of {ship}."
    detail = f"Its first move is {FTL_START} MU longer." if group.place else detail
    text = f"{group} begins in flight{_armed(group)}."
    table.say("engage", text, "ft.fighter-options", actor=group, detail=detail)


def launch_groups(table: BattleTable, command: LaunchGroups) -> None:
    order = table.state.unit(command.unit).order or Order()
    change(table, command.unit, order=order.but(launch=()))
    for sortie in sorted(order.launch, key=lambda each: each.friendly):
        battle, ship = table.state, table.state.unit(command.unit)
        ready = ready_groups(battle, ship) if battle.in_command(ship) else []
        ready = battle.docked(ship.id) if order.as_written and battle.on_table(ship) else ready
        if (group := next((each for each in ready if each.id == sortie.group), None)) is None:
            table.say("hangar", f"{ship} can no longer launch as it was ordered.", "ft.fighter")
            continue
        reveal(table, ship.id)
        ship, hostile = table.state.unit(ship.id), not sortie.friendly
        load = people.pick(battle, ship, ship.side, sortie.marines, sortie.crew, hostile)
        aboard = people.embark(
            table, ship.id, load[: group.craft if group.is_shuttle else 0], hostile
        )
        table.title = f"{ship} launches"
        group = _taking_off(table, ship, group, battle.round).but(aboard=aboard)
        put(table, group)
        cargo = f", with {people.described(aboard)}" if group.is_shuttle else _armed(group)
        rules = ("board.shuttle", "ft.fighter") if group.is_shuttle else ("ft.fighter",)
        table.say("launch", f"{ship} launches {group}{cargo}.", *rules, actor=ship, target=group)


def _recovery_objections(battle: Battle, ship: Ship) -> Iterator[str]:
    yield from command_objections(battle, ship)
    if not ship.working("hangar"):
        yield "It has no working hangar."
    if not empty_hangars(battle, ship):
        yield "Its hangars are full."
    if not any(within(ship.place, g.place, LANDING_RANGE) for g in homecomers(battle, ship)):
        yield f"No group of its side is in flight within {LANDING_RANGE} MU."


def recover(table: BattleTable, command: Recover) -> None:
    ship = use(table, command.unit, recovering=False)
    if why := next(_recovery_objections(table.state, ship), ""):
        table.say("hangar", f"{ship} recovers nothing. {why}", "ft.fighter")
        return
    reveal(table, ship.id)
    battle, ship = table.state, table.state.unit(ship.id)
    table.title = f"{ship} recovers its craft"
    hangars = empty_hangars(battle, ship)
    most = min(len(hangars), ceil(len(ship.working("hangar")) / 2))
    groups = [g for g in homecomers(battle, ship) if within(ship.place, g.place, LANDING_RANGE)]
    own = [g.id for g in groups if g.carrier == ship.id and g.launched_in != battle.round]
    landing = Choice(
        rule="ft.fighter",
        unit=ship.id,
        purpose="landing",
        seat=ship.seat,
        text=f"Which groups have reached {ship}, and land?",
        options=tuple(Option(id=group.id, label=group.name, note=group.tag) for group in groups),
        budget=most,
        samples=tuple(dict.fromkeys([tuple(own[:most]), tuple(g.id for g in groups[:1]), ()])),
        outcomes=("None lands", *(f"Land {counted(n + 1, 'group')}" for n in range(most))),
    )
    ask = table.choose_several if ship.place else table.measure_several
    if not (landed := ask(landing)):
        table.say("hangar", f"{ship} recovers nothing. No group lands.", "ft.fighter")
    for group in map(battle.group, landed):
        hangar = group.hangar if group.hangar in hangars else hangars[-1]
        hangars.remove(hangar)
        people.land(table, ship.id, group.aboard, group.carrier)
        ready_in = battle.round + TURNS_TO_REARM
        home = group.but(carrier=ship.id, hangar=hangar, seat=ship.seat, place=None, flying=False)
        home = home.but(armed_as=None, escorting=None)
        put(table, home.but(ready_in=ready_in, aboard=(), endurance=group.type.endurance))
        detail = f"It may launch again in turn {ready_in}."
        detail += f" It brings {people.described(group.aboard)}." if group.aboard else ""
        table.say(
            "land",
            f"{group} lands on {ship}.",
            "ft.fighter",
            actor=group,
            target=ship,
            detail=detail,
        )
