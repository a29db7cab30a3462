"""The sheet of a unit or a salvo, on which the referee can correct anything."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.just_sheets import is_mark
from app.engine.core.model import Frozen
from app.engine.panels.base import Panel, Written
from app.engine.panels.fields import Buttons, Menu, Stepper, TextField, owner_menus, steps
from app.engine.panels.just_sheets import ChecksDue
from app.engine.panels.parts import PaperHull
from app.engine.panels.record import SheetRequest
from app.rulesets.sword_of_terra.authority import MARKS
from app.rulesets.sword_of_terra.panels.on_sheets import checks_due
from app.rulesets.sword_of_terra.panels.pieces import Hull, hull_of
from app.rulesets.sword_of_terra.state.units import ARCS, LAPSES, Weapon
from app.rulesets.sword_of_terra.view import SalvoSheetView, SheetView

Fix = Mapping[str, object]

LABELS = {
    "target_number": "Target Number",
    "armor_fore": "Fore Armor",
    "armor_side": "Side Armor",
    "armor_aft": "Aft Armor",
    "turning_cost": "Turning Cost",
    "turning_distance": "Turning Distance",
    "hull_points": "Hull when new",
    "run_owed": "Inches before a turn",
    "lost": "Destroyed",
    "count": "How many",
    "salvos": "Salvos left",
    "salvo_target": "Salvo’s Target Number",
    "moves": "Moves made",
}
SHIP_LABELS = LABELS | {"accuracy": "Accuracy change"}
WING_LABELS = SHIP_LABELS | {"armor_fore": "Armor", "hull_points": "Craft when new"}
LEAST = {"accuracy": -20, "power": -20, "damage": 1, "count": 1, "hull_points": 1}
SHIP_FIGURES = (
    *("target_number", "armor_fore", "armor_side", "armor_aft", "marines", "thrust"),
    *("turning_cost", "turning_distance", "threshold", "accuracy", "hull_points", "run_owed"),
)
WING_FIGURES = ("target_number", "armor_fore", "thrust", "accuracy", "hull_points")
SALVO_FIGURES = ("missiles", "moves", "speed", "target_number", "power", "damage")
WHEN = {"this_round": "This round", "next_round": "Next round"}


class Mount(NamedTuple):
    id: str
    weapon: Weapon
    fix: Fix
    steppers: tuple[Stepper, ...]
    name: TextField
    can_be_battery: bool


@dataclass(frozen=True, kw_only=True)
class Sheet(Panel):
    template = "sword_of_terra/sheet.html"
    lapses, when, arcs = LAPSES, WHEN, ARCS

    ship: SheetView
    fix: Fix
    editable: bool
    referee: bool
    due: ChecksDue | None
    begun: bool
    can_act: bool
    under_way: tuple[str, ...]
    hull: Hull
    paper: PaperHull | None
    steppers: tuple[Stepper, ...]
    notes: tuple[tuple[str, str], ...]
    """Objectives, effects and reminders, each with the action that removes it."""
    mounts: tuple[Mount, ...]
    names: tuple[tuple[TextField | Menu, ...], ...]


@dataclass(frozen=True, kw_only=True)
class SalvoSheet(Panel):
    template = "sword_of_terra/salvo_sheet.html"

    salvo: SalvoSheetView
    fix: Fix
    steppers: tuple[Stepper, ...]
    arrived: Buttons | None
    fields: tuple[Menu | TextField, ...]


def _steppers(
    fix: Fix, subject: Frozen, names: Iterable[str], labels: dict[str, str], request: SheetRequest
) -> tuple[Stepper, ...]:
    built = subject.built if isinstance(subject, SheetView) else {}
    return tuple(
        Stepper(
            command=fix,
            name=name,
            label=labels.get(name, name.capitalize()),
            value=getattr(subject, name),
            was=built.get(name),
            least=LEAST.get(name, 0),
            editable=is_mark({**fix, name: 0}, MARKS) if request.by_owner else request.editable,
        )
        for name in names
    )


def _mount(ship: SheetView, key: str, request: SheetRequest) -> Mount:
    weapon, wing = ship.weapons[key], ship.kind == "wing"
    fix = {"type": "correct_weapon", "unit": ship.id, "weapon": key}
    own = ("salvos", "speed", "salvo_target") if weapon.is_launcher else ("range", "accuracy")
    names = ("lost", "count", "power", "damage", *own, "missiles")
    labels = LABELS | {"missiles": "Missiles, if a launcher"}
    labels |= {"count": "Per craft"} if wing else {}
    return Mount(
        id=key,
        weapon=weapon,
        fix=fix,
        steppers=_steppers(fix, weapon, names, labels, request),
        name=TextField(fix, "name", "Weapon", weapon.name),
        can_be_battery=weapon.count > 1 and not (wing or weapon.is_launcher),
    )


def _lists(ship: SheetView) -> dict[str, list[tuple[str, str]]]:
    """Each item with its label."""
    return {
        "objectives": [(each, f"★ {each}") for each in ship.objectives],
        "this_round": [(each, f"This round: {LAPSES[each]}") for each in ship.this_round],
        "next_round": [(each, f"Next round: {LAPSES[each]}") for each in ship.next_round],
        "reminders": [(each, each) for each in ship.reminders],
    }


def _changes(ship: SheetView, hull: Hull) -> Iterator[tuple[str, Fix]]:
    """Each action that changes a field of the unit by what that field now holds."""
    for box in () if hull.paper else range(1, hull.whole + 1):
        yield f"box:{box}", {"hull_left": hull.whole - (box - 1 if box <= hull.lost else box)}
    for field, labelled in _lists(ship).items():
        held = [item for item, _ in labelled]
        yield f"add:{field}", {field: held}
        for place, item in enumerate(held):
            yield f"remove:{field}:{item}", {field: held[:place] + held[place + 1 :]}
        for lapse in LAPSES if field in WHEN else ():
            yield f"add:{field}:{lapse}", {field: [*held, lapse]}


def _unit_sheet(request: SheetRequest, ship: SheetView) -> Sheet:
    view, editable, hull = request.view, request.editable, hull_of(ship)
    fix: dict[str, object] = {"type": "correct_unit", "unit": ship.id}
    figures, labels = (WING_FIGURES, WING_LABELS) if hull.wing else (SHIP_FIGURES, SHIP_LABELS)
    steppers = _steppers(fix, ship, figures, labels, request)
    mounts = tuple(_mount(ship, key, request) for key in ship.weapons)
    paper = PaperHull(ship.id, hull.whole, hull.left, ship.destroyed, editable)
    actions: dict[str, Written | str] = {**steps(steppers), **paper.actions}
    actions |= {name: {**fix, **change} for name, change in _changes(ship, hull)}
    for key, weapon, refit, own, *_ in mounts:
        actions |= steps(own) | {f"{key}:battery": {**refit, "battery": not weapon.battery}}
        for arc in ARCS:
            actions[f"{key}:{arc}"] = {**refit, "arcs": sorted({*weapon.arcs} ^ {arc})}
    owners = owner_menus(view, ship, ship.captor)
    return Sheet(
        key=f"sheet-{ship.id}",
        actions=actions if editable else {},
        ship=ship,
        fix=fix,
        editable=editable,
        referee=editable and not request.by_owner,
        due=checks_due(ship) if editable and not request.finished else None,
        begun=view.round > 0,
        can_act=bool(view.turn) and not request.finished,
        under_way=request.under_way,
        hull=hull,
        paper=paper if ship.paper else None,
        steppers=steppers,
        notes=tuple(
            (label, f"remove:{field}:{item}")
            for field, labelled in _lists(ship).items()
            for item, label in labelled
        ),
        mounts=mounts,
        names=(
            (
                TextField(fix, "name", "Name", ship.name),
                TextField(fix, "tag", "Tag", ship.tag, short=True),
                TextField(fix, "points", "Points", ship.points, short=True),
            ),
            (TextField(fix, "squadron", "Squadron", ship.squadron),),
            owners,
        )
        if not request.by_owner
        else (owners[1:],),
    )


def _salvo_sheet(request: SheetRequest, salvo: SalvoSheetView) -> SalvoSheet:
    fix = {"type": "correct_salvo", "salvo": salvo.id}
    steppers = _steppers(fix, salvo, SALVO_FIGURES, LABELS, request)
    arrivals = tuple(
        (arc.capitalize() or "Not yet", fix | {"arrived": arc}, arc == (salvo.arrived or ""))
        for arc in ("", *ARCS)
    )
    enemies = (u for u in request.view.units if u.side != salvo.side and not u.destroyed)
    return SalvoSheet(
        key=f"sheet-{salvo.id}",
        actions=steps(steppers),
        salvo=salvo,
        fix=fix,
        steppers=steppers,
        arrived=None if request.by_owner else Buttons("Arrived", arrivals),
        fields=()
        if request.by_owner
        else (
            Menu(fix, "target", "Target", salvo.target, tuple((u.id, u.name) for u in enemies)),
            TextField(fix, "tag", "Tag", salvo.tag, short=True),
        ),
    )


def sheet(request: SheetRequest) -> Panel:
    if isinstance(request.piece, SalvoSheetView):
        return _salvo_sheet(request, request.piece)
    assert isinstance(request.piece, SheetView)
    return _unit_sheet(request, request.piece)
