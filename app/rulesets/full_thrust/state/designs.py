"""A ship as it is built: its hull, and the parts that fill it."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from app.engine.core.input_types import NO_BLANKS, NUMBER, Count, Id, Label, Name, Notes
from app.engine.core.model import Frozen
from app.engine.shipyard.documents import Key, Points
from app.rulesets.full_thrust.craft.role import MODIFICATIONS, CraftRole
from app.rulesets.full_thrust.state.armour import MOST_BOXES, MOST_LAYERS, Layer
from app.rulesets.full_thrust.state.armour import Boxes as Boxes
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.by_hand import BY_HAND
from app.rulesets.full_thrust.systems.own_weapon import OwnWeapon
from app.rulesets.full_thrust.systems.records import ARCS, Arc, Edition, SystemKind
from app.rulesets.full_thrust.systems.registry import CORE, ROLES, SYSTEMS, Kind, Role

MOST_PARTS = 500

Orientation = Literal["alpha", "beta"]
Mass = Annotated[int, Field(ge=0, le=9999), NUMBER]
Arcs = Annotated[
    tuple[Arc, ...],
    Field(min_length=1, max_length=6),
    NO_BLANKS,
    AfterValidator(lambda arcs: tuple(arc for arc in ARCS if arc in arcs)),
]


class Craft(Frozen):
    """A type of fighter or shuttle (ft.fighter-attack, board.shuttle)."""

    role: Role = "standard"
    fast: bool = False
    long_range: bool = False
    heavy: bool = False
    ftl: bool = False
    robot: bool = False
    cannon: bool = False

    @property
    def record(self) -> CraftRole:
        return ROLES[self.role]

    @property
    def name(self) -> str:
        return " ".join([*(MODIFICATIONS[key].word for key in self.fitted), self.record.name])

    @property
    def fitted(self) -> list[str]:
        """Its modifications."""
        return [key for key in MODIFICATIONS if getattr(self, key)]

    @property
    def faults(self) -> list[str]:
        """Why it is illegal."""
        barred = (MODIFICATIONS[key] for key in self.fitted if key in self.record.barred)
        return [f"The {each.word} option is not for {self.record.name}." for each in barred]

    def points(self, edition: Edition) -> int:
        return self.record.points + sum(MODIFICATIONS[key].points[edition] for key in self.fitted)

    @property
    def light(self) -> bool:
        return self.record.light

    @property
    def size(self) -> int:
        return self.record.size

    @property
    def speed(self) -> int:
        return 36 if self.fast else 24

    @property
    def endurance(self) -> int:
        return 9 if self.long_range else self.record.endurance


class Part(Frozen):
    """One symbol on the sheet. Each kind reads only the fields that are its own."""

    kind: Kind
    label: Label = ""
    """A name of its own, for a part with rules of its own (ft.manual)."""
    entry: Id = ""
    """Which it is, of those that are played by hand but have a mass and a price here."""
    rating: Mass = 0
    """A beam's class, a drive's thrust, the units in a hold, or in play a magazine's full loads."""
    arcs: Arcs = ARCS
    loads: Count = 0
    """The salvos in a magazine."""
    extended: bool = False
    advanced: bool = False
    """The better sort of drive, FTL drive, screen, fire control or ADFC."""
    variant: Id = ""
    """One of its kind's versions or settings, such as `long`."""
    turret: Id = ""
    """The one that a weapon is mounted in."""
    boarding: bool = False
    """A launcher, magazine or rack for boarding torpedoes."""
    magazine: Id = ""
    """The one that feeds a launcher. If blank, any of its sort does."""
    craft: Craft | None = None
    """The group that a hangar starts with."""
    weapon: OwnWeapon | None = None
    """What its designer says that it does (ft.own-weapon)."""
    mass: Mass = 0
    points: Points = 0
    """With `mass`, given only for a part that ft.build does not price."""

    @property
    def record(self) -> SystemKind:
        return SYSTEMS[self.kind]

    @property
    def is_manual(self) -> bool:
        """The app has no rule for it, or only the rule of the ordinary part that it resembles."""
        return bool(self.label or self.entry or self.record.manual)

    def attack_in(self, edition: Edition) -> Attack | None:
        """What it does to a ship in a game of that edition, if we have a rule for it."""
        if self.weapon:
            return self.weapon.attack
        return self.record.attack_of(self.rating, self.variant, edition)

    @property
    def is_turret(self) -> bool:
        return self.kind == "turret"

    @property
    def shots(self) -> int:
        """How many it has in a game, or 0 if it never runs out."""
        return self.weapon.shots if self.weapon else int(self.record.one_shot)

    @property
    def unset(self) -> bool:
        return not self.variant and bool(self.record.settable)

    @property
    def kind_name(self) -> str:
        return (self.boarding and self.record.boarding_name) or self.record.name

    @property
    def name(self) -> str:
        if self.weapon:
            return self.weapon.name
        if self.label:
            return self.label
        name, number = self.kind_name, self.record.number
        if self.entry in BY_HAND:
            name = BY_HAND[self.entry].name.format(self.rating)
        elif number and number.in_name and self.rating >= number.shown_from:
            name = f"{name} {self.rating}"
        if self.variant:
            return f"{name}, {self.record.variants.get(self.variant, self.variant)}"
        if self.advanced:
            return f"{name}, advanced"
        return f"{name}, extended" if self.extended else name

    @property
    def figure(self) -> int | None:
        """The number that is drawn on its symbol."""
        number = self.record.number
        if number is None or not number.in_play:
            return None
        figure: int = getattr(self, number.field)
        return figure if figure >= number.shown_from else None


def _can_be_fitted(part: Part) -> Part:
    number = part.record.number
    if part.record.core:
        raise ValueError("is a core system, which every ship has without its being listed")
    if number and number.most and part.rating > number.most:
        raise ValueError(f"is rated {part.rating}, and the most is {number.most}")
    if number and part.rating < number.least:
        raise ValueError(f"needs a {number.label.lower()} of {number.least} or more")
    if part.variant and part.variant not in part.record.variants:
        raise ValueError(f"has no version or setting called “{part.variant}”")
    if part.entry and (part.entry not in BY_HAND or BY_HAND[part.entry].kind != part.kind):
        raise ValueError(f"has the entry “{part.entry}”, which is not one for its kind")
    if part.advanced and "advanced" not in part.record.options:
        raise ValueError("has no advanced version")
    if bool(part.weapon) != ("weapon" in part.record.options):
        raise ValueError("has rules of its own already" if part.weapon else "needs its `weapon`")
    if part.craft and "craft" not in part.record.options:
        raise ValueError("is no hangar, and so holds no craft")
    return part


class Design(Frozen):
    design: Name
    edition: Edition = "fleet-book"
    """Whose tables give its mass, its price and what is legal."""
    mass: Annotated[int, Field(ge=1, le=9999), NUMBER]
    hull: Annotated[int, Field(ge=1, le=999), NUMBER]
    rows: Annotated[int, Field(ge=1, le=12), NUMBER] = 4
    armour: Boxes = 0
    """In all its layers. It may be left out if they are given."""
    layers: Annotated[tuple[Layer, ...], Field(max_length=MOST_LAYERS)] = ()
    """Innermost first. With none, its armour is one layer that does not regrow."""
    orientation: Orientation = "alpha"
    """With `beta`, every arc is turned 30° clockwise (ft.arc)."""
    stealth: Annotated[int, Field(ge=0, le=2), NUMBER] = 0
    """The level of its stealth hull."""
    merchant: bool = False
    marines: Annotated[int, Field(ge=0, le=400), NUMBER] = 0
    parts: Annotated[
        dict[Key, Annotated[Part, AfterValidator(_can_be_fitted)]], Field(max_length=MOST_PARTS)
    ] = {}
    """Without the core systems, which every ship has."""
    notes: Notes = ""
    file_points: Points = 0
    """What the file that it came from said, if that stands in place of our own sum."""

    @property
    def armour_layers(self) -> tuple[Layer, ...]:
        """Its layers, a plain one included."""
        return self.layers or ((Layer(boxes=self.armour),) if self.armour else ())

    @model_validator(mode="after")
    def _armour_is_its_layers(self) -> Self:
        boxes = sum(layer.boxes for layer in self.armour_layers)
        if boxes > MOST_BOXES:
            raise ValueError(f"has {boxes} boxes of armour, and the most is {MOST_BOXES}")
        if self.armour not in (0, boxes):
            raise ValueError(f"has {self.armour} armour, but its layers come to {boxes}")
        vars(self)["armour"] = boxes  # Pydantic takes no copy back from a validator in `__init__`.
        return self

    @model_validator(mode="after")
    def _has_the_turrets_named(self) -> Self:
        for part in (each for each in self.parts.values() if each.turret):
            if part.is_turret or not ((mount := self.parts.get(part.turret)) and mount.is_turret):
                raise ValueError(f"has no turret “{part.turret}” that {part.name} can be in")
        return self

    @model_validator(mode="after")
    def _leaves_room_for_the_core(self) -> Self:
        for key in self.parts.keys() & CORE:
            raise ValueError(f"cannot keep a part under “{key}”, which is a core system’s key")
        return self
