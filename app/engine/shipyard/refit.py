"""What a rule set tells a campaign: what can be mended on a ship, and the ship once it has been."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from app.engine.core.model import Frozen
from app.engine.shipyard.documents import AnyShip

D = TypeVar("D", bound=Frozen)
W = TypeVar("W", bound=Frozen)

Trade = Literal["system", "crew", "hull", "craft", "marines", "armour"]
"""What sort of loss it is. A sensible refit mends them in this order."""
Counts = Mapping[str, int]
"""How many to mend, by the key of a `Loss`."""


class Loss(NamedTuple):
    key: str
    label: str
    trade: Trade
    number: int


@dataclass(frozen=True)
class Refitting:
    rule: str
    losses: Callable[[AnyShip], list[Loss]]
    """The most pressing first."""
    mended: Callable[[AnyShip, Counts], AnyShip]
    """Its ammunition is refilled too, whatever else is mended."""
    boxes: Callable[[AnyShip], int]
    """All that it has of hull and armour, when new."""


def refitting(
    rule: str,
    design_model: type[D],
    damage_model: type[W],
    losses: Callable[[D, W], Iterable[Loss]],
    mended: Callable[[D, W, Counts], W],
    boxes: Callable[[D], int],
) -> Refitting:
    """One game's functions of a design and its damage, for callers that know no game."""

    def parts(ship: AnyShip) -> tuple[D, W]:
        damage = ship.damage or damage_model()
        assert isinstance(ship.design, design_model)
        assert isinstance(damage, damage_model)
        return ship.design, damage

    def after(ship: AnyShip, counts: Counts) -> AnyShip:
        damage = mended(*parts(ship), counts)
        return ship.but(damage=None if damage == damage_model() else damage)

    return Refitting(
        rule,
        losses=lambda ship: [loss for loss in losses(*parts(ship)) if loss.number > 0],
        mended=after,
        boxes=lambda ship: boxes(parts(ship)[0]),
    )
