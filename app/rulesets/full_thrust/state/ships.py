"""A ship in play: its systems, its order, and the people aboard."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from math import inf
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, NonNegativeInt, PositiveInt

from app.engine.battle.base import BaseUnit
from app.engine.core.model import Frozen
from app.engine.core.words import counted
from app.engine.space.geometry import Place
from app.engine.space.terrain import Terrain
from app.rulesets.full_thrust.shipyard.costs import crew_boxes, hull_rows
from app.rulesets.full_thrust.state.armour import Harm as Harm
from app.rulesets.full_thrust.state.armour import WornLayer, land
from app.rulesets.full_thrust.state.designs import Orientation, Part
from app.rulesets.full_thrust.systems.attack import Attack, ToHit
from app.rulesets.full_thrust.systems.beam_dice import Cover
from app.rulesets.full_thrust.systems.defence import Pool
from app.rulesets.full_thrust.systems.records import ARCS, Arc, Edition
from app.rulesets.full_thrust.systems.registry import BY_EDITION, Kind

Fate = Literal["in_play", "left", "jumped", "surrendered"]
Condition = Literal["working", "halved", "out", "lost", "spent"]
Trade = Literal["marine", "crew"]
Thruster = Literal["MD", "TP", "TS", "PP", "PS", "PR"]

DEGREES_PER_POINT = 30
PASSIVE_REACH = 24
FIELDS = ("holofield", "reflex-field", "cloaking-field")
"""Those that are played by hand."""
ARCS_TURNED_BY = {"alpha": 0, "beta": 30}
"""Degrees clockwise, for each orientation (ft.arc)."""
STEALTH_BY_ROWS_LOST = {0: (), 1: (1, 1), 2: (2, 1, 1)}
"""For each level of stealth hull, what it counts as until it ends (ft.stealth)."""


def clock(heading: float) -> str:
    """A direction as a course, to the nearest half point."""
    points, half = divmod(round(heading / (DEGREES_PER_POINT / 2)), 2)
    return f"{points % 12 or 12}{'½' if half else ''}"


def mirrored(arc: Arc) -> Arc:
    return ARCS[-ARCS.index(arc)]


def arcs_turned(orientation: Orientation, rolled: bool) -> int:
    return -ARCS_TURNED_BY[orientation] if rolled else ARCS_TURNED_BY[orientation]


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
        return self.name if self.arcs == ARCS else f"{self.name} ({' '.join(self.arcs)})"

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


class Factor(Frozen):
    """One boarding factor, or BF. It is kept wherever it now is: on a ship, or on its way."""

    id: str
    trade: Trade
    side: str
    home: str
    raiding: bool = False
    """Crew who were sent against an enemy, and have not come home (board.crew-limit)."""
    moved_in: int | None = None
    """The turn in which it last changed ships."""


class Burn(Frozen):
    thruster: Thruster
    amount: int


class Sortie(Frozen):
    """A group to launch and, for shuttles, who is to go in it."""

    group: str
    marines: NonNegativeInt = 0
    crew: NonNegativeInt = 0
    friendly: bool = False


class Stance(Frozen):
    """What a ship does with its shroud and its stealth, for one turn."""

    shroud: bool = False
    active: bool = False
    """It gives up its second level of stealth, so as to fire at any range."""
    fields_off: bool = False
    """Its stealth fields are switched off."""

    @property
    def taken(self) -> list[str]:
        return [name for name in Stance.model_fields if getattr(self, name)]


class Order(Stance):
    turn: int = 0
    """Points to starboard; to port if negative."""
    change: int = 0
    burns: tuple[Burn, ...] = ()
    launch: tuple[Sortie, ...] = ()
    recover: bool = False
    roll: bool = False
    ftl: bool = False
    ram: str | None = None
    mounts: dict[str, str] = {}
    """By system: the arc that a turret is to face, or the mode that a fusion array is to take."""
    illegal: str = ""
    """What was written on paper, if the rules object to it."""
    as_written: bool = False
    """The referee has it carried out all the same. Otherwise an illegal order counts as none."""

    @property
    def uses_thrust(self) -> bool:
        return bool(self.turn or self.change or self.burns or self.roll)

    @property
    def ruling(self) -> str:
        how = "but is carried out as written" if self.as_written else "and counts as none"
        return f"Its order, {self.illegal}, is illegal {how}." if self.illegal else ""


class Leg(Frozen):
    heading: float
    """Degrees clockwise from course 12."""
    distance: int
    facing: int
    text: str


class Move(Frozen):
    """An order worked out: how to move the model, and how the ship is going afterwards."""

    order: str
    legs: tuple[Leg, ...]
    speed: int
    course: int
    drift: float | None = None


class Guard(Frozen):
    """The point defence that one ship turns on one attacker."""

    pds: NonNegativeInt = 0
    beams: NonNegativeInt = 0
    systems: tuple[str, ...] = ()
    """Any others, by id: once for each shot."""

    @property
    def by_pool(self) -> dict[Pool, int]:
        return {"pds": self.pds, "beams": self.beams}


class Used(Stance):
    """What a ship has done this turn. Its stance is its order's, once that is revealed."""

    thrust: bool = False
    recovering: bool = False
    ftl: bool = False
    """Its FTL drive has had the power, so it makes no attack."""
    jumps: bool = False
    """It has moved to where it is to jump."""
    emerging: bool = False
    """It has come in by FTL, and has yet to scatter."""
    ram: str | None = None
    """The ship that it has steered for, until that is settled."""
    hazards: tuple[Terrain, ...] = ()
    """What its move has met, and it has yet to roll for."""
    met: tuple[str, ...] = ()
    """The terrain that its move has been rolled for."""
    spared: bool = False
    """The referee has ruled that its move meets no terrain."""
    systems: tuple[str, ...] = ()
    begun: str = ""
    """The latest step in which it acted."""
    crossings: tuple[str, ...] = ()
    guard: dict[str, Guard] = {}
    defended: bool = False
    targets: tuple[str, ...] = ()
    firecons: NonNegativeInt = 0
    disrupted: dict[str, PositiveInt] = {}
    """The EMP hits that it has taken and not yet been tested for, by the seat that scored them."""
    rows_lost: NonNegativeInt = 0
    """The hull rows that it has lost since ships began to fire, which make those tests harder."""
    teleported: bool = False
    parties: NonNegativeInt | None = None
    """After a fight, the crew who kept out of it and can still repair."""
    repaired: bool = False
    core_checked: bool = False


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
