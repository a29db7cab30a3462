"""Fields that the panels of any game are made of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pydantic import ValidationError

from app.engine.battle.base import BaseBattle, Ruler
from app.engine.battle.base_views import BaseBattleView, PieceView
from app.engine.battle.plotting import Point
from app.engine.core.input_types import complaint
from app.engine.core.settings import Setting
from app.engine.panels.base import Choices, Drawing, Written
from app.engine.space.geometry import Place


@dataclass(frozen=True)
class Field(Drawing):
    """One field of a correction. It is sent as soon as it is changed."""

    command: Mapping[str, object]
    name: str
    label: str
    within: str = field(default="", kw_only=True)
    """Tells it from the same field elsewhere on the page."""

    @property
    def id(self) -> str:
        return "-".join(map(str, (*self.command.values(), self.name))) + self.within


@dataclass(frozen=True)
class TextField(Field):
    template = "fields/text.html"

    value: object
    short: bool = False
    placeholder: str = ""


@dataclass(frozen=True)
class Menu(Field):
    template = "fields/menu.html"

    value: object
    options: tuple[tuple[object, str], ...]


def owner_menus(view: BaseBattleView, unit: PieceView, captor: str | None) -> tuple[Menu, ...]:
    """Whose it always was, and, as quite another thing, who has taken it."""
    fix = {"type": "correct_unit", "unit": unit.id}
    owner = Menu(fix, "seat", "Belongs to", unit.seat, tuple((s.id, s.name) for s in view.seats))
    if unit.destroyed or not view.round:
        return (owner,)
    enemies = ((seat.id, seat.name) for seat in view.seats if seat.side != unit.side)
    return owner, Menu(fix, "captor", "Taken as a prize by", captor or "", (("", "…"), *enemies))


@dataclass(frozen=True)
class Stepper(Field):
    """Its panel needs its `steps` among its actions."""

    template = "fields/stepper.html"

    value: float
    was: float | None = None
    least: float = 0
    editable: bool = True

    def giving(self, value: float) -> Written:
        outer, _, inner = self.name.partition(".")
        return {**self.command, outer: {inner: value} if inner else value}


def steps(steppers: Iterable[Stepper]) -> dict[str, Written | str]:
    actions: dict[str, Written | str] = {}
    for each in steppers:
        less = each.giving(max(each.least, each.value - 1))
        at_least = f"{each.label} is already {each.value:g}."
        actions[f"{each.id}:less"] = less if each.value > each.least else at_least
        actions[f"{each.id}:more"] = each.giving(each.value + 1)
    return actions


@dataclass(frozen=True)
class Buttons(Drawing):
    """A button for each value, of which one is lit. Each has its label and its command."""

    template = "fields/buttons.html"

    label: str
    options: tuple[tuple[str, Written, bool], ...]
    spoken: str = ""
    """For a screen reader, where the label is not enough."""
    note: str = ""


def setting_field(name: str, setting: Setting, value: object) -> Drawing:
    change, path = {"type": "settings"}, f"settings.{name}"
    if setting.free_text:
        return TextField(change, path, setting.label, value, placeholder="As in the rules")
    if type(setting.default) is int:
        return Menu(change, path, setting.label, value, tuple((v, str(v)) for v in setting.values))
    options = (
        (setting.name_of(each), {**change, "settings": {name: each}}, each == value)
        for each in setting.values
    )
    return Buttons(setting.label, tuple(options))


@dataclass(frozen=True)
class Folded(Drawing):
    """Fields that few people need."""

    template = "fields/folded.html"

    id: str
    title: str
    fields: tuple[Drawing, ...]
    note: str = ""


@dataclass(frozen=True)
class PointField(Drawing):
    """The keyboard's way to give a point, which a tap on the map fills in too."""

    template = "fields/point.html"

    words: str
    ruler: Ruler
    replaces: tuple[str, ...]
    """The choices that a new point takes the place of."""
    x: str = ""
    y: str = ""
    place: Place | None = None
    fault: str = ""


def point_field(battle: BaseBattle, choices: Choices, words: str, *replaces: str) -> PointField:
    """The choices `x` and `y` are in the table's own units."""
    x, y, ruler = choices.get("x", ""), choices.get("y", ""), battle.ruler
    if not (x or y):
        return PointField(words, ruler, replaces)
    try:
        typed = Point.model_validate({"x": x, "y": y})
    except ValidationError as error:
        return PointField(words, ruler, replaces, x, y, fault=complaint(error))
    place = Place(x=typed.x / ruler.scale, y=typed.y / ruler.scale)
    return PointField(words, ruler, replaces, x, y, place)
