"""All that the app knows of a kind of ordnance."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.defence import Quarry
from app.rulesets.full_thrust.systems.records import Edition


class Burst(NamedTuple):
    """It does a die for each point of its strength to every ship near it, friend or foe."""

    radius: int
    vector_radius: int = 0
    """In the Fleet Book, for those who use vector movement, if that differs."""
    fades: bool = False
    """It does one die fewer for each MU after the first, so hits on it shrink it too."""
    sweeps: bool = False
    """It kills craft, missiles and boarders as well."""

    def reach(self, edition: Edition, vector: bool) -> int:
        return (vector and edition == "fleet-book" and self.vector_radius) or self.radius


@dataclass(frozen=True, kw_only=True, eq=False)
class Ordnance:
    id: str
    """What a stored salvo's `ordnance` says, so it can never change."""
    name: str
    rule: str
    reach: int = 24
    extended_reach: int = 36
    needs_fire_control: tuple[Edition, ...] = get_args(Edition)
    homing_range: int = 6
    """It does not home if this is 0."""
    to_hit: Attack | None = None
    """If it is fired at a named ship, the dice that say at once how many are on their way."""
    strength: int | Literal["by_class"] | None = None
    """How many set out, or how strong it is. With none, a die says how many lock on."""
    noun: str = "missile"
    quarry: Quarry = "craft"
    """Which line of their tables point defence uses."""
    attack: Attack | None = None
    """Each missile's, if it carries a warhead."""
    continuum: Attack | None = None
    """Where that edition differs."""
    dice_each: int = 1
    threat: float = 3.5
    """Roughly the harm of each missile or point of strength, by which defence is shared out."""
    burst: Burst | None = None
    explodes_within: int = 0
    """If its rack fails a threshold check, it harms its ship and all that are this near."""
    shipbuilder_note: str = ""

    @property
    def one(self) -> str:
        if self.to_hit:
            return self.name
        return f"{'an' if self.name[0] in 'aeiou' else 'a'} {self.name}"

    @property
    def may_burst_at_mark(self) -> bool:
        """Instead of homing."""
        return bool(self.burst and self.homing_range)

    def attack_in(self, edition: Edition) -> Attack | None:
        return (edition == "continuum" and self.continuum) or self.attack
