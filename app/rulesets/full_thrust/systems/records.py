"""All that the app knows of a kind of system, or a piece of ordnance."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil
from typing import Literal, NamedTuple, get_args

from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.defence import Defence

Arc = Literal["F", "FS", "AS", "A", "AP", "FP"]
Edition = Literal["fleet-book", "continuum"]
Shelf = Literal["Weapons", "Boarding", "Systems", "Alien", "Continuum"]

ARCS: tuple[Arc, ...] = get_args(Arc)
AHEAD: tuple[Arc, ...] = ("F", "FS", "FP")
LAST = 1000


class Size(NamedTuple):
    """What a part's mass and price can depend on."""

    ship_mass: int
    rating: int
    arcs: int = len(ARCS)
    loads: int = 0
    extended: bool = False
    given: int = 0
    """The mass that its design gives it, if any."""
    variant: str = ""
    advanced: bool = False
    continuum: bool = False
    """Its design is built to Continuum's tables."""
    broadside: bool = False
    """It has two arcs, both on one side."""
    boarding: bool = False
    carried: float = 0
    """The mass of the weapons that are mounted in it."""
    aboard: frozenset[str] = frozenset()
    """The kinds on its ship. An advanced one is there as `advanced firecon` too.

    So are its parts' entries in the catalogue of those played by hand.
    """

    def share(self, percent: float) -> int:
        """Of the ship's mass: to the nearest whole number, halves up, and at least 1."""
        return max(1, int(self.ship_mass * percent + 50) // 100)


class Number(NamedTuple):
    """The number that a part is built with."""

    field: Literal["rating", "loads"]
    label: str
    least: int = 0
    most: int | None = None
    in_name: bool = False
    in_play: bool = True
    """It is drawn on the symbol, and the referee can change it."""
    shown_from: int = 0
    """Below this it is neither named nor drawn."""


CLASS = Number("rating", "Class", least=1, most=9, in_name=True)


class Version(NamedTuple):
    """The attack of those parts that match. What is left out matches any."""

    attack: Attack
    variant: str | None = None
    rating: int | None = None
    edition: Edition | None = None


class Stock(NamedTuple):
    """A button in the shipyard, and the part that it adds."""

    shelf: Shelf
    name: str
    rating: int = 0
    arcs: tuple[Arc, ...] = ARCS
    loads: int = 0
    boarding: bool = False
    role: str = ""
    place: int = 0
    """On its shelf. Those with the same place are in the registry's order."""


class Foreign(NamedTuple):
    """How ftShipBuilder's files have it."""

    name: str = ""
    boarding_name: str = ""
    bay: str = ""
    """Its `type`, if it is a `bay` there."""
    flags: tuple[str, ...] = ()
    """Any of these is set on it there, if it shares its name with another kind."""
    rating: Literal["", "class", "thrust"] = ""
    arcs: Literal[1, 3, 6] = 6
    """How many it has, about the bow, if the file does not say."""
    note: str = ""
    """What it becomes, where our rule and price are not theirs."""


@dataclass(frozen=True, kw_only=True, eq=False)
class SystemKind:
    id: str
    """What a stored part's `kind` says, so it can never change."""
    name: str
    boarding_name: str = ""
    rule: str
    symbol: str
    """An SVG path about the origin, in a box 32 across; or 14, inside a ring of arcs."""

    mass: int | Callable[[Size], float] = 0
    mass_for_units: tuple[int, int] | None = None
    """In place of `mass`, for a space that holds things: so much mass for so many of them."""
    points_per_mass: int = 3
    points: Callable[[Size, float], float] | None = None
    """From its size and mass, where `points_per_mass` is not the whole story."""
    by_level: str = ""
    """If all those on a ship are bought together, rated by their number, what the bill says."""
    number: Number | None = None
    most_arcs: int = 0
    """It has no arcs if this is 0."""
    legal_arcs: Callable[[Size], int] | None = None
    """The most that it may have, where its class or its edition allows fewer than `most_arcs`."""
    options: tuple[Literal["extended", "magazine", "craft", "advanced", "weapon"], ...] = ()
    """The other fields of a part that it reads."""
    variants: dict[str, str] = field(default_factory=dict)
    """The word for each `variant` that a part may have. The blank one is standard, or unset."""
    mass_for_each: int = 0
    """In Continuum, a ship may have one for each so much of its mass, or part of it."""
    one_to_a_row: bool = False
    """The shipyard's form does not ask how many."""

    attack: Attack | None = None
    versions: tuple[Version, ...] = ()
    """The first that matches a part takes the place of `attack`."""
    settable: Literal["", "once", "for_a_turns_fire"] = ""
    """Its variant is a setting, chosen before the battle. This is whether that can be changed."""
    defence: Defence | None = None
    manual: Literal["", "weapon", "system"] = ""
    """ft.manual: the players know its rule."""
    salvos: Literal["", "launches", "holds", "holds_and_launches", "recharges_and_launches"] = ""
    ordnance: str = "missiles"
    """The id of what it holds or launches, unless that is boarding torpedoes."""
    core: bool = False
    counts_down: bool = False
    """Once it is lost, turn ends are counted."""
    most_hits: int = 1
    beyond_repair: bool = False
    repair_order: int = LAST
    """The lowest is repaired first."""
    sacrifice_order: int | None = LAST
    """The lowest is the first put forward to be given up to boarders. None cannot be."""

    stock: tuple[Stock, ...] = ()
    shipbuilder: Foreign = field(default_factory=Foreign)

    @property
    def is_weapon(self) -> bool:
        """It is fired at ships, in some edition."""
        ruled = self.attack or self.versions or "weapon" in self.options
        return bool(ruled) or self.manual == "weapon"

    def attack_of(self, rating: int, variant: str, edition: Edition) -> Attack | None:
        for each in self.versions:
            built = each.variant in (None, variant) and each.rating in (None, rating)
            if built and each.edition in (None, edition):
                return each.attack
        return self.attack

    @property
    def settings(self) -> dict[str, str]:
        """The word for each that it can be given before the battle."""
        return {key: word for key, word in self.variants.items() if key and self.settable}

    @property
    def one_shot(self) -> bool:
        use = self.attack or self.defence
        return use.one_shot if use else self.salvos == "holds_and_launches"

    @property
    def priced(self) -> bool:
        """If not, its design gives its mass and points."""
        return bool(self.mass or self.mass_for_units)

    def price(self, size: Size) -> int:
        mass = self.weigh(size)
        return round(self.points(size, mass) if self.points else self.points_per_mass * mass)

    def weigh(self, size: Size) -> float:
        """A few of Continuum's weapons have half a mass over, and are bought in pairs."""
        if self.mass_for_units:
            mass, units = self.mass_for_units
            return size.given or ceil(size.rating * mass / units)
        if not self.priced:
            return size.given
        return self.mass if isinstance(self.mass, int) else self.mass(size)
