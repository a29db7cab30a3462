"""What the panels of a unit that moves or attacks have in common."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.actions.dice import Roll
from app.engine.battle import base_views
from app.engine.battle.turns import Done
from app.engine.panels.base import Choices, Drawing, Panel, Situation
from app.engine.panels.parts import on_turn
from app.rulesets.sword_of_terra.odds.damage_odds import DamageOdds
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Facing, Salvo, Unit
from app.rulesets.sword_of_terra.view import SheetView, UnitView

Seen = base_views.PieceView | base_views.SalvoView


class Group(NamedTuple):
    """One tap finishes for a whole side, or for a squadron."""

    name: str
    command: Done
    unfired: int | None = None


@dataclass(frozen=True)
class Acting:
    """The rules are asked about `unit`. All that is drawn of a piece comes from `seen`."""

    situation: Situation[Battle]
    unit: Unit
    choices: Choices
    seen: dict[str, Seen]

    @property
    def battle(self) -> Battle:
        return self.situation.battle

    @property
    def blind(self) -> bool:
        """A target's sheet is closed, so no number that comes from it may be shown."""
        return self.battle.sheets == "closed" and not self.situation.viewer.is_referee

    def sheet(self, unit: Unit) -> SheetView:
        """Of one of the viewer's own."""
        sheet = self.seen[unit.id]
        assert isinstance(sheet, SheetView)
        return sheet

    def groups(self) -> tuple[Group, ...]:
        unit, viewer = self.unit, self.situation.viewer
        up = on_turn(self.situation.view) if unit.side == self.battle.turn else []
        own = [u for u in up if isinstance(u, UnitView) and viewer.seat in (None, u.seat)]
        whole = Done(side=unit.side, seat=viewer.seat)
        name = self.battle.sides[unit.side].name if viewer.is_referee else "My ships"
        unfired = sum(not each.has_attacked for each in own)
        groups = [Group(name, whole, unfired if self.battle.step == "attack" else None)]
        if unit.squadron and 1 < sum(each.squadron == unit.squadron for each in own) < len(own):
            groups.append(Group(unit.squadron, whole.but(squadron=unit.squadron)))
        return tuple(groups) if len(own) > 1 else ()


class Heading(NamedTuple):
    unit: SheetView
    target: Seen
    tabs: tuple[str, ...]
    tab: str
    anyway: str | None

    @property
    def key(self) -> str:
        return f"{self.tab}-{self.unit.id}{self.target.id}"

    @property
    def shown(self) -> Choices:
        return {"unit": self.unit.id, "target": self.target.id, "tab": self.tab}


@dataclass(frozen=True, kw_only=True)
class Attack(Panel):
    heading: Heading


@dataclass(frozen=True)
class DamageTable(Drawing):
    """What attacks would do to a unit, by the side struck."""

    template = "sword_of_terra/damage_table.html"

    by_facing: dict[Facing, DamageOdds]
    wing: bool
    paper: bool


def damage_table(
    target: Unit | Salvo, found: dict[Facing, DamageOdds] | None
) -> DamageTable | None:
    return (
        DamageTable(found, target.is_wing, target.paper)
        if found and isinstance(target, Unit)
        else None
    )


def needs(roll: Roll) -> str:
    face = roll.needs or 0
    return "never" if face > roll.sides else "always" if face <= 1 else f"on {face}+"
