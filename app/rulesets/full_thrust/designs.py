"""A ship as it is built: its hull, and the parts that fill it."""

from typing import Literal, get_args

from pydantic import NonNegativeInt, PositiveInt

from app.engine.model import Frozen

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
    label: str = ""
    """A name of its own, which a part with no rule needs (ft.manual)."""
    rating: NonNegativeInt = 0
    """A beam's class, a drive's thrust, or the units in a hold, berths or a bay."""
    arcs: tuple[Arc, ...] = ARCS
    loads: NonNegativeInt = 0
    """The salvos in a magazine."""
    extended: bool = False
    boarding: bool = False
    """A launcher, magazine or rack for boarding torpedoes."""
    magazine: str = ""
    """The one that feeds a launcher. If blank, any of its sort does."""
    craft: Craft | None = None
    """The group that a hangar starts with."""
    mass: NonNegativeInt = 0
    points: NonNegativeInt = 0
    """With `mass`, given only for a part that ft.build does not price."""

    @property
    def name(self) -> str:
        if self.label:
            return self.label
        if self.kind == "beam":
            return f"Beam {self.rating}"
        name = KIND_NAMES[self.kind]
        name = name.replace("Salvo", "Boarding torpedo") if self.boarding else name
        return name + ", extended" * self.extended


class Design(Frozen):
    design: str
    mass: PositiveInt
    hull: PositiveInt
    rows: PositiveInt = 4
    armour: NonNegativeInt = 0
    merchant: bool = False
    marines: NonNegativeInt = 0
    parts: dict[str, Part] = {}
    """Without the core systems, which every ship has."""
