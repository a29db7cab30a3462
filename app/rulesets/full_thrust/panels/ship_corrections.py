"""The referee's part of a ship's sheet, and the correction that each tap on it sends."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.engine.battle.base_views import PieceView
from app.engine.panels.base import Drawing
from app.engine.panels.fields import Menu, Stepper, TextField, owner_menus
from app.engine.panels.record import SheetRequest
from app.rulesets.full_thrust.panels.own_marks import Fix
from app.rulesets.full_thrust.state.arcs import DEGREES_PER_POINT, with_arcs
from app.rulesets.full_thrust.state.armour import MOST_LAYERS
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.records import ARCS
from app.rulesets.full_thrust.systems.registry import FITTED
from app.rulesets.full_thrust.view import BattleView, SheetView

EXITS = {"surrendered": "Surrenders", "left": "Has left the table", "jumped": "Has jumped out"}
STEALTH_HULLS = (0, "None"), (1, "Level 1"), (2, "Level 2")
ORIENTATIONS = ("alpha", "As usual"), ("beta", "Turned 30° clockwise")
STEPS_TO_ACT_IN = ("salvos", "allocate", "fire")


@dataclass(frozen=True)
class ShipCorrections(Drawing):
    template = "full_thrust/sheets/corrections.html"
    kinds = FITTED

    unit: str
    steppers: list[Stepper]
    rows: list[list[Drawing]]
    can_check: bool
    can_act: bool
    buttons: dict[str, Fix]
    parts: list[tuple[str, str]]
    part: str
    system: System | None
    numbers: list[Stepper]
    menus: list[Menu]
    layers: list[Stepper]
    new_layer: Fix | None
    build: list[Menu]


def name_fields(fix: Fix, unit: PieceView) -> list[Drawing]:
    return [TextField(fix, "name", "Name", unit.name), TextField(fix, "tag", "Tag", unit.tag, True)]


def marking_taps(ship: SheetView, part: str) -> Iterator[tuple[str, Fix]]:
    """What a tap on a box, a system, an arc or an objective does, as the sheet now stands."""
    fix: Fix = {"type": "correct_unit", "unit": ship.id}
    tracks = ("hull", ship.hull, ship.hull_left or 0), ("armour", ship.armour, ship.armour_left)
    for name, whole, left in () if ship.paper else tracks:
        for box in range(1, whole + 1):
            lost = box - 1 if box <= whole - left else box
            yield f"{name}:{box}", fix | {f"{name}_left": whole - lost}
    for number, layer in enumerate(() if ship.paper else ship.layers, 1):
        for box in range(1, layer.boxes + 1):
            lost = box - 1 if box <= layer.lost else box
            yield f"layer{number}:{box}", _layer_fix(ship, number) | {"left": layer.boxes - lost}
    objectives = ship.objectives
    yield "objective", fix | {"objectives": objectives}
    for place, name in enumerate(objectives):
        yield f"remove:{name}", fix | {"objectives": objectives[:place] + objectives[place + 1 :]}
    for key, system in ship.systems.items():
        fix = {"type": "correct_system", "unit": ship.id, "system": key}
        hits = system.hits + 1 if system.working else 0
        yield f"system:{key}", fix | ({"spent": False} if system.spent else {"hits": hits})
        for arc in ARCS if key == part else ():
            arcs = [each for each in ARCS if (each in system.arcs) != (each == arc)]
            yield f"arc:{key}:{arc}", fix | {"arcs": arcs}


def _layer_fix(ship: SheetView, number: int) -> Fix:
    return {"type": "correct_armour", "unit": ship.id, "layer": number}


def _layer_steppers(ship: SheetView) -> Iterator[Stepper]:
    if ship.armour and not ship.layers:
        yield Stepper(_layer_fix(ship, 1), "regrowing", "Armour that regrows", 0)
    for number, layer in reversed(list(enumerate(ship.layers, 1))):
        fix, name = _layer_fix(ship, number), layer.name.capitalize()
        yield Stepper(fix, "boxes", f"{name} when new", layer.boxes)
        yield Stepper(fix, "regrowing", f"{name} that regrows", layer.regrowing)
        if layer.regrowing:
            yield Stepper(fix, "dead", f"{name} lost for good", layer.dead)


def _steppers(view: BattleView, ship: SheetView, fix: Fix) -> Iterator[Stepper]:
    yield Stepper(fix, "speed", "Speed", ship.speed)
    yield Stepper(fix, "course", "Facing" if ship.vector else "Course", ship.course, least=1)
    if ship.vector:
        going = ship.course * DEGREES_PER_POINT % 360 if ship.drift is None else ship.drift
        yield Stepper(fix, "drift", "Travelling, in degrees", round(going))
    for side in view.sides:
        for trade, plural in (("marine", "marines"), ("crew", "crew")):
            count = sum((bf.side, bf.trade) == (side.id, trade) for bf in ship.aboard)
            who = {"type": "correct_people", "unit": ship.id, "side": side.id, "trade": trade}
            yield Stepper(who, "count", f"{side.name} {plural}", count)
    yield Stepper(fix, "crew_lost", "Its crew lost", ship.crew_lost)
    yield Stepper(fix, "crew_sent", "Its crew sent", ship.crew_sent)
    yield Stepper(fix, "hull", "Hull when new", ship.hull, least=1)
    if not ship.layers:
        yield Stepper(fix, "armour", "Armour when new", ship.armour)


def _system_menus(change: Fix, system: System) -> Iterator[Menu]:
    record = system.record
    if variants := record.settings or record.variants:
        label = "Setting" if record.settable else "Version"
        unset = (("", "…"),) if system.unset else ()
        yield Menu(change, "variant", label, system.variant, (*unset, *variants.items()))
    if system.is_turret:
        yield Menu(change, "facing", "Facing", system.facing, tuple((a, a) for a in system.arcs))


def ship_corrections(request: SheetRequest, view: BattleView, ship: SheetView) -> ShipCorrections:
    fix: Fix = {"type": "correct_unit", "unit": ship.id}
    afloat = view.round > 0 and not ship.destroyed
    playing = afloat and not request.finished
    buttons: dict[str, Fix] = {}
    if playing and (ship.activity == "done" or ship.fired):
        buttons["Give its turn back"] = {"type": "act_again", "unit": ship.id}
    if ship.fate != "in_play" or ship.hulk:
        buttons["Back into play"] = fix | {"fate": "in_play", "hulk": False}
    elif afloat:
        buttons |= {label: fix | {"fate": fate} for fate, label in EXITS.items()}
    if playing and any(system.kind == "shroud" for system in ship.systems.values()):
        buttons[f"Shroud {'down' if ship.shrouded else 'up'}"] = fix | {
            "shrouded": not ship.shrouded
        }
    if playing and ship.fate == "in_play":
        buttons["Is upright" if ship.rolled else "Has rolled"] = fix | {"rolled": not ship.rolled}
        if any(system.kind == "ftl" and system.working for system in ship.systems.values()):
            label = "Is not about to jump" if ship.jumping else "Is about to jump"
            buttons[label] = fix | {"jumping": not ship.jumping}
    ruling: Fix = {"type": "overrule_terrain", "unit": ship.id}
    if ship.flew_into:
        buttons[f"Did not hit {ship.flew_into}"] = ruling
    elif playing and ship.place and any(piece.kind != "marker" for piece in view.terrain):
        label = "Meets terrain as usual" if ship.spared else "Meets no terrain this turn"
        buttons[label] = ruling | {"spared": not ship.spared}
    if ship.prize:
        buttons["Was not taken"] = fix | {"captor": ""}
    hide = "Reveal it" if ship.hidden else "Hide it from other sides"
    buttons[hide] = {"type": "hide", "unit": ship.id, "hidden": not ship.hidden}
    part = request.choices.get("part", "")
    system, change = ship.systems.get(part), fix | {"type": "correct_system", "system": part}
    layers = len(ship.layers) or min(1, ship.armour)
    return ShipCorrections(
        unit=ship.id,
        steppers=list(_steppers(view, ship, fix)),
        rows=[
            [*name_fields(fix, ship), TextField(fix, "points", "Points", ship.points, short=True)],
            [TextField(fix, "squadron", "Squadron", ship.squadron)],
            [*owner_menus(view, ship, None)],
        ],
        can_check=playing and ship.hull - (ship.hull_left or 0) >= ship.hull_rows[0],
        can_act=playing and view.step in STEPS_TO_ACT_IN,
        buttons=buttons,
        parts=[(key, with_arcs(each.name, each.arcs)) for key, each in ship.systems.items()],
        part=part,
        system=system,
        numbers=[Stepper(change, *number) for number in (system.editable if system else ())],
        menus=list(_system_menus(change, system)) if system else [],
        layers=list(_layer_steppers(ship)),
        new_layer=_layer_fix(ship, layers + 1) | {"boxes": 1} if layers < MOST_LAYERS else None,
        build=[
            Menu(fix, "stealth_hull", "Stealth hull", ship.stealth_hull, STEALTH_HULLS),
            Menu(fix, "orientation", "Arcs", ship.orientation, ORIENTATIONS),
        ],
    )
