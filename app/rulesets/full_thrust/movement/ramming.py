"""One ship flying into another (ft.ram)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.actions.dice import Modifier, Roll
from app.engine.actions.questions import YES_OR_NO, Choice, Option
from app.engine.core.commands import GameStep
from app.rulesets.full_thrust.combat import damage, measuring
from app.rulesets.full_thrust.state.armour import MOST_BOXES, Harm
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, use
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6

RULE = "ft.ram"
REACH = 2


class Ram(GameStep):
    type: Literal["ram"] = "ram"
    unit: str


def rams_due(battle: Battle) -> Iterator[Ram]:
    return (Ram(unit=ship.id) for ship in battle.units.values() if ship.used.ram)


def nerve_roll(battle: Battle, ship: Ship) -> Roll:
    roll = d6(RULE, ship.id, ship.seat, "nerve", f"The nerve of {ship.name}’s crew")
    return roll.but(target=Modifier(amount=battle.settings.ram_nerve, reason="they go on with"))


def agility(battle: Battle, ship: Ship) -> int:
    return ship.thrust if battle.in_command(ship) else 0


def ram(table: BattleTable, command: Ram) -> None:
    battle, ship = table.state, table.state.unit(command.unit)
    target = battle.units.get(ship.used.ram or "")
    use(table, ship.id, ram=None)
    if not battle.on_table(ship):
        return
    if not (target and battle.on_table(target)) or target.hidden:
        table.say("ram", f"{ship} finds nothing to ram.", RULE, actor=ship)
        return
    table.title = f"{ship} rams {target}"
    if failure := _failure(table, ship, target):
        table.say("ram", f"{ship} fails to ram {target}: {failure}.", RULE, actor=ship)
        return
    table.say("ram", f"{ship} rams {target}.", RULE, actor=ship, target=target)
    blows = []
    for one, other in ((ship, target), (target, ship)):
        hull = _from_paper(table, one, "hull left", 1) if one.paper else one.hull_left
        title = f"Ramming damage by {one.name}, times its hull left"
        amount = hull * table.roll(d6(RULE, one.id, one.seat, "damage", title))
        text = f"{one} does {amount} damage to {other} in the collision."
        table.say("strike", text, RULE, actor=one, target=other, damage=amount)
        blows.append((other.id, Harm(on_armour=amount)))
    for victim, harm in blows:
        damage.suffer(table, victim, harm)


def _failure(table: BattleTable, ship: Ship, target: Ship) -> str:
    if not _near_enough(table, ship, target):
        return f"it is more than {REACH} MU away"
    if not table.roll(nerve_roll(table.state, ship)):
        return "its crew will not go through with it"
    rolls = []
    for each in (ship, target):
        thrust = _from_paper(table, each, "thrust", 0) if each.paper else agility(table.state, each)
        roll = d6(RULE, each.id, each.seat, "helm", f"The helm of {each.name}")
        rolls.append(roll.but(modifiers=(Modifier(amount=thrust, reason="thrust"),)))
    ours, theirs = table.roll_together(rolls)
    return "" if ours > theirs else "it misses"


def _near_enough(table: BattleTable, ship: Ship, target: Ship) -> bool:
    if (gap := measuring.gap(ship, target)) is not None:
        return gap <= REACH
    asking = Choice(
        rule=RULE,
        unit=ship.id,
        purpose="range",
        seat=ship.seat,
        text=f"Has {ship} ended its move within {REACH} MU of {target}?",
        options=YES_OR_NO,
    )
    return table.measure(asking) == "yes"


def _from_paper(table: BattleTable, ship: Ship, what: str, least: int) -> int:
    asking = Choice(
        rule=RULE,
        unit=ship.id,
        purpose=what.split()[0],
        seat=ship.seat,
        text=f"What does the sheet of {ship} give as its {what}?",
        options=tuple(Option(id=str(n), label=str(n)) for n in range(least, 9)),
        most=MOST_BOXES,
    )
    return int(table.measure(asking))
