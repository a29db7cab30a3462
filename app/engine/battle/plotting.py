"""The plotted table: putting things on it, and who has the last word on a measurement."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field

from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, BaseUnit, E, Piece, SavedPlaces
from app.engine.battle.setup import SetFields, log_correction
from app.engine.core.commands import Command
from app.engine.core.input_types import NUMBER, Id
from app.engine.core.model import Frozen
from app.engine.core.position import SETUP, find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.settings import Setting
from app.engine.space import geometry
from app.engine.space.geometry import Place

T = TypeVar("T")

MEASUREMENTS = ("range", "arc", "facing", "cloud")
WAY = {True: "clouded", False: "clear"}
FARTHEST = 100_000
Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST), NUMBER]
Length = Annotated[float, Field(ge=1, le=FARTHEST), NUMBER]

SETTINGS = {
    "table": Setting(
        label="Table",
        values=("tape", "plotted"),
        default="tape",
        names={"tape": "Tape measure", "plotted": "Plotted map"},
    ),
    "distances": Setting(
        label="Measured in",
        values=("inches", "centimetres"),
        default="inches",
        names={"inches": "Inches", "centimetres": "Centimetres"},
    ),
}


class Point(Frozen):
    x: Coordinate
    y: Coordinate

    @property
    def place(self) -> Place:
        return Place(x=self.x, y=self.y)


class PutDown(SetFields):
    """Sets whichever of a piece's position and heading are given."""

    type: Literal["place"] = "place"
    unit: Id
    x: Coordinate | None = None
    y: Coordinate | None = None
    heading: Annotated[float, Field(ge=-720, le=720), NUMBER] | None = None
    course: Annotated[int, Field(ge=1, le=12), NUMBER] | None = None
    """The heading, as an hour of the clock."""
    by_ruler: bool = False
    """The numbers are in the table's own inches or centimetres, not the rules' units."""


class FinishPlacing(Command):
    """What `play_on` does while pieces are being put back on the map."""

    type: Literal["finish_placing"] = "finish_placing"


class SizeTable(SetFields):
    type: Literal["size_table"] = "size_table"
    width: Length | None = None
    depth: Length | None = None
    by_ruler: bool = False


def put_down(table: Table[E], command: PutDown) -> None:
    state = table.state
    marker = find(state.markers(), command.unit, "piece on the table")
    if not state.plotted:
        raise Gone("This game is played by tape measure. Switch to the plotted map first.")
    if command.course:
        if command.heading is not None:
            raise Malformed("Give a heading or a course, but not both.")
        command = command.but(heading=command.course * geometry.DEGREES_PER_HOUR)
    middle = Place(x=state.field.width / 2, y=state.field.depth / 2, heading=marker.facing)
    was, scale = marker.place or middle, state.ruler.scale if command.by_ruler else 1
    place = Place(
        x=was.x if command.x is None else command.x / scale,
        y=was.y if command.y is None else command.y / scale,
        heading=was.heading if command.heading is None else command.heading % 360,
    )
    if state.step == SETUP and not state.field.holds(place):
        raise Malformed(f"That is off the table, which is {size_of(state)}.")
    if command.heading is not None or not isinstance(marker, BaseUnit) or marker.has_course:
        state = state.but(to_place=tuple(key for key in state.to_place if key != marker.id))
    table.state = state if place == marker.place else state.with_place(marker.id, place)
    place = table.state.markers()[marker.id].place or place
    scale, unit = state.ruler
    facing = geometry.heading_words(place.heading, state.steers_by_clock)
    where = f"{place.x * scale:.1f}, {place.y * scale:.1f} {unit}, {facing}"
    if state.step == SETUP:
        log_correction(table, f"{marker} is deployed at {where}.")
    else:
        deed = (
            "puts"
            if marker.place is None
            else "moves"
            if geometry.distance(was, place)
            else "turns"
        )
        table.say("nudge", f"The referee {deed} {marker}: {where}.", state.terms.map_rule)


def size_of(state: BaseBattle) -> str:
    scale, unit = state.ruler
    return f"{state.field.width * scale:.4g} by {state.field.depth * scale:.4g} {unit}"


def size_table(table: Table[E], command: SizeTable) -> None:
    """In set-up, whatever a smaller table leaves outside is brought to its edge."""
    scale = table.state.ruler.scale if command.by_ruler else 1
    given = {name: getattr(command, name) for name in ("width", "depth")}
    surface = table.state.field.but(**{name: size / scale for name, size in given.items() if size})
    table.state = table.state.but(field=surface)
    for marker in table.state.markers().values() if table.state.step == SETUP else ():
        if marker.place and not surface.holds(marker.place):
            table.state = table.state.with_place(marker.id, surface.nearest_to(marker.place))
    log_correction(table, f"The table is {size_of(table.state)}.")


def apply_table_setting(table: Table[E]) -> None:
    """A game by tape uses no positions, since they go out of date, but it keeps the last known."""
    state, kept = table.state, table.state.put_away
    if state.step == SETUP or (state.plotted and not (kept or state.to_place)):
        return
    markers = state.markers()
    places = {key: marker.place for key, marker in markers.items() if marker.place}
    acted = sum(isinstance(each, Piece) and each.activity == "done" for each in markers.values())
    moment = f"{state.round}.{state.step}.{acted}"
    if not state.plotted:
        for key in places:
            state = state.with_place(key, None)
        if places:
            moment = "" if state.to_place else kept.moment if kept else moment
            kept = SavedPlaces(moment=moment, places=(kept.places if kept else {}) | places)
        if places or state.to_place:
            table.state = state.but(put_away=kept, to_place=())
        return
    if kept:
        for key, marker in markers.items():
            if place := kept.places.get(key):
                on_sheet = isinstance(marker, BaseUnit) and marker.has_course
                place = place.but(heading=marker.facing) if on_sheet else place
                state = state.with_place(key, place)
        state = state.but(put_away=None, to_place=() if kept.moment == moment else tuple(markers))
    table.state = state.but(to_place=tuple(key for key in state.to_place if key in markers))


def finish_placing(table: Table[E], command: FinishPlacing) -> None:
    table.state = table.state.but(to_place=())
    text = "Play goes on, with the pieces where the map has them."
    table.say("nudge", text, table.state.terms.map_rule)


def measured(table: Table[E], what: str, given: T | None, on_the_map: T | None) -> T | None:
    """What a command says wins over the map, and the log says so."""
    if given is not None and on_the_map is not None and given != on_the_map:
        said, shown = (
            f"{each:.4g}" if isinstance(each, float) else each for each in (given, on_the_map)
        )
        text = f"The referee overrules the map: the {what} is {said}, not {shown}."
        table.say("overrule", text, table.state.terms.map_rule)
    return on_the_map if given is None else given


def measured_cloud(table: Table[E], given: bool | None, on_the_map: bool | None) -> bool:
    """Whether a cloud hinders an attack. By tape it does not, unless somebody says so."""
    said, shown = (None if each is None else WAY[each] for each in (given, on_the_map))
    return measured(table, "way", said, shown) == WAY[True]


def overrules_the_map(state: BaseBattle, command: Command) -> bool:
    """Whether it gives a measurement that the map could make."""
    fields = vars(command)
    if not state.plotted or all(fields.get(name) is None for name in MEASUREMENTS):
        return False
    markers = state.markers()
    named = (markers.get(fields.get(name) or "") for name in ("unit", "source", "target"))
    return all(marker.place for marker in named if marker)
