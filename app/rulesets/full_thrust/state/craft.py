"""What crosses the space between ships: groups, salvos, and boarders on their own."""

from collections.abc import Collection

from pydantic import NonNegativeInt

from app.engine.battle.base import Piece
from app.rulesets.full_thrust.craft.role import (
    CRAFT_IN_A_GROUP,
    FIGHTER_GUNS,
    USUAL_THREAT,
    Arms,
    CraftRole,
)
from app.rulesets.full_thrust.ordnance.record import Ordnance
from app.rulesets.full_thrust.state.designs import Craft, Part
from app.rulesets.full_thrust.state.factors import Factor
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.records import Arc, Edition
from app.rulesets.full_thrust.systems.registry import ORDNANCE, ROLES, OrdnanceId, Role

FLYING_STEPS = ("fighters", "flights")


class Group(Piece):
    """Fighters or shuttles."""

    type: Craft
    edition: Edition = "fleet-book"
    """The game's, whatever its carrier was built to."""
    carrier: str
    hangar: str
    craft: NonNegativeInt = CRAFT_IN_A_GROUP
    endurance: NonNegativeInt
    flying: bool = False
    launched_in: int | None = None
    """It is 0 for FTL craft that began the game in flight."""
    ready_in: int = 0
    """The first turn in which it may launch."""
    torpedoes_spent: bool = False
    """Or whatever else its type can use only once."""
    guns_only: bool = False
    """It keeps that back from this turn's attack."""
    in_dust: bool = False
    """It, or the ship that it is attacking, is in a cloud."""
    armed_as: Role | None = None
    """For a type that chooses at each launch."""
    escorting: str | None = None
    aboard: tuple[Factor, ...] = ()
    target: str | None = None
    in_combat: bool = False
    """It has paid for this turn's combat."""
    strength: NonNegativeInt = 0
    """Its craft when this turn's dogfights began, since all their dice fall together."""
    has_rolled: bool = False
    tied: NonNegativeInt = 0
    """Craft that a dogfight keeps from their target."""
    struck: bool = False
    """This turn's attack has been given as just its result."""

    @property
    def is_shuttle(self) -> bool:
        return self.type.record.carries_boarders

    @property
    def role(self) -> CraftRole:
        """The type that it fights as."""
        return ROLES[self.armed_as] if self.armed_as else self.type.record

    @property
    def arms(self) -> Arms:
        arms = self.role.arms_in(self.edition)
        return arms.with_cannon() if self.type.cannon else arms

    @property
    def _guns(self) -> Attack | None:
        """What it fires in place of a payload that is spent, or kept back."""
        return self.arms.once_spent if self.torpedoes_spent or self.guns_only else None

    @property
    def attack(self) -> Attack:
        """Craft that cannot harm ships have guns for it if the referee overrules."""
        return self._guns or self.arms.attack or FIGHTER_GUNS

    @property
    def threat(self) -> float:
        return USUAL_THREAT if self._guns else self.role.threat

    @property
    def free_craft(self) -> int:
        return max(0, self.craft - self.tied)


def ordnance_for(boarding: bool) -> Ordnance:
    return ORDNANCE["boarding_torpedoes" if boarding else "missiles"]


def ordnance_in(part: Part) -> Ordnance:
    return ordnance_for(True) if part.boarding else ORDNANCE[part.record.ordnance]


class Salvo(Piece):
    """Any ordnance on its way: missiles, a bolt, or boarding torpedoes. It lasts one turn."""

    source: str
    reach: int
    boarding: bool = False
    friendly: bool = False
    aboard: tuple[Factor, ...] = ()
    target: str | None = None
    missiles: NonNegativeInt | None = None
    """Those locked on and not shot down, once that has been rolled."""
    short: NonNegativeInt = 0
    """Taken off its lock-on die: missiles that it set out without, or that fighters shot down."""
    struck: bool = False
    """What it did has been given as just the result."""
    ordnance: OrdnanceId = "missiles"
    strength: NonNegativeInt | None = None
    """What it set out with, where no die is rolled for locking on."""
    at_mark: bool = False
    """It is set to burst at its aim point, and not to home."""
    arcs: tuple[Arc, ...] = ()
    """Those of its target that it came in on, where the map said so at launch."""
    caught: dict[str, NonNegativeInt] | None = None
    """What its burst has yet to strike, once that is measured, with the dice for each."""
    has_burst: bool = False
    settled: tuple[str, ...] = ()
    """The ships for which its burst has been given as just the result."""

    @property
    def record(self) -> Ordnance:
        return ordnance_for(True) if self.boarding else ORDNANCE[self.ordnance]

    @property
    def left(self) -> int | None:
        """Its missiles or its strength now. None until they have locked on."""
        return self.strength if self.missiles is None else self.missiles

    @property
    def homes(self) -> bool:
        return bool(self.record.homing_range) and not (self.at_mark or self.has_burst)

    @property
    def bursts_at_mark(self) -> bool:
        """It is bound for no one ship, and has a result for each in its burst."""
        return bool(self.record.burst) and not (self.homes or self.target)


class BoardingParty(Piece):
    """Boarders who cross on their own."""

    source: str
    target: str
    aboard: tuple[Factor, ...]


Attacker = Salvo | Group | BoardingParty


def victims(attacker: Attacker) -> Collection[str]:
    """The ids of what it is bound for."""
    if attacker.target:
        return (attacker.target,)
    return (attacker.caught or ()) if isinstance(attacker, Salvo) else ()
