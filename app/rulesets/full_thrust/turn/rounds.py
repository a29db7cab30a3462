"""How a turn goes on by itself (ft.turn): what each step waits for, and what the game then does."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from app.engine.battle import initiative, plotting, victory
from app.engine.battle.base import Activity
from app.engine.battle.initiative import RollInitiative, SetOrder
from app.engine.core.commands import Command
from app.engine.core.model import memo
from app.engine.core.position import SETUP
from app.rulesets.full_thrust.boarding import capture, crossing, teleporters
from app.rulesets.full_thrust.combat import damage, fire, point_defence, repairs, strikes
from app.rulesets.full_thrust.craft import fighters, hangars
from app.rulesets.full_thrust.movement import moving
from app.rulesets.full_thrust.ordnance import salvos
from app.rulesets.full_thrust.state.battle import PHASE_OF_STEP, Battle, BattleTable, change, put
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Harm, Ship, Used
from app.rulesets.full_thrust.systems.beam_dice import d6
from app.rulesets.full_thrust.turn.activation import whose_turn

_UNUSED = Used()
FOLLOWING = dict(pairwise(PHASE_OF_STEP))


class NextStep(Command):
    type: Literal["next_step"] = "next_step"


class NewTurn(Command):
    type: Literal["new_turn"] = "new_turn"


def _can_shoot(battle: Battle, ship: Ship) -> bool:
    armed = fire.can_fire(battle, ship) and any(fire.targets(battle, ship))
    return armed or any(teleporters.links(battle, ship))


def _must_decide_on_boarders(battle: Battle, ship: Ship) -> bool:
    return any(crossing.routes(battle, ship, only_pressing=True))


WAITS_FOR_SHIP: dict[str, Callable[[Battle, Ship], object]] = {
    "orders": lambda battle, ship: battle.in_command(ship) and not ship.paper,
    "salvos": lambda battle, ship: any(salvos.loaded_launchers(battle, ship)),
    "move": lambda battle, ship: battle.on_table(ship) and not ship.paper and ship.move,
    "allocate": _must_decide_on_boarders,
    "defence": point_defence.in_reach,
    "fire": _can_shoot,
    "fights": Battle.fighting_aboard,
    "repairs": repairs.can_repair,
}
WAITS_FOR_GROUP: dict[str, Callable[[Battle, Group], object]] = {
    "fighters": Battle.in_flight,
    "allocate": fighters.could_engage,
}
ON_ENTERING: dict[str, Callable[[BattleTable], None]] = {
    "move": moving.move_all,
    "defence": point_defence.assign_sensibly,
    "dogfights": fighters.begin_dogfights,
    "end": victory.check_victory,
}


def _chores(battle: Battle) -> Iterator[Command]:
    """What the game itself has yet to do in this step."""
    ships = battle.units.values()
    match battle.step:
        case "launches":
            yield from (
                hangars.LaunchGroups(unit=s.id) for s in ships if s.order and s.order.launch
            )
        case "landing":
            yield from (hangars.Recover(unit=ship.id) for ship in ships if ship.used.recovering)
        case "homing":
            yield from (salvos.Seek(salvo=s.id) for s in battle.salvos.values() if not s.target)
        case "dogfights":
            yield from (fighters.Dogfight(unit=group.id) for group in fighters.starters(battle))
        case "point_defence":
            attacked = (s for s in ships if not s.used.defended and battle.attackers(s.id))
            yield from (point_defence.Defend(unit=ship.id) for ship in attacked)
        case "arrivals":
            yield from (strikes.Arrive(unit=s.id) for s in ships if battle.attackers(s.id))
        case "reckoning":
            yield from (damage.Reckon(unit=ship.id) for ship in ships if ship.pending != Harm())
        case "captures":
            yield from (capture.Capture(unit=s.id) for s in ships if capture.taker(battle, s))
        case "upkeep":
            yield from (repairs.Upkeep(unit=s.id) for s in ships if repairs.needs_upkeep(battle, s))
        case "end":
            yield NewTurn()


def _waits_for_people(battle: Battle) -> bool:
    waiting = any(each.activity == "waiting" for each in battle.actors)
    return waiting or battle.step in (SETUP, "initiative")


def next_step(battle: Battle) -> Command | None:
    return None if _waits_for_people(battle) else next(_chores(battle), NextStep())


def go_on(table: BattleTable, command: NextStep) -> None:
    """Straight through every step that has nothing in it."""
    while isinstance(next_step(table.state), NextStep):
        step = FOLLOWING[table.state.step]
        table.state = table.state.at_step(step)
        if step in ON_ENTERING:
            ON_ENTERING[step](table)
        _mark_waiting(table)


def new_turn(table: BattleTable, command: NewTurn) -> None:
    battle = table.state
    table.state = battle.at_step("orders").but(round=battle.round + 1, order=())
    table.say("round", f"Turn {table.state.round} begins.", "ft.turn")
    units = {key: _refreshed(ship) for key, ship in table.state.units.items()}
    table.state = table.state.but(units=units)
    for group in table.state.groups.values():
        put(table, group.but(target=None, in_combat=False, has_rolled=False, tied=0, strength=0))


def _refreshed(ship: Ship) -> Ship:
    if ship.used == _UNUSED and not any(system.fresh for system in ship.systems.values()):
        return ship
    systems = {key: each.but(fresh=0) if each.fresh else each for key, each in ship.systems.items()}
    return ship.but(used=_UNUSED, systems=systems)


def contenders(battle: Battle) -> list[str]:
    present = {each.side for each in battle.in_sight()}
    present |= {group.side for group in battle.groups.values() if battle.in_flight(group)}
    return [side for side in battle.sides if side in present]


def _what_it_means(sides: Sequence[str]) -> str:
    return f"Fire goes {', then '.join(reversed(sides))}; fighters and salvos the other way."


def roll_initiative(table: BattleTable, command: RollInitiative) -> None:
    battle = table.state
    rolls = {
        side: d6("ft.turn", side, battle.first_seat(side), "initiative", battle.sides[side].name)
        for side in contenders(battle)
    }
    _rank(table, initiative.roll_off(table, rolls, "ft.turn", _what_it_means))


def set_order(table: BattleTable, command: SetOrder) -> None:
    sides = contenders(table.state)
    _rank(table, initiative.by_word(table, command, sides, "ft.turn", _what_it_means))


def _rank(table: BattleTable, order: Sequence[str]) -> None:
    battle = table.state.but(order=tuple(order))
    table.state = battle.at_step("launches") if battle.step == "initiative" else battle


def settle(table: BattleTable) -> None:
    """Work out what follows from the position, and store it, so that a view needs no rules."""
    plotting.follow_the_setting(table)
    victory.keep_score(table)
    vector = {side: table.state.moves_by_vector(side) for side in table.state.sides}
    for ship in table.state.units.values():
        if ship.vector != vector[ship.side]:
            change(table, ship.id, vector=vector[ship.side], drift=None)
        if ship.place and ship.place.heading != ship.facing:
            change(table, ship.id, place=ship.place.but(heading=ship.facing))
    if table.state.step == SETUP or table.state.result:
        return
    _mark_waiting(table)
    battle = table.state
    if battle.phase not in ("orders", "initiative"):
        # A side that missed the initiative, and has since been reinforced, ranks lowest.
        acting = dict.fromkeys(each.side for each in battle.actors if each.activity == "waiting")
        battle = battle.but(order=(*(s for s in acting if s not in battle.order), *battle.order))
    table.state = battle.but(turn=whose_turn(battle))


def _mark_waiting(table: BattleTable) -> None:
    """Whether one is waited for depends on no other's activity, so once for a position will do."""
    battle = table.state
    if battle.step not in WAITS_FOR_SHIP | WAITS_FOR_GROUP or "marked" in memo(battle):
        return
    now = ((each, _activity(battle, each)) for each in battle.actors)
    for each in [each.but(activity=to) for each, to in now if to != each.activity]:
        put(table, each)
    memo(table.state)["marked"] = True


def _activity(battle: Battle, actor: Ship | Group) -> Activity:
    step = battle.step
    if actor.activity == "done" or actor.hidden:
        return "done" if actor.activity == "done" else "idle"
    if isinstance(actor, Group):
        return (
            "waiting"
            if step in WAITS_FOR_GROUP and WAITS_FOR_GROUP[step](battle, actor)
            else "idle"
        )
    if step in WAITS_FOR_SHIP and WAITS_FOR_SHIP[step](battle, actor):
        return "waiting"
    return "done" if actor.used.begun == step else "idle"
