"""A ship as it is built: its hull, and the parts that fill it."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from app.engine.core.input_types import NO_BLANKS, NUMBER, Count, Id, Label, Name
from app.engine.core.model import Frozen
from app.engine.shipyard.documents import Key, Notes, Points

Arc = Literal["F", "FS", "AS", "A", "AP", "FP"]
Kind = Literal[
    "beam",
    "torpedo",
    "needle",
    "submunition",
    "manual_weapon",
    "launcher",
    "magazine",
    "rack",
    "hangar",
    "teleporter",
    "pds",
    "firecon",
    "adfc",
    "screen",
    "drive",
    "ftl",
    "manual",
    "hold",
    "passengers",
    "troops",
    "boats",
    "bridge",
    "life_support",
    "power_core",
]
Role = Literal["standard", "interceptor", "attack", "torpedo", "shuttle"]

ARCS: tuple[Arc, ...] = get_args(Arc)
KINDS: tuple[Kind, ...] = get_args(Kind)
GUNS: tuple[Kind, ...] = ("beam", "torpedo", "needle", "submunition", "manual_weapon")
CORE: tuple[Kind, ...] = ("bridge", "life_support", "power_core")
BERTHS: tuple[Kind, ...] = ("hold", "passengers", "troops")
CRAFT_IN_A_GROUP = 6
BEAM_BAND = 12
REACH: dict[Kind, int] = {"torpedo": 30, "needle": 12, "submunition": 18}
MOST_PARTS = 300
MOST_RATING: dict[Kind, int] = {"beam": 9, "drive": 99}

Boxes = Annotated[int, Field(ge=0, le=999), NUMBER]
Mass = Annotated[int, Field(ge=0, le=9999), NUMBER]
Arcs = Annotated[
    tuple[Arc, ...],
    Field(min_length=1, max_length=6),
    NO_BLANKS,
    AfterValidator(lambda arcs: tuple(arc for arc in ARCS if arc in arcs)),
]

KIND_NAMES: dict[Kind, str] = {
    "beam": "Beam",
    "torpedo": "Pulse torpedo",
    "needle": "Needle beam",
    "submunition": "Submunition pack",
    "manual_weapon": "Other weapon",
    "launcher": "Salvo launcher",
    "magazine": "Salvo magazine",
    "rack": "Salvo rack",
    "hangar": "Hangar",
    "teleporter": "Teleporter",
    "pds": "Point defence",
    "firecon": "Fire control",
    "adfc": "ADFC",
    "screen": "Screen",
    "drive": "Drive",
    "ftl": "FTL drive",
    "manual": "Other system",
    "hold": "Cargo hold",
    "passengers": "Passenger berths",
    "troops": "Troop berths",
    "boats": "Boat bay",
    "bridge": "Bridge",
    "life_support": "Life support",
    "power_core": "Power core",
}
ROLE_NAMES: dict[Role, str] = {
    "standard": "fighters",
    "interceptor": "interceptors",
    "attack": "attack fighters",
    "torpedo": "torpedo fighters",
    "shuttle": "shuttles",
}


class Craft(Frozen):
    """A type of fighter or shuttle (ft.fighter-attack, board.shuttle)."""

    role: Role = "standard"
    fast: bool = False
    long_range: bool = False
    heavy: bool = False

    @property
    def name(self) -> str:
        extras = ["fast"] * self.fast + ["long-range"] * self.long_range + ["heavy"] * self.heavy
        return " ".join([*extras, ROLE_NAMES[self.role]])

    @property
    def speed(self) -> int:
        return 36 if self.fast else 24

    @property
    def endurance(self) -> int:
        return 9 if self.long_range else 6


class Part(Frozen):
    """One symbol on the sheet. Each kind reads only the fields that are its own."""

    kind: Kind
    label: Label = ""
    """A name of its own, for a part with rules of its own (ft.manual)."""
    rating: Mass = 0
    """A beam's class, a drive's thrust, the units in a hold, or in play a magazine's full loads."""
    arcs: Arcs = ARCS
    loads: Count = 0
    """The salvos in a magazine."""
    extended: bool = False
    boarding: bool = False
    """A launcher, magazine or rack for boarding torpedoes."""
    magazine: Id = ""
    """The one that feeds a launcher. If blank, any of its sort does."""
    craft: Craft | None = None
    """The group that a hangar starts with."""
    mass: Mass = 0
    points: Points = 0
    """With `mass`, given only for a part that ft.build does not price."""

    @property
    def is_manual(self) -> bool:
        """The app has no rule for it, or only the rule of the ordinary part that it resembles."""
        return bool(self.label) or self.kind in ("manual", "manual_weapon")

    @property
    def reach(self) -> int:
        """In MU. It is 0 for all but the weapons that are fired at ships by a rule of ours."""
        return BEAM_BAND * self.rating if self.kind == "beam" else REACH.get(self.kind, 0)

    @property
    def name(self) -> str:
        if self.label:
            return self.label
        if self.kind == "beam":
            return f"Beam {self.rating}"
        name = KIND_NAMES[self.kind]
        name = name.replace("Salvo", "Boarding torpedo") if self.boarding else name
        return name + ", extended" * self.extended


def _can_be_fitted(part: Part) -> Part:
    if part.kind in CORE:
        raise ValueError("is a core system, which every ship has without its being listed")
    if part.rating > (most := MOST_RATING.get(part.kind, part.rating)):
        raise ValueError(f"is rated {part.rating}, and the most is {most}")
    if part.kind == "beam" and not part.rating:
        raise ValueError("needs a class of 1 or more")
    if part.craft and part.kind != "hangar":
        raise ValueError("is no hangar, and so holds no craft")
    return part


class Design(Frozen):
    design: Name
    mass: Annotated[int, Field(ge=1, le=9999), NUMBER]
    hull: Annotated[int, Field(ge=1, le=999), NUMBER]
    rows: Annotated[int, Field(ge=1, le=12), NUMBER] = 4
    armour: Boxes = 0
    merchant: bool = False
    marines: Annotated[int, Field(ge=0, le=400), NUMBER] = 0
    parts: Annotated[
        dict[Key, Annotated[Part, AfterValidator(_can_be_fitted)]], Field(max_length=MOST_PARTS)
    ] = {}
    """Without the core systems, which every ship has."""
    notes: Notes = ""

    @model_validator(mode="after")
    def _leaves_room_for_the_core(self) -> Self:
        for key in self.parts.keys() & CORE:
            raise ValueError(f"cannot keep a part under “{key}”, which is a core system’s key")
        return self
