"""Point defence (ft.pds): who fires at what, and what is left of each attacker."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.dice import Roll
from app.engine.actions.questions import Choice, Option
from app.engine.battle.turns import UnitCommand
from app.engine.core.commands import GameStep
from app.engine.core.input_types import Count, Id, quoted
from app.engine.core.model import Frozen
from app.engine.core.refusals import Gone
from app.engine.core.words import counted
from app.engine.space.geometry import within
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put, use
from app.rulesets.full_thrust.state.craft import Attacker, Group, Salvo
from app.rulesets.full_thrust.state.ships import Guard, Ship
from app.rulesets.full_thrust.systems.beam_dice import d6
from app.rulesets.full_thrust.systems.defence import Pool
from app.rulesets.full_thrust.systems.registry import DEFENCES
from app.rulesets.full_thrust.turn.activation import require_turn

ADFC_RANGE = 6
KILLS_PER_PDS = 0.8
POOL_NOUNS: dict[Pool, str] = {"pds": "point-defence system", "beams": "class 1 beam"}


class Assignment(Frozen):
    pds: Count = 0
    beams: Count = 0


class Assign(UnitCommand):
    """All of a ship's point defence, by attacker. It replaces what the app assigned."""

    type: Literal["assign"] = "assign"
    guard: Annotated[dict[Id, Assignment], Field(max_length=200)] = {}


class Defend(GameStep):
    type: Literal["defend"] = "defend"
    unit: str


def defenders(ship: Ship, pool: Pool) -> list[str]:
    """The systems that are ready to fire as this sort of point defence."""
    return [
        key
        for key, system in ship.systems.items()
        if (defence := system.record.defence)
        and defence.pool == pool
        and defence.only_class in (None, system.rating)
        and system.working
        and key not in ship.used.systems
    ]


def _closing_on(battle: Battle, ship: Ship) -> list[Attacker]:
    """Its attackers, but for groups that a dogfight has wholly tied up (ft.fighter-attack)."""
    return [a for a in battle.attackers(ship.id) if not isinstance(a, Group) or a.free_craft]


def in_reach(battle: Battle, ship: Ship) -> list[Attacker]:
    """What the ship could fire at: all that is bound for it and, with ADFC, its friends' foes."""
    if battle.adrift(ship) or ship.hidden or not battle.on_table(ship):
        return []
    coming = _closing_on(battle, ship)
    found = [*coming] if coming and any(defenders(ship, pool) for pool in DEFENCES) else []
    if not (ship.working("adfc") and defenders(ship, "pds")):
        return found
    for friend in (each for each in battle.under_attack() if each.id != ship.id):
        covered = friend.side == ship.side and within(ship.place, friend.place, ADFC_RANGE)
        if covered and battle.on_table(friend) and not friend.hidden:
            found += [each for each in _closing_on(battle, friend) if each.side != ship.side]
    return found


def guard_objections(battle: Battle, ship: Ship, guard: Mapping[str, Guard]) -> Iterator[str]:
    targets = {each.id: each.target for each in in_reach(battle, ship)}
    if unknown := [key for key in guard if key not in targets]:
        raise Gone(f"{ship} has no attacker {quoted(unknown[0])} that it could fire at.")
    for pool, noun in POOL_NOUNS.items():
        wanted = sum(each.by_pool[pool] for each in guard.values())
        if wanted > (ready := len(defenders(ship, pool))):
            yield f"{ship} has {counted(ready, noun)}, not {wanted}."
    if any(each.beams and targets[key] != ship.id for key, each in guard.items()):
        yield "Class 1 beams defend only their own ship."
    if len({targets[key] for key in guard} - {ship.id}) > (adfc := len(ship.working("adfc"))):
        yield f"{ship} has {adfc} ADFC, and each covers one friend."


def assign(table: BattleTable, command: Assign) -> None:
    ship = table.state.unit(command.unit)
    require_turn(table, ship, "defence", "assign point defence once the attackers are known")
    guard = {
        key: Guard(**dict(each)) for key, each in command.guard.items() if each.pds or each.beams
    }
    table.heed(guard_objections(table.state, ship, guard))
    use(table, ship.id, guard=guard)
    table.say("done", f"{ship} reassigns its point defence.", "ft.pds")


def _threat(attacker: Attacker, assigned: float) -> float:
    """Roughly the harm that one more kill would prevent."""
    if isinstance(attacker, Salvo):
        size, harm = 3.5, 3.5
    elif isinstance(attacker, Group):
        size, harm = attacker.free_craft, attacker.threat
    else:
        size, harm = len(attacker.aboard), 3
    return harm * max(size - KILLS_PER_PDS * assigned, 1 / (1 + assigned) / 100) / max(1, size)


def assign_sensibly(table: BattleTable) -> None:
    """Each ship looks to itself. One that is not attacked then covers a friend who is near.

    By tape, that is guessed to be one of its own squadron.
    """
    battle, assigned = table.state, Counter[str]()
    foes = {
        ship.id: [each for each in in_reach(battle, ship) if each.side != ship.side]
        for ship in battle.units.values()
    }
    own = {key: [each for each in found if each.target == key] for key, found in foes.items()}
    for ship in sorted(battle.units.values(), key=lambda each: not own[each.id]):
        near = [
            a
            for a in foes[ship.id]
            if ship.place or battle.units[a.target or ""].squadron == ship.squadron
        ]
        if ship.used.guard or not (choices := own[ship.id] or near):
            continue
        worst = max(choices, key=lambda each: _threat(each, assigned[each.id]))
        choices = [each for each in choices if each.target == worst.target]
        # A class 1 beam gives up its fire only if the ship has nothing better, or could not fire.
        pds = defenders(ship, "pds")
        idle = not (pds and ship.working("firecon") and battle.in_command(ship))
        beams = defenders(ship, "beams") if idle and own[ship.id] else []
        guard: dict[str, Guard] = {}
        for weapon in ["pds"] * len(pds) + ["beams"] * len(beams):
            key = max(choices, key=lambda each: _threat(each, assigned[each.id])).id
            before = guard.get(key, Guard())
            guard[key] = Guard(
                pds=before.pds + (weapon == "pds"), beams=before.beams + (weapon == "beams")
            )
            assigned[key] += 1
        use(table, ship.id, guard=guard)


def defence_rolls(ship: Ship, attacker: Attacker, guard: Guard) -> Iterator[Roll]:
    heavy = isinstance(attacker, Group) and attacker.type.heavy
    at = f"of {ship.name} at {attacker.name} {attacker.tag}".strip()
    for pool, count in guard.by_pool.items():
        if count:
            defence, purpose = DEFENCES[pool], f"{pool}-{attacker.id}"
            roll = d6("ft.pds", ship.id, ship.seat, purpose, f"{defence.title} {at}", count)
            roll = defence.die.scoring(roll, screens=int(heavy))
            yield roll.but(success="kill", note="heavy craft" if roll.note else "")


def lock_on_roll(salvo: Salvo) -> Roll:
    roll = d6("ft.salvo", salvo.id, salvo.seat, "lock", f"Lock-on for {salvo.name} {salvo.tag}")
    if not salvo.short:
        return roll
    scores = tuple(max(0, face - salvo.short) for face in range(1, 7))
    return roll.but(scores=scores, success="missile", note=f"{salvo.short} short")


def _within_cover(table: BattleTable, escort: Ship, ship: Ship) -> bool:
    if escort.place and ship.place:
        return within(escort.place, ship.place, ADFC_RANGE)
    options = (Option(id="yes", label=f"Within {ADFC_RANGE} MU"), Option(id="no", label="Too far"))
    text = f"{escort} covers {ship} with its ADFC. How far apart are they?"
    asking = Choice(
        rule="ft.pds", unit=escort.id, purpose="cover", seat=escort.seat, text=text, options=options
    )
    return escort.id == ship.id or table.measure(asking) == "yes"


def defend(table: BattleTable, command: Defend) -> None:
    ship = use(table, command.unit, defended=True)
    battle, table.title = table.state, f"Point defence of {ship}"
    if not battle.on_table(ship):
        return
    attackers = _closing_on(battle, ship)
    guarding = (s for s in battle.in_sight() if any(a.id in s.used.guard for a in attackers))
    guards = [each for each in guarding if _within_cover(table, each, ship)]
    for attacker in attackers:
        settled = isinstance(attacker, Salvo) and attacker.struck
        seeking = attacker if isinstance(attacker, Salvo) and not settled else None
        locked = table.roll(lock_on_roll(seeking)) if seeking else 0
        rolls: list[Roll] = []
        for each in guards:
            guard = each.used.guard.get(attacker.id, Guard())
            rolls += defence_rolls(each, attacker, guard)
            use(table, each.id, *defenders(table.state.unit(each.id), "beams")[: guard.beams])
        if (rolls or locked) and not settled:
            _take_losses(table, ship, attacker, locked, sum(table.roll_together(rolls)))


def _take_losses(
    table: BattleTable, ship: Ship, attacker: Attacker, locked: int, kills: int
) -> None:
    if isinstance(attacker, Salvo):
        left, rule = max(0, locked - kills), attacker.record.rule
        attacker, outcome = attacker.but(missiles=left), f"{locked} locked on, {left} left"
    elif isinstance(attacker, Group):
        left, rule = (
            attacker.craft - min(kills, attacker.free_craft),
            "board.shuttle" if attacker.is_shuttle else "ft.pds",
        )
        attacker, outcome = attacker.but(craft=left), f"{left} craft left"
    else:
        left, rule = max(0, len(attacker.aboard) - kills), "board.individual"
        outcome = f"{counted(left, 'BF')} left"
    put(table, attacker)
    text = f"Point defence of {ship} against {attacker}: {counted(kills, 'kill')}; {outcome}."
    table.say("defence", text, rule, actor=ship, target=attacker, kills=kills)
    people.thin_out(table, attacker, left, " on the way", rule)
