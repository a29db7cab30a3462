"""All that the app knows of a type of craft, and of what can be done to any type."""

from dataclasses import dataclass
from typing import NamedTuple

from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, ONLY_SIXES, ScoringDie
from app.rulesets.full_thrust.systems.records import Edition

CRAFT_IN_A_GROUP = 6
LIGHT_CRAFT_IN_A_GROUP = 8
USUAL_THREAT = 0.8

FIGHTER_GUNS = Attack(band=6, die=BEAM_DIE)
POOR_DOGFIGHTER = ONLY_SIXES.but(note="not built for dogfights")
AT_MINUS_TWO = BEAM_DIE.modified(-2, "not built for dogfights")
WEAK_GUNS = FIGHTER_GUNS.but(die=BEAM_DIE.modified(-2, "weak guns"))


class Arms(NamedTuple):
    """What each craft of a group rolls."""

    attack: Attack | None = FIGHTER_GUNS
    """At a ship, if it can harm one."""
    dogfight: ScoringDie = BEAM_DIE
    once_spent: Attack | None = None
    """What it is left with, after an attack that has one shot."""

    def with_cannon(self) -> "Arms":
        """ft.fighter-options: no die rolls again, and standard screens do nothing."""
        attack = self.attack
        if attack and isinstance(attack.die, ScoringDie):
            attack = attack.but(die=attack.die.but(again=(), screens="advanced", note="cannon"))
        return self._replace(attack=attack, dogfight=self.dogfight.but(again=()))


_STANDARD = Arms()


@dataclass(frozen=True, kw_only=True, eq=False)
class CraftRole:
    id: str
    name: str
    rule: str = "ft.fighter-attack"
    points: int
    """For a whole group, in either edition."""
    light: bool = False
    """There are more of them, with less endurance, and all fire at them is at +1."""
    arms: Arms = _STANDARD
    continuum_arms: Arms | None = None
    """Where that edition differs."""
    at_missiles: int | None = 0
    """What it adds to each die when it intercepts them. With None, it may not."""
    attack_endurance: int = 1
    """What it costs to attack a ship."""
    payload: str = ""
    """What it can use only once, if anything."""
    launches_salvo: bool = False
    armed_as: tuple[str, ...] = ()
    """The types that it can be armed as, the usual one first."""
    carries_boarders: bool = False
    barred: tuple[str, ...] = ("cannon",)
    """The modifications that it may not have."""
    threat: float = USUAL_THREAT
    """Roughly the harm that each craft does, by which point defence is shared out."""
    shipbuilder: tuple[str, ...]
    shipbuilder_note: str = ""

    @property
    def size(self) -> int:
        return LIGHT_CRAFT_IN_A_GROUP if self.light else CRAFT_IN_A_GROUP

    @property
    def endurance(self) -> int:
        return 4 if self.light else 6

    def arms_in(self, edition: Edition) -> Arms:
        return (edition == "continuum" and self.continuum_arms) or self.arms


class Modification(NamedTuple):
    word: str
    """As it comes before a type's name."""
    label: str
    shipbuilder: str
    points: dict[Edition, int]


MODIFICATIONS = {  # By their fields in `Craft`.
    "fast": Modification("fast", "Fast", "fast", {"fleet-book": 6, "continuum": 6}),
    "long_range": Modification(
        "long-range", "Long range", "longRange", {"fleet-book": 6, "continuum": 6}
    ),
    "heavy": Modification("heavy", "Heavy", "heavy", {"fleet-book": 12, "continuum": 18}),
    "ftl": Modification("FTL", "FTL", "ftl", {"fleet-book": 6, "continuum": 6}),
    "robot": Modification("robot", "Robot", "robot", {"fleet-book": -6, "continuum": -6}),
    "cannon": Modification("cannon", "Cannon", "cannon", {"fleet-book": 0, "continuum": 0}),
}
