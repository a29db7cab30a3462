"""Armour in layers, the kinds of damage, and where each kind lands (ft.layers).

Layers are always listed innermost first, as in a ship file.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, NonNegativeInt, model_validator

from app.engine.core.input_types import NUMBER
from app.engine.core.model import Frozen

MOST_BOXES = 999
MOST_LAYERS = 9

Boxes = Annotated[int, Field(ge=0, le=MOST_BOXES), NUMBER]
DamageKind = Literal["ordinary", "half_piercing", "piercing", "direct"]


class Layer(Frozen):
    """One layer, as it is built."""

    boxes: Boxes
    regrowing: Boxes = 0
    """How many of those boxes grow back (ft.regrow)."""

    @model_validator(mode="after")
    def _has_the_boxes_that_regrow(self) -> Self:
        if self.regrowing > self.boxes:
            raise ValueError(f"has {self.boxes} boxes, so {self.regrowing} cannot be regrowing")
        return self


class LayerWear(Frozen):
    lost: Boxes = 0
    healing: Boxes = 0
    """How many of those may yet grow back."""
    dead: Boxes = 0
    """How many of them are regrowing boxes that never will."""


class WornLayer(Layer, LayerWear):
    """One layer in play."""

    @property
    def left(self) -> int:
        return self.boxes - self.lost

    @property
    def wear(self) -> LayerWear:
        return LayerWear(lost=self.lost, healing=self.healing, dead=self.dead)

    def with_lost(self, lost: int) -> "WornLayer":
        """Regrowing boxes are the first to be struck, and the last to be put back."""
        lost = min(lost, self.boxes)
        dead = min(self.dead, self.regrowing, lost)
        least = max(0, lost - (self.boxes - self.regrowing) - dead)
        healing = min(max(least, self.healing + max(0, lost - self.lost)), self.regrowing - dead)
        return self.but(lost=lost, healing=min(healing, lost - dead), dead=dead)


class Blow(Frozen):
    """One weapon's damage. Which layer is the outermost is settled once, as it begins."""

    kind: DamageKind = "ordinary"
    hits: tuple[NonNegativeInt, ...] = ()
    """The damage of each. A salvo that is halved as a whole is one hit."""
    again: tuple[NonNegativeInt, ...] = ()
    """The damage of the first re-rolls, of the second, and so on: each lands a layer further in."""

    @property
    def total(self) -> int:
        return sum(self.hits) + sum(self.again)


class Harm(Frozen):
    """What an attack does."""

    on_armour: NonNegativeInt = 0
    """Ordinary damage that lands before any of the blows."""
    blows: tuple[Blow, ...] = ()
    """In the order rolled."""
    on_hull: NonNegativeInt = 0
    """Direct damage, which is the same whenever it lands."""
    needled: tuple[str, ...] = ()
    """What aimed weapons have destroyed."""

    @classmethod
    def of(cls, blows: Iterable[Blow], needled: Iterable[str] = ()) -> "Harm":
        """Misses are left out, so that an attack that did nothing equals `Harm()`."""
        return cls(blows=tuple(blow for blow in blows if blow.total), needled=tuple(needled))

    @property
    def total(self) -> int:
        return self.on_armour + self.on_hull + sum(blow.total for blow in self.blows)

    @property
    def in_order(self) -> tuple[Blow, ...]:
        """All but `on_hull`."""
        return (Blow(hits=(self.on_armour,)), *self.blows) if self.on_armour else self.blows

    def __add__(self, other: "Harm") -> "Harm":
        return self.but(
            blows=self.blows + other.in_order,
            on_hull=self.on_hull + other.on_hull,
            needled=self.needled + other.needled,
        )


class Landed(NamedTuple):
    left: tuple[int, ...]
    """The boxes left in each layer."""
    hull: int
    """The damage that reached the hull, however much of it there is."""


def outermost(left: Sequence[int]) -> int:
    """The place of the outermost layer that has a box, or -1 for the hull."""
    return next((place for place in reversed(range(len(left))) if left[place]), -1)


def soak(left: tuple[int, ...], place: int, damage: int) -> Landed:
    """Damage that starts at one layer, or below 0 at the hull. What is not held passes inward."""
    boxes = list(left)
    for layer in range(place, -1, -1):
        held = min(boxes[layer], damage)
        boxes[layer] -= held
        damage -= held
    return Landed(tuple(boxes), damage)


def pierce(left: tuple[int, ...], damage: int) -> Landed:
    boxes = list(left)
    for layer in reversed(range(len(boxes))):
        if damage and boxes[layer]:
            boxes[layer] -= 1
            damage -= 1
    return Landed(tuple(boxes), damage)


def land_blow(
    left: tuple[int, ...], kind: DamageKind, hits: Sequence[int], again: Sequence[int] = ()
) -> Landed:
    """The fields of a `Blow`, bare, since the odds land very many."""
    if kind == "direct":
        return Landed(left, sum(hits) + sum(again))
    outer, hull = outermost(left), 0
    by_depth = [0, *again] if again else [0, 0]
    for hit in hits:
        if kind == "piercing":
            left, through = pierce(left, hit)
            hull += through
        else:
            deeper = hit // 2 if kind == "half_piercing" else 0
            by_depth[0] += hit - deeper
            by_depth[1] += deeper
    for depth, damage in enumerate(by_depth):
        if damage:
            left, through = soak(left, outer - depth, damage)
            hull += through
    return Landed(left, hull)


def land(left: tuple[int, ...], harm: Harm) -> Landed:
    hull = harm.on_hull
    for blow in harm.in_order:
        left, through = land_blow(left, blow.kind, blow.hits, blow.again)
        hull += through
    return Landed(left, hull)


def layer_name(place: int, layers: int) -> str:
    if layers == 1:
        return "armour"
    return {0: "inner armour", layers - 1: "outer armour"}.get(place, f"layer {place + 1} armour")
