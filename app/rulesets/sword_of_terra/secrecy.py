"""Hidden ships (terra.hidden), and what the log tells with closed sheets (terra.closed)."""

from typing import Literal

from app.engine.commands import Command
from app.engine.facts import Fact
from app.engine.position import SETUP
from app.engine.typed import Id
from app.rulesets.sword_of_terra.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.catalogue import NO_TAG, free_tag
from app.rulesets.sword_of_terra.units import Salvo, Unit

SEEN_BY_ALL = {"fire", "strike", "launch", "salvo", "salvo-gone", "done", "leave", "objective"}
SEEN_BY_ALL |= {"wreck", "prize", "reveal"}
"""Kinds of fact whose sentence says only what anyone at the table would see."""
GLIMPSES = {
    "move": "{0} has moved.",
    "damage": "{0} is damaged.",
    "destroyed": "{0} is destroyed.",
    "effect": "{0} takes a damage effect.",
    "board": "{0} boards {1}.",
    "capture": "{0} is taken.",
}
"""What other sides read, with closed sheets. Of any other kind of fact they read nothing."""


class Hide(Command):
    """Hides a unit from other sides, or with `hidden` false reveals it."""

    type: Literal["hide"] = "hide"
    unit: Id
    hidden: bool = True

    after_the_end = True


def hide(table: BattleTable, command: Hide) -> None:
    unit = table.state.unit(command.unit)
    if not command.hidden:
        revealed(table, unit)
    elif not unit.hidden:
        table.require(unit.id not in table.busy, f"{unit} is in the middle of an attack.")
        change(table, unit.id, hidden=True)
        table.say("correction", f"{unit} is hidden from the other sides.", "terra.hidden")


def revealed(table: BattleTable, unit: Unit) -> Unit:
    if not unit.hidden:
        return unit
    taken = {other.tag for other in table.state.units.values() if not other.hidden}
    tag = free_tag(table.state, unit.side) if unit.tag in (NO_TAG, *taken) else unit.tag
    unit = change(table, unit.id, hidden=False, tag=tag)
    table.say("reveal", f"{unit} is revealed.", "terra.hidden")
    return unit


def in_the_open(table: BattleTable, unit_id: str, target_id: str) -> tuple[Unit, Unit | Salvo]:
    """An attack reveals its maker. Only the referee can aim one at a hidden ship, revealing it."""
    target = table.state.target(target_id)
    if isinstance(target, Unit):
        table.require(not target.hidden, f"{target} is hidden, and an attack would reveal it.")
        revealed(table, target)
    return revealed(table, table.state.unit(unit_id)), table.state.target(target_id)


def classify(before: Battle, after: Battle, command: Command, fact: Fact) -> Fact:
    if fact.phase == SETUP:
        return fact.but(audience=())
    subject = getattr(getattr(command, "condition", command), "unit", None)
    named = [after.units.get(key) or before.units.get(key) for key in (*fact.units, subject or "")]
    units = [unit for unit in named if unit]
    if hidden := {unit.side for unit in units if unit.hidden}:
        return fact.but(audience=tuple(hidden) if len(hidden) == 1 else ())
    if after.sheets == "open" or not (units or fact.units) or fact.audience is not None:
        return fact
    public = fact.text if fact.kind in SEEN_BY_ALL else GLIMPSES.get(fact.kind, "").format(*units)
    sides = tuple({unit.side: None for unit in named[:-1] if unit} or {u.side: None for u in units})
    # Boarders and defenders meet. Any other roll against a sheet shows both sides' numbers.
    mixed = fact.kind in ("fire", "strike") or (len(sides) > 1 and fact.kind != "board")
    return fact.but(audience=() if mixed else sides, public=public)
