"""The sheets of a ship, a group and a salvo, with the referee's corrections."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.base_views import PieceView
from app.engine.core.words import counted
from app.engine.panels.base import Drawing, Panel, Written
from app.engine.panels.fields import Menu, Stepper, TextField, owner_menus, steps
from app.engine.panels.just_sheets import ChecksDue
from app.engine.panels.parts import PaperHull
from app.engine.panels.record import SheetRequest
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.panels.own_marks import OwnMarks, allowed, checks_due, own_marks
from app.rulesets.full_thrust.panels.salvo_sheet import salvo_sheet
from app.rulesets.full_thrust.panels.summaries import Aboard, Summary, aboard, by_home, summary
from app.rulesets.full_thrust.state.arcs import DEGREES_PER_POINT
from app.rulesets.full_thrust.state.armour import MOST_LAYERS
from app.rulesets.full_thrust.state.systems import System, turret_name
from app.rulesets.full_thrust.systems.records import ARCS
from app.rulesets.full_thrust.systems.registry import FITTED, ROLES
from app.rulesets.full_thrust.view import BattleView, GroupView, SalvoView, SheetView, ShipView

CONDITIONS = {"halved": "halved", "out": "knocked out", "lost": "lost for good", "spent": "spent"}
EXITS = {"surrendered": "Surrenders", "left": "Has left the table", "jumped": "Has jumped out"}
STEALTH_HULLS = (0, "None"), (1, "Level 1"), (2, "Level 2")
ORIENTATIONS = ("alpha", "As usual"), ("beta", "Turned 30° clockwise")
STEPS_TO_ACT_IN = ("salvos", "allocate", "fire")

Fix = dict[str, object]


class Mount(NamedTuple):
    key: str
    system: System
    note: str


@dataclass(frozen=True)
class Refit(Drawing):
    """The referee's part of a ship's sheet."""

    template = "full_thrust/sheets/refit.html"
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


@dataclass(frozen=True, kw_only=True)
class ShipSheet(Panel):
    template = "full_thrust/sheets/ship.html"

    ship: SheetView
    begun: bool
    under_way: tuple[str, ...]
    paper: PaperHull | None
    mounts: list[Mount]
    core: list[Mount] | None
    aboard: Aboard
    away: list[tuple[str, PieceView | SalvoView]]
    groups: list[tuple[str, Summary]]
    refit: Refit | OwnMarks | None
    by_owner: bool
    due: ChecksDue | None


@dataclass(frozen=True, kw_only=True)
class GroupSheet(Panel):
    template = "full_thrust/sheets/group.html"

    group: GroupView
    begun: bool
    carrier: PieceView | None
    target: PieceView | SalvoView | None
    escorted: PieceView | None
    rearming: bool
    steppers: list[Stepper]
    aboard: list[tuple[str, str]]
    names: list[Drawing]
    buttons: dict[str, Fix]
    """Empty for anyone but the referee."""


def sheet(request: SheetRequest) -> Panel:
    view, piece = request.view, request.piece
    assert isinstance(view, BattleView)
    if isinstance(piece, SheetView):
        return _ship(request, view, piece)
    if isinstance(piece, GroupView):
        return _group(view, piece, request.editable, request.by_owner)
    assert isinstance(piece, SalvoView)
    return salvo_sheet(view, piece, request.editable, request.by_owner)


def _names(fix: Fix, unit: PieceView) -> list[Drawing]:
    return [TextField(fix, "name", "Name", unit.name), TextField(fix, "tag", "Tag", unit.tag, True)]


def _group(view: BattleView, group: GroupView, editable: bool, by_owner: bool) -> Panel:
    fix: Fix = {"type": "correct_group", "unit": group.id}
    units = {unit.id: unit for unit in view.units}
    numbers = {"craft": group.hull_left, "endurance": group.endurance}
    steppers = [
        Stepper(fix, name, name.capitalize(), value, editable=editable)
        for name, value in numbers.items()
        if value is not None
    ]
    flying, spent = group.flying, group.torpedoes_spent
    rearming = not flying and group.ready_in > view.round
    buttons = {
        "Back into its hangar" if flying else "Put it in flight": fix | {"flying": not flying}
    }
    if group.target:
        buttons["Has no target"] = fix | {"target": ""}
    if group.escorting:
        buttons["Is not escorting"] = fix | {"escorting": ""}
    for role in group.record.armed_as if flying else ():
        if role != group.armed_as:
            buttons[f"Armed as {ROLES[role].name}"] = fix | {"armed_as": role}
    if payload := group.record.payload:
        rearm = f"Has its {payload}" if spent else f"{payload.capitalize()} spent"
        buttons[rearm] = fix | {"torpedoes_spent": not spent}
    if rearming:
        buttons["Ready to launch"] = fix | {"ready_in": 0}
    if group.activity == "done":
        buttons["Give its turn back"] = {"type": "act_again", "unit": group.id}
    return GroupSheet(
        key=f"sheet-{group.id}",
        actions=steps(steppers),
        group=group,
        begun=view.round > 0,
        carrier=units.get(group.carrier),
        target={**units, **{each.id: each for each in view.salvos}}.get(group.target or ""),
        escorted=units.get(group.escorting or ""),
        rearming=rearming,
        steppers=steppers,
        aboard=by_home(view, group.aboard),
        names=[] if by_owner else _names(fix, group),
        buttons=allowed(buttons) if by_owner else buttons if editable else {},
    )


def _mount(ship: SheetView, key: str, system: System) -> Mount:
    arcs = "all round" if system.bears == ARCS else " ".join(system.bears)
    if system.is_turret or system.turret:
        where = f"in {turret_name(ship.systems, system.turret)}, " if system.turret else ""
        arcs = f"{where}facing {arcs}"
    if system.shots > 1:
        arcs += f", {counted(system.shots_left, 'shot')}"
    if system.recharging:
        arcs = "recharging"
    usual = "used this turn" if key in ship.fired else arcs if system.record.most_arcs else ""
    note = CONDITIONS.get(system.condition, usual)
    if note and system.turns_left:
        note += f", {counted(system.turns_left, 'turn end')} to go"
    return Mount(key, system, note)


def _ship(request: SheetRequest, view: BattleView, ship: SheetView) -> Panel:
    mounts = [_mount(ship, key, system) for key, system in ship.systems.items()]
    core = [each for each in mounts if each.system.record.core]
    places: list[ShipView | GroupView | SalvoView] = [*view.units, *view.salvos]
    away = (([bf for bf in p.aboard if bf.home == ship.id], p) for p in places if p.id != ship.id)
    groups = (u for u in view.units if isinstance(u, GroupView) and u.carrier == ship.id)
    paper = PaperHull(ship.id, ship.hull, ship.hull_left or 0, ship.destroyed, request.editable)
    refit = _refit(request, view, ship) if request.editable else None
    actions: dict[str, Written | str] = {}
    if refit:
        actions = steps([*refit.steppers, *refit.numbers, *refit.layers]) | paper.actions
        actions.update(_marking(ship, refit.part))
    own = None
    if refit and request.by_owner:
        taken: list[Drawing] = [*owner_menus(view, ship, None)[1:]]
        own = own_marks(ship, refit.steppers, taken, refit.buttons)
        actions |= steps(own.steppers)
    return ShipSheet(
        key=f"sheet-{ship.id}",
        actions=actions,
        ship=ship,
        begun=view.round > 0,
        under_way=request.under_way,
        paper=paper if ship.paper else None,
        mounts=[each for each in mounts if not each.system.record.core],
        core=core if view.settings.core_systems else None,
        aboard=aboard(view, ship),
        away=[(people.described(bfs), place) for bfs, place in away if bfs],
        groups=[(group.id, summary(group)) for group in groups],
        refit=own or refit,
        by_owner=request.by_owner,
        due=checks_due(ship) if refit and not request.finished else None,
    )


def _marking(ship: SheetView, part: str) -> Iterator[tuple[str, Fix]]:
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


def _refit(request: SheetRequest, view: BattleView, ship: SheetView) -> Refit:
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
    return Refit(
        unit=ship.id,
        steppers=list(_steppers(view, ship, fix)),
        rows=[
            [*_names(fix, ship), TextField(fix, "points", "Points", ship.points, short=True)],
            [TextField(fix, "squadron", "Squadron", ship.squadron)],
            [*owner_menus(view, ship, None)],
        ],
        can_check=playing and ship.hull - (ship.hull_left or 0) >= ship.hull_rows[0],
        can_act=playing and view.step in STEPS_TO_ACT_IN,
        buttons=buttons,
        parts=[
            (key, each.name if each.arcs == ARCS else f"{each.name} ({' '.join(each.arcs)})")
            for key, each in ship.systems.items()
        ],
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
