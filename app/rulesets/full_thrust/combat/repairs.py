"""Damage control (ft.repair), and what lost core systems do at the turn's end (ft.core)."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.dice import Modifier, Roll, Trial
from app.engine.battle.secrecy import reveal
from app.engine.core.commands import GameStep
from app.engine.core.input_types import NUMBER, Id
from app.engine.core.position import find
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import damage, regrowth, system_losses
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put, use
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6
from app.rulesets.full_thrust.systems.registry import CORE
from app.rulesets.full_thrust.turn.activation import Plan, require_turn

MOST_PARTIES = 3
EXPLODES_ON = 5

Parties = Annotated[int, Field(ge=0, le=MOST_PARTIES), NUMBER]


class Repair(Plan):
    """`parties` gives the number on each system. Without it, the app shares them out."""

    type: Literal["repair"] = "repair"
    parties: Annotated[dict[Id, Parties], Field(max_length=500)] | None = None


class Upkeep(GameStep):
    """The repairs that a ship left to the app, its regrowing armour, and its core systems."""

    type: Literal["upkeep"] = "upkeep"
    unit: str


def parties_of(ship: Ship) -> int:
    """board.crew: in one turn a factor fights or repairs, never both."""
    crew = len(ship.people(ship.side, "crew"))
    return crew if ship.used.parties is None else min(crew, ship.used.parties)


def broken(battle: Battle, ship: Ship) -> list[str]:
    """What can be repaired, the most urgent first."""
    keys = [key for key, each in battle.systems_of(ship).items() if each.hits and each.repairable]
    return sorted(keys, key=lambda key: ship.systems[key].record.repair_order)


def can_repair(battle: Battle, ship: Ship) -> bool:
    able = ship.hull_lost < ship.hull and not ship.used.repaired and battle.on_table(ship)
    return able and bool(broken(battle, ship) and parties_of(ship))


def usual_plan(battle: Battle, ship: Ship) -> dict[str, int]:
    """Three parties to a system mend as much, on average, as any spread, and the best first."""
    plan, left = {}, parties_of(ship)
    for key in broken(battle, ship):
        if parties := min(left, MOST_PARTIES):
            plan[key], left = parties, left - parties
    return plan


def plan_objections(ship: Ship, plan: Mapping[str, int]) -> Iterator[str]:
    for key in plan:
        system = find(ship.systems, key, "system")
        if not system.repairable:
            later = system.fresh and not system.record.beyond_repair
            why = "until next turn" if later else "at all" if system.hits else "as it works"
            yield f"{system.name} cannot be repaired {why}."
    if (wanted := sum(plan.values())) > parties_of(ship):
        have = counted(parties_of(ship), "party", "parties")
        yield f"{ship} has {have} for damage control this turn, not {wanted}."


def repair_roll(battle: Battle, ship: Ship, plan: Mapping[str, int]) -> Roll:
    trials = tuple(
        Trial(id=key, label=ship.systems[key].name, bonus=parties - 1)
        for key, parties in plan.items()
    )
    roll = d6("ft.repair", ship.id, ship.seat, "repair", f"Repairs on {ship.name}", len(plan))
    low = battle.settings.edition == "continuum"
    target = Modifier(amount=1 if low else 6, reason="one party needs")
    return roll.but(target=target, low=low, success="repair", trials=trials)


def _carry_out(table: BattleTable, ship: Ship, plan: Mapping[str, int]) -> None:
    use(table, ship.id, repaired=True)
    if not plan:
        kind = "repair" if table.state.sheets == "closed" else "done"  # Only one is told to all.
        table.say(kind, f"{ship} makes no repairs.", "ft.repair")
        return
    mended = table.throw(repair_roll(table.state, ship, plan)).passed
    for key in mended:
        hits = max(0, ship.systems[key].hits - 1)
        lasting = min(hits, ship.systems[key].lasting)
        put(
            table,
            table.state.unit(ship.id).with_system(key, hits=hits, lasting=lasting, turns_left=0),
        )
        system_losses.give_up_craft(table, ship.id, key)
    tried = listed(f"{parties} on {ship.systems[key].name}" for key, parties in plan.items())
    outcome = listed(ship.systems[key].name for key in mended) or "nothing"
    table.say(
        "repair",
        f"{ship} repairs {outcome}.",
        actor=ship,
        detail=f"Parties: {tried}.",
        systems=len(mended),
    )


def early_objections(battle: Battle, ship: Ship) -> Iterator[str]:
    if battle.on_sheets and battle.fighting_aboard(ship) and ship.used.parties is None:
        yield f"The fight aboard {ship} comes first, since its crew fight or repair."


def repair(table: BattleTable, command: Repair) -> None:
    reveal(table, command.unit)
    battle, ship = table.state, table.state.unit(command.unit)
    table.title = f"Repairs on {ship}"
    require_turn(table, ship, "repairs", "repair at the end of the turn, after any fights")
    table.require(can_repair(battle, ship), f"{ship} has nothing to repair, or nobody to do it.")
    table.heed(early_objections(battle, ship))
    given = usual_plan(battle, ship) if command.parties is None else command.parties
    plan = {key: parties for key, parties in given.items() if parties}
    table.heed(plan_objections(ship, plan))
    _carry_out(table, ship, plan)
    if battle.step == "repairs":
        change(table, ship.id, activity="done")


def _left_to_the_app(battle: Battle, ship: Ship) -> bool:
    """With just the sheets, repairs that nobody asked for may have been rolled on the table."""
    return not battle.on_sheets and can_repair(battle, ship)


def needs_upkeep(battle: Battle, ship: Ship) -> bool:
    if ship.used.core_checked or ship.hidden or not battle.on_table(ship):
        return False
    failing = battle.settings.core_systems and not all(map(ship.working, CORE))
    return failing or regrowth.is_healing(ship) or _left_to_the_app(battle, ship)


def upkeep(table: BattleTable, command: Upkeep) -> None:
    ship = use(table, command.unit, core_checked=True)
    table.title = f"Damage control on {ship}"
    if _left_to_the_app(table.state, ship):
        _carry_out(table, ship, usual_plan(table.state, ship))
    if regrowth.is_healing(ship):
        regrowth.regrow(table, table.state.unit(ship.id))
    for key, system in table.state.systems_of(table.state.unit(ship.id)).items():
        ship = table.state.unit(ship.id)
        if system.kind == "power_core" and system.hits:
            _test_power_core(table, ship)
        elif system.turns_left:
            _count_down(table, ship, key)


def _count_down(table: BattleTable, ship: Ship, key: str) -> None:
    system = ship.systems[key]
    ship = ship.with_system(key, turns_left=system.turns_left - 1)
    if system.turns_left > 1:
        put(table, ship)
    elif system.kind == "bridge":
        put(table, ship.with_system(key, hits=0))
        table.say("core", f"{ship} is back in command.", "ft.core", target=ship)
    elif system.kind == "life_support":
        put(table, ship)
        make_hulk(table, ship, "has run out of life support, and is")


def make_hulk(table: BattleTable, ship: Ship, how: str) -> None:
    change(table, ship.id, hulk=True)
    damage.lose_everyone(table, ship, {})
    detail = f"Lost: {people.described(ship.aboard)}."
    text = f"{ship} {how} a drifting hulk."
    table.say("hulk", text, "ft.core", target=ship, detail=detail, bfs_lost=len(ship.aboard))


def _test_power_core(table: BattleTable, ship: Ship) -> None:
    meanings = tuple("explodes" if face >= EXPLODES_ON else "holds" for face in range(1, 7))
    roll = d6("ft.core", ship.id, ship.seat, "explosion", f"Power core of {ship.name}")
    if table.roll(roll.but(meanings=meanings)) >= EXPLODES_ON:
        damage.destroy(table, ship, "explodes", "ft.core")
    else:
        table.say("core", f"The power core of {ship} holds.", "ft.core", target=ship)
