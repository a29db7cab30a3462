"""A system in play: its damage, its shots, and where it bears."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import NonNegativeInt

from app.engine.core.words import counted
from app.rulesets.full_thrust.state.arcs import (
    mirrored,
    with_arcs,
)
from app.rulesets.full_thrust.state.designs import Part
from app.rulesets.full_thrust.systems.attack import Attack, ToHit
from app.rulesets.full_thrust.systems.records import ARCS, Arc, Edition

Condition = Literal["working", "halved", "out", "lost", "spent"]


class EditableNumber(NamedTuple):
    field: str
    label: str
    value: int


class System(Part):
    hits: NonNegativeInt = 0
    """Failures. A drive takes two, and anything else one."""
    lasting: NonNegativeInt = 0
    """How many of those are for good."""
    fresh: NonNegativeInt = 0
    """How many were given up to boarders this turn, and cannot be repaired yet."""
    spent: bool = False
    shots_used: NonNegativeInt = 0
    """Of a weapon that has several."""
    edition: Edition = "fleet-book"
    """The game's, if its attack differs between them."""
    turns_left: NonNegativeInt = 0
    """Turn ends until a lost bridge is back, or until lost life support runs out."""
    recharging: bool = False
    """It launched last turn, and so cannot in this one (ft.bolt)."""
    rolled: bool = False
    """Its ship's, if that makes a difference to where it bears (ft.roll)."""
    facing: Arc | None = None
    """Where a turret points, and each weapon that is in it (ft.turret)."""

    @property
    def bears(self) -> tuple[Arc, ...]:
        """The arcs that it now covers."""
        arcs = (self.facing,) if self.facing else self.arcs
        return tuple(arc for arc in ARCS if mirrored(arc) in arcs) if self.rolled else arcs

    @property
    def most_hits(self) -> int:
        return self.record.most_hits

    @property
    def working(self) -> bool:
        return not self.spent and (not self.hits or self.hits < self.most_hits)

    @property
    def thrust(self) -> int:
        return self.rating // (1 + self.hits) if self.working else 0

    @property
    def repairable(self) -> bool:
        broken = self.hits > self.lasting + self.fresh and not self.spent
        return broken and not self.record.beyond_repair

    @property
    def condition(self) -> Condition:
        if self.spent:
            return "spent"
        if self.working:
            return "halved" if self.hits else "working"
        return "lost" if self.lasting >= self.most_hits else "out"

    @property
    def name_at_risk(self) -> str:
        """Its name, with what tells it from others of that name, or what a failure would cost."""
        if self.kind == "drive":
            return f"Drive {self.thrust} → {self.but(hits=self.hits + 1).thrust}"
        return with_arcs(self.name, self.arcs)

    @property
    def attack(self) -> Attack | None:
        return self.attack_in(self.edition)

    @property
    def is_weapon(self) -> bool:
        """It is fired at ships."""
        return self.record.manual == "weapon" or self.attack is not None

    @property
    def reach(self) -> int:
        """In MU. It is 0 for all but the weapons that are fired at ships by a rule of ours."""
        attack = self.attack
        return attack.reach(self.rating) if attack else 0

    @property
    def what_it_does(self) -> str:
        """Enough to choose a setting by."""
        if not (attack := self.attack):
            return ""
        if isinstance(attack.die, ToHit):
            nearer = attack.die.needs[0] < attack.die.needs[-1]
            return f"surest when {'near' if nearer else 'far'}, to {self.reach} MU"
        return f"{counted(attack.dice_at(self.rating, 0), 'die', 'dice')} to {self.reach} MU"

    @property
    def shots_left(self) -> int:
        return 0 if self.spent else self.shots - self.shots_used

    def after_a_shot(self) -> "System":
        """One whose last shot is taken back by hand has that one left."""
        if self.shots_left > 1:
            return self.but(shots_used=self.shots_used + 1)
        return self.but(spent=True) if self.shots else self

    @property
    def editable(self) -> list[EditableNumber]:
        """The numbers that the referee is offered."""
        found = []
        if (number := self.record.number) and self.figure is not None:
            found.append(EditableNumber(number.field, number.label, self.figure))
        if self.shots > 1:
            found.append(EditableNumber("shots_used", "Shots fired", self.shots_used))
        if self.record.counts_down and self.hits:
            found.append(EditableNumber("turns_left", "Turn ends to go", self.turns_left))
        return found


def turret_name(systems: Mapping[str, System], key: str) -> str:
    turrets = [each for each, system in systems.items() if system.is_turret]
    return f"turret {turrets.index(key) + 1}" if turrets[1:] else "the turret"
