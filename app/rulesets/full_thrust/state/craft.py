"""What crosses the space between ships: groups, salvos, and boarders on their own."""

from collections.abc import Collection

from pydantic import NonNegativeInt

from app.engine.battle.base import Piece
from app.rulesets.full_thrust.craft.role import CRAFT_IN_A_GROUP, FIGHTER_GUNS, USUAL_THREAT, Arms
from app.rulesets.full_thrust.ordnance.record import Ordnance
from app.rulesets.full_thrust.state.designs import Craft, Part
from app.rulesets.full_thrust.state.ships import Factor
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.records import Arc, Edition
from app.rulesets.full_thrust.systems.registry import ORDNANCE, OrdnanceId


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
    ready_in: int = 0
    """The first turn in which it may launch."""
    torpedoes_spent: bool = False
    """Or whatever else its type can use only once."""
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
    def arms(self) -> Arms:
        return self.type.record.arms_in(self.edition)

    @property
    def attack(self) -> Attack:
        """Craft that cannot harm ships have guns for it if the referee overrules."""
        arms = self.arms
        return (self.torpedoes_spent and arms.once_spent) or arms.attack or FIGHTER_GUNS

    @property
    def threat(self) -> float:
        spent = self.torpedoes_spent and self.arms.once_spent
        return USUAL_THREAT if spent else self.type.record.threat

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
