"""What a rule set supplies so that its ships can be kept, priced, printed and launched."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypeGuard, TypeVar

from app.engine.battle.base import BaseBattle, E
from app.engine.battle.base_views import PieceView
from app.engine.core.field_edits import Upgrades
from app.engine.core.model import Frozen
from app.engine.core.position import Seat
from app.engine.core.settings import Setting
from app.engine.shipyard.documents import (
    AnyScenario,
    AnyScenarioShip,
    AnyShip,
    AnySide,
    DesignDocument,
    Document,
    DocumentKind,
    Fleet,
    FleetShip,
    Written,
    designs_of,
)


class Feature(NamedTuple):
    text: str
    by_hand: bool = False
    """The app does not play it."""


class Sheet(NamedTuple):
    """A ship as the shipyard draws and prints it."""

    ship: PieceView
    manoeuvre: str
    """What an order sheet reminds its player of."""
    groups: Sequence[PieceView] = ()
    has_written_orders: bool = False


D = TypeVar("D", bound=Frozen)
W = TypeVar("W", bound=Frozen)
R = TypeVar("R")
Ship = TypeVar("Ship", bound=AnyShip, contravariant=True)


class Launch(Protocol[E, Ship]):
    def __call__(self, battle: E, ship: Ship, seat: Seat, unit_id: str, /, **fields: object) -> E:
        """The battle with that ship in it, damage and all. `fields` are the unit's own."""


def for_designs(model: type[D], work: Callable[[D], R]) -> Callable[[Frozen], R]:
    """One game's function of a design, for callers that know no game."""

    def checked(design: Frozen) -> R:
        assert isinstance(design, model)
        return work(design)

    return checked


def for_ships(
    design: type[D], damage: type[W], launch: Launch[E, FleetShip[D, W]]
) -> Launch[E, AnyShip]:
    """One game's `launch`, for callers that know no game."""

    def is_own(ship: AnyShip) -> TypeGuard[FleetShip[D, W]]:
        return isinstance(ship.design, design) and isinstance(ship.damage, damage | None)

    def checked(battle: E, ship: AnyShip, seat: Seat, unit_id: str, /, **fields: object) -> E:
        assert is_own(ship)
        return launch(battle, ship, seat, unit_id, **fields)

    return checked


@dataclass(frozen=True)
class Shipyard(Generic[E]):
    ruleset: str
    empty: E
    settings: Mapping[str, Setting]
    catalogue: Mapping[str, Frozen]
    """Our own designs, which any file may name without carrying them."""
    scenario_files: Mapping[str, bytes]
    """Our own scenarios, by id."""
    design_model: type[DesignDocument[Frozen]]
    fleet_model: type[Fleet[AnyShip]]
    scenario_model: type[AnyScenario]
    ship_model: type[AnyScenarioShip]
    side_model: type[AnySide]
    launch: Launch[E, AnyShip]
    record: Callable[[E, str], Written]
    """A unit's `design` and `damage`, as a file would write them."""
    points: Callable[[Frozen], int]
    faults: Callable[[Frozen], Iterable[str]]
    """Why a design is illegal or odd. It can be played all the same."""
    outline: Callable[[Frozen], str]
    """A few words on a design, for a list."""
    features: Callable[[Frozen], Iterable[Feature]]
    """All that a design has, for a preview."""
    sheets: Callable[[Sequence[PieceView]], list[Sheet]]
    """Of a view's units, those whose sheets are open to it."""
    figures: Callable[[Frozen], Written]
    """A design as `starboard fleet check --json` gives it."""
    upgrades: Upgrades = field(default_factory=dict)
    """For each version that changed its files, what turns one of the version before into it."""

    def model(self, kind: DocumentKind) -> type[Document]:
        return (
            self.design_model
            if kind == "design"
            else self.fleet_model
            if kind == "fleet"
            else self.scenario_model
        )

    def total(self, ships: Iterable[AnyShip]) -> int:
        return sum(self.points(design) * count for design, count in designs_of(ships))


AnyShipyard = Shipyard[BaseBattle]


def extra_fields(model: type[Frozen], base: type[Frozen]) -> list[str]:
    return [name for name in model.model_fields if name not in (*base.model_fields, "id")]
