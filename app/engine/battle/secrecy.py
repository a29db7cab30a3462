"""Hidden units, and what the log tells of a closed sheet."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from app.engine.actions.facts import Fact
from app.engine.actions.table import Table
from app.engine.battle import reinforcements
from app.engine.battle.base import BaseBattle, E
from app.engine.battle.setup import SetFields
from app.engine.core.commands import Command
from app.engine.core.input_types import Id
from app.engine.core.position import SETUP
from app.engine.core.words import Mention, mentioned_sides, mentions

COMMON_KNOWLEDGE = ("zone", "decided")
"""Kinds of fact that tell of no unit, whichever one the command was about."""


class Hide(SetFields):
    """Hides a unit from other sides, or with `hidden` false reveals it."""

    type: Literal["hide"] = "hide"
    unit: Id
    hidden: bool = True


def hide(table: Table[E], command: Hide) -> None:
    unit = table.state.unit(command.unit)
    if not command.hidden:
        reveal(table, unit.id)
    elif not unit.hidden:
        table.require(unit.id not in table.busy, f"{unit} is in the middle of an attack.")
        table.state = table.state.with_unit(unit.but(hidden=True))
        text = f"{unit} is hidden from the other sides."
        table.say("correction", text, table.state.terms.hidden_rule)


def reveal(table: Table[E], unit_id: str) -> None:
    """One that is due comes at once. In set-up it is simply there from the start."""
    unit = table.state.unit(unit_id)
    if unit.due and table.state.step == SETUP:
        table.state = table.state.with_unit(unit.but(due=None))
    elif unit.due:
        reinforcements.arrive(table, unit_id)
    if table.state.units[unit_id].hidden:
        table.state = state = table.state.with_revealed(unit_id)
        table.say("reveal", f"{state.units[unit_id]} is revealed.", state.terms.hidden_rule)


@dataclass(frozen=True)
class ClosedSheetLog:
    """What other sides read with closed sheets, by kind of fact. Of any other kind, nothing."""

    seen_by_all: Collection[str]
    """The sentence says only what anyone at the table would see."""
    summaries: Mapping[str, str]
    """A sentence in its place, filled in with the pieces that it names."""
    mixed: Collection[str]
    """Its working shows numbers from two sides' sheets, so only the referee reads that."""
    shared: Collection[str]
    """All the sides that it names were there, and read it whole."""

    def classify(self, before: BaseBattle, after: BaseBattle, command: Command, fact: Fact) -> Fact:
        if fact.phase == SETUP and fact.kind not in ("note", "roll"):
            return fact.but(audience=())
        if fact.kind in COMMON_KNOWLEDGE:
            return fact
        subject = getattr(command, "unit", None)
        named = [after.piece(key) or before.piece(key) for key in (*fact.units, subject or "")]
        units = [unit for unit in named if unit]
        if hidden := {unit.side for unit in units if unit.hidden}:
            return fact.but(audience=tuple(hidden) if len(hidden) == 1 else ())
        if after.sheets == "open" or not (units or fact.units) or fact.audience is not None:
            return fact
        spoken_of = [unit for unit in named[:-1] if unit] or units
        return self.closed(fact, [mentions(str(unit))[0] for unit in spoken_of])

    def closed(self, fact: Fact, units: Sequence[Mention]) -> Fact:
        """A fact about these pieces, with the audience that closed sheets give it."""
        summary = self.summaries.get(fact.kind, "")
        summary = summary if summary.count("{") <= len(units) else ""
        public = fact.text if fact.kind in self.seen_by_all else summary.format(*units)
        sides = tuple({unit.side: None for unit in units})
        if fact.kind in self.shared:
            sides = tuple(dict.fromkeys([*sides, *mentioned_sides(fact.text)]))
        mixed = fact.kind in self.mixed or (len(sides) > 1 and fact.kind not in self.shared)
        return fact.but(audience=() if mixed else sides, public=public)
