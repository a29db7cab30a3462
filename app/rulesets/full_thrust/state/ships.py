"""A ship in play."""

from collections.abc import Iterable
from itertools import accumulate
from math import inf
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from app.engine.battle.base import BaseUnit, UnitSort
from app.engine.core.model import Frozen
from app.engine.space.geometry import Place
from app.engine.space.terrain import Terrain
from app.rulesets.full_thrust.shipyard.costs import crew_boxes, hull_rows
from app.rulesets.full_thrust.state.arcs import DEGREES_PER_POINT, arcs_turned, clock
from app.rulesets.full_thrust.state.armour import Harm, WornLayer, land
from app.rulesets.full_thrust.state.designs import Orientation
from app.rulesets.full_thrust.state.factors import Factor, Trade
from app.rulesets.full_thrust.state.orders import Move, Order
from app.rulesets.full_thrust.state.systems import System, turret_name
from app.rulesets.full_thrust.state.used import Used
from app.rulesets.full_thrust.systems.beam_dice import Cover
from app.rulesets.full_thrust.systems.records import ARCS, Edition
from app.rulesets.full_thrust.systems.registry import BY_EDITION, Kind

Fate = Literal["in_play", "left", "jumped", "surrendered"]

PASSIVE_REACH = 24
FIELDS = ("holofield", "reflex-field", "cloaking-field")
"""Those that are played by hand."""
STEALTH_BY_ROWS_LOST = {0: (), 1: (1, 1), 2: (2, 1, 1)}
"""For each level of stealth hull, what it counts as until it ends (ft.stealth)."""


class Wreckage(Frozen):
    """What was lost all at once with a ship, or with its being taken by hand, in case of a slip."""

    people: tuple[Factor, ...]
    craft: dict[str, NonNegativeInt] = {}
    """By group."""
    hull_lost: NonNegativeInt
    """Until then."""
    body: Terrain | None = None
    """What it flew into."""


class Ship(BaseUnit):
    has_course = True

    design: str
    mass: PositiveInt
    hull: PositiveInt
    rows: PositiveInt
    armour: NonNegativeInt
    """In all its layers. `with_layers` keeps this and `armour_lost` in step with them."""
    layers: tuple[WornLayer, ...] = ()
    """Innermost first. There are none if its armour is one layer that does not regrow."""
    stealth_hull: Annotated[int, Field(ge=0, le=2)] = 0
    orientation: Orientation = "alpha"
    edition: Edition = "fleet-book"
    file_points: NonNegativeInt = 0
    """Its design's."""
    notes: str = ""
    """Likewise."""
    crew: NonNegativeInt
    """The factors that it started with."""
    marines: NonNegativeInt = 0
    """Likewise."""
    merchant: bool = False
    systems: dict[str, System]
    aboard: tuple[Factor, ...]
    hull_lost: NonNegativeInt = 0
    armour_lost: NonNegativeInt = 0
    crew_lost: NonNegativeInt = 0
    crew_sent: NonNegativeInt = 0
    """Sent against enemies and not come home, dead or alive."""
    speed: NonNegativeInt = 0
    course: int = 12
    """The way that it faces."""
    drift: float | None = None
    """Under vector movement, the degrees of its velocity, if that is not along its facing."""
    vector: bool = False
    turns_at_rest: bool = True
    """At speed 0 it may face any way for nothing, as in the Fleet Book (ft.edition)."""
    has_turned: bool = False
    """Its last move spent thrust on turning."""
    rolled: bool = False
    jumping: bool = False
    """Its FTL drive is charged, and it jumps when it next moves."""
    order: Order | None = None
    order_seen: bool = False
    move: Move | None = None
    used: Used = Used()
    pending: Harm = Harm()
    fate: Fate = "in_play"
    hulk: bool = False
    taken: bool = False
    """It has been captured at some time, so its crew markers no longer count."""
    wreckage: Wreckage | None = None
    lost_in_hangars: dict[str, NonNegativeInt] = {}
    """By group, the craft that went with a hangar that is still out, in case of a slip."""

    @property
    def hull_left(self) -> int:
        return max(0, self.hull - self.hull_lost)

    @property
    def armour_left(self) -> int:
        return max(0, self.armour - self.armour_lost)

    @property
    def armour_layers(self) -> tuple[WornLayer, ...]:
        """Its layers, a plain one included."""
        if self.layers or not self.armour:
            return self.layers
        return (WornLayer(boxes=self.armour, lost=self.armour - self.armour_left),)

    @property
    def layers_left(self) -> tuple[int, ...]:
        """The boxes left in each layer, innermost first."""
        if self.layers or not self.armour:
            return tuple(layer.left for layer in self.layers)
        return (self.armour_left,)

    @property
    def destroyed(self) -> bool:
        return self.hull_lost >= self.hull

    @property
    def lost(self) -> bool:
        return self.destroyed or self.hulk or self.fate == "surrendered"

    @property
    def escaped(self) -> bool:
        return self.fate in ("left", "jumped")

    @property
    def sort(self) -> UnitSort:
        return "merchant" if self.merchant else "ship"

    @property
    def jumped(self) -> bool:
        return self.fate == "jumped"

    @property
    def hull_rows(self) -> tuple[int, ...]:
        return hull_rows(self.hull, self.rows)

    @property
    def rows_lost(self) -> int:
        return sum(end <= self.hull_lost for end in accumulate(self.hull_rows))

    @property
    def markers(self) -> tuple[int, ...]:
        return () if self.taken else crew_boxes(self.hull, self.crew)

    @property
    def facing(self) -> float:
        return self.course * DEGREES_PER_POINT % 360

    @property
    def gun_place(self) -> Place | None:
        """Its place, facing the middle of its fore arc."""
        if not (self.place and (turned := arcs_turned(self.orientation, self.rolled))):
            return self.place
        return self.place.but(heading=(self.place.heading + turned) % 360)

    @property
    def heading(self) -> float:
        """The way that it is going, in degrees."""
        return self.facing if self.drift is None else self.drift

    @property
    def toward(self) -> str:
        return "" if self.drift is None else clock(self.drift)

    @property
    def thrust(self) -> int:
        return sum(self.systems[key].thrust for key in self.working("drive"))

    @property
    def advanced_drive(self) -> bool:
        return any(self.systems[key].advanced for key in self.working("drive"))

    @property
    def screens(self) -> int:
        """Its level against energy weapons, from generators of either sort or from a shroud."""
        return 2 if self.shrouded else min(2, len(self.working("screen")))

    @property
    def advanced_screens(self) -> int:
        """Its level against what ignores standard screens (ft.advanced-screen)."""
        return min(2, sum(self.systems[key].advanced for key in self.working("screen")))

    @property
    def shrouded(self) -> bool:
        """ft.shroud: for all to see, until the turn ends, even once the shroud is knocked out."""
        return self.used.shroud

    @property
    def spared(self) -> bool:
        return self.used.spared

    @property
    def flew_into(self) -> str | None:
        """The name of the body that destroyed it."""
        body = self.wreckage.body if self.wreckage and self.destroyed else None
        return body.name if body else None

    @property
    def charging(self) -> bool:
        """ft.jump: for all to see, it makes no attack and has no ADFC."""
        return self.jumping or self.used.ftl

    @property
    def hull_stealth(self) -> int:
        by_rows = STEALTH_BY_ROWS_LOST[self.stealth_hull]
        return by_rows[self.rows_lost] if by_rows and self.rows_lost < len(by_rows) else 0

    @property
    def stealth(self) -> int:
        """The level by which enemies' range bands shrink (ft.stealth)."""
        fields = 0 if self.used.fields_off else len(self.working("stealth_field"))
        return min(1 if self.used.active else 2, self.hull_stealth + fields)

    @property
    def fire_limit(self) -> float:
        """The farthest that its own stealth lets it fire, in MU."""
        return PASSIVE_REACH if self.stealth == 2 else inf

    @property
    def cover(self) -> Cover:
        screens = self.screens, self.advanced_screens
        bare = not (self.armour_left or self.screens or self.has_field)
        return Cover(*screens, self.stealth, self.speed, bare)

    @property
    def has_field(self) -> bool:
        fields = (s for s in self.systems.values() if s.entry in FIELDS and s.working)
        return any(fields) or bool(not self.used.fields_off and self.working("stealth_field"))

    def boxes_for(self, harm: Harm) -> tuple[int, int]:
        """The armour boxes and the hull boxes that it would cross out."""
        if not harm.total:
            return 0, 0
        left, hull = land(self.layers_left, harm)
        return self.armour_left - sum(left), min(self.hull_left, hull)

    def with_layers(self, layers: Iterable[WornLayer]) -> "Ship":
        layers = tuple(layers)
        return self.but(
            armour=sum(layer.boxes for layer in layers),
            armour_lost=sum(layer.lost for layer in layers),
            layers=layers if layers[1:] or any(layer.regrowing for layer in layers) else (),
        )

    def with_layers_left(self, left: Iterable[int]) -> "Ship":
        layers = zip(self.armour_layers, left, strict=True)
        return self.with_layers(layer.with_lost(layer.boxes - boxes) for layer, boxes in layers)

    def working(self, kind: Kind) -> list[str]:
        return [key for key, each in self.systems.items() if each.kind == kind and each.working]

    def ready(self, *kinds: Kind) -> list[str]:
        """Working, and not yet used this turn: kind by kind."""
        found = (key for key, each in self.systems.items() if each.kind in kinds and each.working)
        unused = (key for key in found if key not in self.used.systems)
        return sorted(unused, key=lambda key: kinds.index(self.systems[key].kind))

    def people(self, side: str, trade: Trade | None = None) -> list[Factor]:
        return [bf for bf in self.aboard if bf.side == side and trade in (None, bf.trade)]

    def after_firing(self, keys: Iterable[str]) -> "Ship":
        """Those of these that can run out have a shot fewer."""
        limited = {key: self.systems[key].after_a_shot() for key in keys if self.systems[key].shots}
        return self.but(systems=self.systems | limited) if limited else self

    def in_edition(self, edition: Edition) -> "Ship":
        """With its weapons as a game of that edition has them."""
        other = {
            key: each.but(edition=edition)
            for key, each in self.systems.items()
            if each.kind in BY_EDITION and each.edition != edition
        }
        return self.but(systems=self.systems | other) if other else self

    def with_turrets_trained(self) -> "Ship":
        """Each weapon points where its turret does. A turret starts ahead, if it can."""
        facings = {
            key: each.facing if each.facing in each.arcs else each.arcs[0]
            for key, each in self.systems.items()
            if each.is_turret
        }
        turned = {
            key: each.but(facing=facing, turret=each.turret if facing else "")
            for key, each in self.systems.items()
            if (facing := facings.get(each.turret or key)) != each.facing
        }
        return self.but(systems=self.systems | turned) if turned else self

    def turret_name(self, key: str) -> str:
        return turret_name(self.systems, key)

    def with_arcs_rolled(self) -> "Ship":
        wrong = {
            key: each.but(rolled=self.rolled)
            for key, each in self.systems.items()
            if each.rolled != self.rolled and (each.rolled or each.bears != ARCS)
        }
        return self.but(systems=self.systems | wrong) if wrong else self

    def with_system(self, key: str, **changes: object) -> "Ship":
        return self.but(systems=self.systems | {key: self.systems[key].but(**changes)})
