"""The referee's corrections to armour that lies in layers, or regrows."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.battle.corrections import differences, log_changes
from app.engine.battle.just_sheets import count_as_damage
from app.engine.battle.setup import SetFields
from app.engine.core.input_types import NUMBER, Id
from app.engine.core.refusals import Gone, Malformed
from app.rulesets.full_thrust.state.armour import (
    MOST_BOXES,
    MOST_LAYERS,
    Boxes,
    Harm,
    WornLayer,
    land,
    layer_name,
)
from app.rulesets.full_thrust.state.battle import BattleTable, put
from app.rulesets.full_thrust.state.ships import Ship

TITLES = {
    "boxes": "boxes when new",
    "regrowing": "regrowing boxes",
    "left": "boxes left",
    "healing": "boxes that may grow back",
    "dead": "regrowing boxes lost for good",
}


class CorrectArmour(SetFields):
    """Sets one layer's fields. The innermost is 1, and the one past the outermost is a new one."""

    type: Literal["correct_armour"] = "correct_armour"
    unit: Id
    layer: Annotated[int, Field(ge=1, le=MOST_LAYERS), NUMBER]
    boxes: Boxes | None = None
    regrowing: Boxes | None = None
    left: Boxes | None = None
    healing: Boxes | None = None
    """Of the boxes crossed out, the regrowing ones that may yet grow back."""
    dead: Boxes | None = None
    """Those that never will."""


def _resized(layer: WornLayer, boxes: int) -> WornLayer:
    return layer.but(boxes=boxes, regrowing=min(layer.regrowing, boxes)).with_lost(layer.lost)


def _with_real_layers(ship: Ship, layers: list[WornLayer]) -> Ship:
    while layers and not layers[-1].boxes:
        layers.pop()
    return ship.with_layers(layers)


def correct_armour(table: BattleTable, command: CorrectArmour) -> None:
    ship, place = table.state.unit(command.unit), command.layer - 1
    layers = list(ship.armour_layers)
    if place > len(layers):
        raise Gone(f"{ship} has no layer {place} yet, so it cannot have a layer {command.layer}.")
    if place == len(layers):
        layers.append(WornLayer(boxes=0))
    old = layers[place]
    new = old if command.boxes is None else _resized(old, command.boxes)
    if max(command.regrowing or 0, command.left or 0) > new.boxes:
        raise Malformed(f"That layer of {ship} has only {new.boxes} boxes when whole.")
    new = new if command.regrowing is None else new.but(regrowing=command.regrowing)
    new = new.with_lost(new.lost if command.left is None else new.boxes - command.left)
    wanted = {name: n for name in ("healing", "dead") if (n := getattr(command, name)) is not None}
    if command.dead is not None:
        new = new.but(healing=max(0, new.healing + new.dead - command.dead))
    layers[place] = new = new.but(**wanted).with_lost(new.lost)
    if any(getattr(new, name) != boxes for name, boxes in wanted.items()):
        raise Malformed(
            f"That does not fit a layer with {new.regrowing} of its {new.boxes} boxes regrowing, "
            f"and {new.lost} crossed out."
        )
    if sum(layer.boxes for layer in layers) > MOST_BOXES:
        raise Malformed(f"A ship has at most {MOST_BOXES} boxes of armour.")
    whose = f"the {layer_name(place, len(layers))} of {ship}"
    put(table, _with_real_layers(ship, layers))
    log_changes(table, whose, old, differences(command, old), TITLES, lambda _, value: value)
    count_as_damage(table, ship, new.lost - old.lost)


def with_totals(ship: Ship, armour: int, lost: int) -> Ship:
    """Boxes go from the outermost layer first, and come back to the innermost first."""
    layers, spare = list(ship.armour_layers) or [WornLayer(boxes=0)], armour - ship.armour
    for place in reversed(range(len(layers))):
        boxes = max(0, layers[place].boxes + spare)
        spare -= boxes - layers[place].boxes
        layers[place] = _resized(layers[place], boxes)
    ship = _with_real_layers(ship, layers)
    if (back := ship.armour_lost - lost) <= 0:
        return ship.with_layers_left(land(ship.layers_left, Harm(on_armour=-back)).left)
    left = []
    for layer in ship.armour_layers:
        left.append(layer.left + min(back, layer.lost))
        back -= min(back, layer.lost)
    return ship.with_layers_left(left)
