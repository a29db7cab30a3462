"""Point defence (ft.pds): who fires at what, and what is left of each attacker."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.dice import Roll
from app.engine.battle.turns import UnitCommand
from app.engine.core.commands import Command, GameStep
from app.engine.core.input_types import Count, Id
from app.engine.core.model import Frozen, without
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import threats
from app.rulesets.full_thrust.combat.batteries import NO_GUARD, defence_of
from app.rulesets.full_thrust.combat.defensive_fire import Guns
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put, use
from app.rulesets.full_thrust.state.craft import Attacker, Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.used import Guard
from app.rulesets.full_thrust.systems.beam_dice import d6
from app.rulesets.full_thrust.systems.defence import SIX
from app.rulesets.full_thrust.turn.activation import firing_objections, require_turn


class Assignment(Frozen):
    pds: Count = 0
    beams: Count = 0
    systems: Annotated[tuple[Id, ...], Field(max_length=500)] = ()
    """Any others, by id: once for each shot."""


class Assign(UnitCommand):
    """All of a ship's point defence, by attacker. It replaces what the app assigned."""

    type: Literal["assign"] = "assign"
    guard: Annotated[dict[Id, Assignment], Field(max_length=200)] = {}


class Defend(GameStep):
    type: Literal["defend"] = "defend"
    unit: str


class ShootAt(GameStep):
    """Fire at what is bound for no one ship: a burst, or a group that is passing by."""

    type: Literal["shoot_at"] = "shoot_at"
    target: str


def assignment(ship: Ship, guards: Mapping[str, Guard]) -> Assign:
    return Assign(unit=ship.id, guard={k: Assignment(**dict(each)) for k, each in guards.items()})


def _as_guard(ship: Ship, given: Assignment) -> Guard:
    """A system of a pool may be named too, and is then counted."""
    pools, named = Counter[str](), []
    for key in given.systems:
        system = find(ship.systems, key, "system")
        if not (defence := defence_of(system)):
            raise Malformed(f"{system.name} is no use as point defence.")
        if not system.working or ship.used.systems.count(key) >= defence.shots:
            raise Gone(f"{system.name} is knocked out, spent, or has fired this turn.")
        pools.update([defence.pool] if defence.pool else [])
        named += [] if defence.pool else [key]
    return Guard(
        pds=given.pds + pools["pds"], beams=given.beams + pools["beams"], systems=tuple(named)
    )


def assign(table: BattleTable, command: Assign) -> None:
    battle, ship = table.state, table.state.unit(command.unit)
    require_turn(table, ship, "defence", "assign point defence once the attackers are known")
    given = {key: _as_guard(ship, each) for key, each in command.guard.items()}
    guards = {key: each for key, each in given.items() if each != NO_GUARD}
    if guards and (why := next(firing_objections(battle, ship), "")):
        raise Gone(why)
    table.heed(threats.guard_objections(battle, ship, guards, threats.threats_to(battle, ship)))
    use(table, ship.id, guard=guards)
    table.say("done", f"{ship} reassigns its point defence.", "ft.pds")


def lock_on_roll(salvo: Salvo) -> Roll:
    roll = d6("ft.salvo", salvo.id, salvo.seat, "lock", f"Lock-on for {salvo.name} {salvo.tag}")
    if not salvo.short:
        return roll
    scores = tuple(max(0, face - salvo.short) for face in range(1, 7))
    return roll.but(scores=scores, success="missile", note=f"{salvo.short} short")


def owed_fire(battle: Battle) -> Iterator[Command]:
    bursts = (each for each in battle.salvos.values() if each.caught and not each.target)
    yield from (ShootAt(target=each.id) for each in bursts if each.missiles is None)
    yield from (Defend(unit=s.id) for s in battle.under_attack() if not s.used.defended)
    for group in threats.passing(battle):
        if any(group.id in ship.used.guard for ship in battle.in_sight()):
            yield ShootAt(target=group.id)


def defend(table: BattleTable, command: Defend) -> None:
    ship = use(table, command.unit, defended=True)
    table.title = f"Point defence of {ship}"
    if not table.state.on_table(ship):
        return
    attackers = [each for each in threats.closing(table.state) if each.target == ship.id]
    guns = Guns(table, attackers)
    for attacker in attackers:
        salvo = attacker if isinstance(attacker, Salvo) else None
        if salvo and salvo.struck:
            guns.use_up_on(salvo)
            continue
        locked = table.roll(lock_on_roll(salvo)) if salvo and salvo.strength is None else None
        kills = guns.fire_at(attacker)
        if kills is not None or locked is not None:
            opening = f"Point defence of {ship} against {attacker}"
            _take_losses(table, attacker, locked or 0, kills or 0, opening, ship)
    guns.hurt_friends()


def craft_at_a_bolt(battle: Battle, bolt: Salvo) -> list[Roll]:
    """ft.bolt: in Continuum, its enemies' fighters in the burst have a die each."""
    if battle.settings.edition != "continuum" or bolt.record.quarry != "bolt":
        return []
    groups = (battle.groups[key] for key in bolt.caught or () if key in battle.groups)
    return [
        d6(
            bolt.record.rule, g.id, g.seat, f"at-{bolt.id}", f"{g.name} at {bolt.name} {bolt.tag}"
        ).but(count=g.free_craft, scores=SIX, success="hit")
        for g in groups
        if g.side != bolt.side and battle.in_flight(g) and g.free_craft and not g.is_shuttle
    ]


def shoot_at(table: BattleTable, command: ShootAt) -> None:
    marks: dict[str, Salvo | Group] = {**table.state.salvos, **table.state.groups}
    mark = find(marks, command.target, "target")
    table.title = f"Point defence against {mark}"
    guns = Guns(table, [mark])
    kills = guns.fire_at(
        mark, craft_at_a_bolt(table.state, mark) if isinstance(mark, Salvo) else ()
    )
    if kills is not None:
        alone = guns.ships[0] if len(guns.ships) == 1 else None
        whose = f" of {listed(guns.ships)}" if guns.ships else ""
        _take_losses(table, mark, 0, kills, f"Point defence{whose} against {mark}", alone)
    elif isinstance(mark, Salvo):
        put(table, mark.but(missiles=mark.strength))
    for ship in (each for each in table.state.units.values() if mark.id in each.used.guard):
        use(table, ship.id, guard=without(ship.used.guard, mark.id))
    guns.hurt_friends()


def _take_losses(
    table: BattleTable, attacker: Attacker, locked: int, kills: int, opening: str, ship: Ship | None
) -> None:
    scored = counted(kills, "kill")
    if isinstance(attacker, Salvo):
        record, size = attacker.record, attacker.strength
        left, rule = max(0, (locked if size is None else size) - kills), record.rule
        outcome = f"{locked} locked on, {left} left" if size is None else f"{left} of {size} left"
        if record.burst:
            scored = counted(kills, "hit")
            outcome = f"strength {left} of {size} left" if left else "it is gone"
        attacker = attacker.but(missiles=left)
    elif isinstance(attacker, Group):
        left = attacker.craft - min(kills, attacker.free_craft)
        rule = "board.shuttle" if attacker.is_shuttle else "ft.pds"
        attacker, outcome = attacker.but(craft=left), f"{left} craft left"
    else:
        left, rule = max(0, len(attacker.aboard) - kills), "board.individual"
        outcome = f"{counted(left, 'BF')} left"
    put(table, attacker)
    text = f"{opening}: {scored}; {outcome}."
    table.say("defence", text, rule, actor=ship, target=attacker, kills=kills)
    people.thin_out(table, attacker, left, " on the way", rule)
