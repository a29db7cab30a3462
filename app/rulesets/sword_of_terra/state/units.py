"""Ships, stations, wings and salvos, and what they carry."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, NonNegativeInt

from app.engine.battle.base import BaseUnit, UnitSort
from app.engine.core.input_types import NO_BLANKS
from app.engine.core.model import Frozen
from app.engine.core.words import Mention
from app.engine.space.markers import Marker

Arc = Literal["fore", "port", "starboard", "aft"]
Facing = Literal["fore", "side", "aft"]
Kind = Literal["ship", "station", "wing"]
Lapse = Literal["accuracy", "no_attacks", "adrift"]
"""Damage effects 1, 2 and 3, which last one round."""
Fate = Literal["in_play", "wrecked", "left", "surrendered"]

MOST_PARTS = 30
MOST_CRAFT = 5
FEW = Field(max_length=MOST_PARTS)
ARCS: tuple[Arc, ...] = get_args(Arc)
FACINGS: tuple[Facing, ...] = get_args(Facing)
FACING_OF: dict[Arc, Facing] = {"fore": "fore", "port": "side", "starboard": "side", "aft": "aft"}
LAPSES: dict[Lapse, str] = {
    "accuracy": "−1 Accuracy",
    "no_attacks": "no attacks",
    "adrift": "no move or attacks",
}
WEARING = ("thrust", "turning_cost", "armor_fore", "armor_side", "armor_aft", "marines")
"""The statistics that play wears down, which the sheet shows beside their first values."""
NOT_FOR_WINGS = (
    "armor_side",
    "armor_aft",
    "threshold",
    "turning_cost",
    "turning_distance",
    "marines",
)

Arcs = Annotated[
    tuple[Arc, ...],
    Field(min_length=1, max_length=4),
    NO_BLANKS,
    AfterValidator(lambda arcs: tuple(arc for arc in ARCS if arc in arcs)),
]


class Weapon(Frozen):
    """One or more identical weapons. With missiles, they are launchers."""

    name: str
    count: NonNegativeInt = 1
    lost: NonNegativeInt = 0
    battery: bool = True
    arcs: tuple[Arc, ...] = ARCS
    range: float = 0
    accuracy: int = 0
    power: int = 0
    damage: NonNegativeInt = 1
    missiles: NonNegativeInt = 0
    speed: float = 0
    salvos: NonNegativeInt = 0
    salvo_target: int = 8

    @property
    def is_launcher(self) -> bool:
        return self.missiles > 0


class System(Frozen):
    name: str
    destroyed: bool = False


class Design(Frozen):
    """A unit as built. A wing's Hull Points are its craft, and its one Armor is `armor_fore`."""

    design: str
    kind: Kind = "ship"
    target_number: int
    armor_fore: NonNegativeInt
    armor_side: NonNegativeInt = 0
    armor_aft: NonNegativeInt = 0
    hull_points: NonNegativeInt
    threshold: NonNegativeInt = 0
    thrust: NonNegativeInt = 0
    turning_cost: NonNegativeInt = 0
    turning_distance: float = 0
    marines: NonNegativeInt = 0
    points: NonNegativeInt = 0
    weapons: dict[str, Weapon] = {}
    systems: dict[str, System] = {}
    objectives: tuple[str, ...] = ()


class Pending(Frozen):
    """Losses of this Attack Phase, which do not yet hinder the unit's own attacks."""

    hull: NonNegativeInt = 0
    accuracy: NonNegativeInt = 0
    weapons: dict[str, NonNegativeInt] = {}


class Used(Frozen):
    """What a unit has done this round."""

    met: tuple[str, ...] = ()
    """The terrain that its move has been rolled for."""
    shots: dict[str, NonNegativeInt] = {}
    targets: dict[str, str] = {}
    """Each battery's one target."""
    boarded: bool = False
    joined: bool = False
    """Its marines went in another ship's party, which took nothing of its own turn."""
    newcomers: NonNegativeInt = 0
    """Marines who have come from a friend, and do not cross again."""
    gave_result: bool = False
    """It has fired, without saying which weapons."""


class Capture(Frozen):
    """How a unit stood until it was last taken, in case that was a slip."""

    seat: str
    squadron: str
    defenders: NonNegativeInt
    boarder: str
    """The ship that its prize crew came from, if that is known."""
    joined: dict[str, NonNegativeInt] = {}
    """How many of the prize crew came from each other ship."""


class Wreckage(Frozen):
    """What was lost with a wreck, in case it is mended."""

    marines: NonNegativeInt
    objectives: tuple[str, ...]
    captor: str | None


class Unit(Design, BaseUnit):
    built: dict[str, int]
    hull_lost: NonNegativeInt = 0
    accuracy: int = 0
    run_owed: float = 0
    """Straight inches still needed before it may turn."""
    owed_before_move: float | None = None
    """What that was, if it has moved in this round."""
    this_round: tuple[Lapse, ...] = ()
    next_round: tuple[Lapse, ...] = ()
    reminders: tuple[str, ...] = ()
    pending: Pending = Pending()
    used: Used = Used()
    captor: str | None = None
    """The seat whose marines have taken it. It changes sides in the End Phase."""
    capture: Capture | None = None
    fate: Fate = "in_play"
    wreckage: Wreckage | None = None

    @property
    def lost(self) -> bool:
        return self.destroyed or self.fate == "surrendered"

    @property
    def escaped(self) -> bool:
        return self.fate == "left"

    @property
    def sort(self) -> UnitSort:
        return self.kind

    @property
    def is_wing(self) -> bool:
        return self.kind == "wing"

    @property
    def hull_left(self) -> int:
        return max(0, self.hull_points - self.hull_lost)

    @property
    def destroyed(self) -> bool:
        return self.hull_left == 0

    @property
    def past_threshold(self) -> bool:
        return not self.is_wing and self.hull_lost > self.threshold

    @property
    def hull_standing(self) -> int:
        """Hull Points, or craft, as they stood when the phase began (terra.simultaneous)."""
        return self.hull_left + self.pending.hull

    @property
    def has_attacked(self) -> bool:
        return bool(self.used.shots) or self.used.boarded or self.used.gave_result

    @property
    def free_marines(self) -> int:
        return max(0, self.marines - self.used.newcomers)

    def taken(
        self, captor: str, prize_crew: int, boarder: str = "", joined: dict[str, int] | None = None
    ) -> "Unit":
        was = Capture(
            seat=self.seat, squadron=self.squadron, defenders=self.marines, boarder=boarder
        )
        return self.but(captor=captor, marines=prize_crew, capture=was.but(joined=joined or {}))

    def moved(self, run_owed: float) -> "Unit":
        before = self.run_owed if self.owed_before_move is None else self.owed_before_move
        return self.but(run_owed=run_owed, owed_before_move=before)

    def armor(self, facing: Facing) -> int:
        by_facing = {"fore": self.armor_fore, "side": self.armor_side, "aft": self.armor_aft}
        return self.armor_fore if self.is_wing else by_facing[facing]


class Salvo(Marker):
    tag: str
    side: str
    seat: str
    target: str
    missiles: NonNegativeInt
    speed: float
    power: int
    damage: NonNegativeInt
    target_number: int
    moves: NonNegativeInt = 0
    moved_in: int | None = None
    """The round of its latest move."""
    arrived: Arc | None = None
    """The target's arc that it came in on."""
    result: tuple[NonNegativeInt, ...] | None = None
    """What each of its damaging hits does, if that was worked out on the table."""

    def __str__(self) -> str:
        return str(Mention(self.side, "salvo", self.id, self.tag))
