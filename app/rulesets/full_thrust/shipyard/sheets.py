"""A ship as the shipyard shows it: in a preview, and on a sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence

from app.engine.battle.base_views import PieceView
from app.engine.core.words import counted, times
from app.engine.shipyard.record import Feature, Sheet
from app.rulesets.full_thrust.state.designs import Design
from app.rulesets.full_thrust.view import GroupView, SheetView


def sheets(units: Sequence[PieceView]) -> list[Sheet]:
    groups: dict[str, list[GroupView]] = {}
    for unit in units:
        if isinstance(unit, GroupView):
            groups.setdefault(unit.carrier, []).append(unit)
    return [
        Sheet(unit, f"thrust {unit.thrust}", groups.get(unit.id, []), has_written_orders=True)
        for unit in units
        if isinstance(unit, SheetView) and not unit.paper
    ]


def features(design: Design) -> Iterator[Feature]:
    alike = Counter((part.name, part.is_manual) for part in design.parts.values())
    for name, by_hand in sorted(alike, key=lambda each: each[0].lower()):
        yield Feature(times(alike[name, by_hand], name), by_hand)
    groups = Counter(part.craft.name for part in design.parts.values() if part.craft)
    yield from (Feature(times(number, name)) for name, number in groups.items())
    if design.armour:
        layers = " + ".join(str(layer.boxes) for layer in design.armour_layers)
        yield Feature(f"{layers} armour")
    if regrowing := sum(layer.regrowing for layer in design.layers):
        yield Feature(f"{regrowing} regrowing")
    if design.stealth:
        yield Feature(f"stealth hull {design.stealth}")
    if design.orientation == "beta":
        yield Feature("beta arcs")
    yield Feature(counted(design.marines, "marine"))
