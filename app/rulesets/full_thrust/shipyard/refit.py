"""Between the battles of a campaign: what a ship has lost, and mending it (ft.refit)."""

from collections.abc import Iterator

from app.engine.shipyard.refit import Counts, Loss, refitting
from app.rulesets.full_thrust.shipyard.documents import Damage, Wear
from app.rulesets.full_thrust.state.arcs import with_arcs
from app.rulesets.full_thrust.state.armour import LayerWear, WornLayer
from app.rulesets.full_thrust.state.designs import Design, Part
from app.rulesets.full_thrust.systems.registry import CORE


def losses(design: Design, damage: Damage) -> Iterator[Loss]:
    parts = design.parts | {kind: Part(kind=kind) for kind in CORE}
    worn = [(key, parts[key], wear) for key, wear in damage.systems.items() if key in parts]
    for key, part, wear in sorted(worn, key=lambda each: each[1].record.repair_order):
        name = with_arcs(part.name, part.arcs)
        yield Loss(f"system-{key}", name, "system", int(bool(wear.hits or wear.lasting)))
    yield Loss("hull", "Hull boxes", "hull", damage.hull_lost)
    for number, layer in enumerate(damage.layers, 1):
        label = f"Armour, layer {number}" if damage.layers[1:] else "Armour boxes"
        yield Loss(f"layer-{number}", label, "armour", layer.lost)
    if not damage.layers:
        yield Loss("armour", "Armour boxes", "armour", damage.armour_lost)
    yield Loss("crew", "Crew factors", "crew", damage.crew_lost)
    yield Loss("marines", "Marines", "marines", damage.marines_lost)
    for key, part, wear in worn:
        if part.craft:
            yield Loss(f"craft-{key}", part.craft.name.capitalize(), "craft", wear.craft_lost)


def _system(key: str, wear: Wear, counts: Counts) -> Wear:
    """Whatever it fired or launched is back, for nothing."""
    kept = Wear(craft_lost=wear.craft_lost - counts.get(f"craft-{key}", 0), rating=wear.rating)
    if counts.get(f"system-{key}"):
        return kept
    return kept.but(hits=wear.hits, lasting=wear.lasting, turns_left=wear.turns_left)


def _layers(design: Design, damage: Damage, counts: Counts) -> Iterator[LayerWear]:
    for number, (layer, wear) in enumerate(zip(design.layers, damage.layers, strict=False), 1):
        worn = WornLayer(**dict(layer), **dict(wear))
        mend = counts.get(f"layer-{number}", 0)
        yield worn.with_lost(wear.lost - mend).wear if mend else wear


def mended(design: Design, damage: Damage, counts: Counts) -> Damage:
    systems = {key: _system(key, wear, counts) for key, wear in damage.systems.items()}
    layers = tuple(_layers(design, damage, counts))
    plain = damage.armour_lost - counts.get("armour", 0)
    armour_lost = sum(layer.lost for layer in layers) if layers else plain
    return Damage(
        hull_lost=damage.hull_lost - counts.get("hull", 0),
        armour_lost=armour_lost,
        layers=layers if armour_lost else (),
        crew_lost=damage.crew_lost - counts.get("crew", 0),
        marines_lost=damage.marines_lost - counts.get("marines", 0),
        systems={key: wear for key, wear in systems.items() if wear != Wear()},
    )


REFIT = refitting(
    "ft.refit",
    Design,
    Damage,
    losses,
    mended,
    boxes=lambda design: design.hull + design.armour,
)
