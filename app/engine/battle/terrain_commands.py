"""Adding, changing and removing terrain, in set-up or at any later time."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, E
from app.engine.battle.plotting import FARTHEST, Coordinate
from app.engine.battle.setup import Correction, SetFields, log_correction
from app.engine.battle.way_words import ways_lost
from app.engine.core.input_types import NUMBER, Id, Label, Name
from app.engine.core.model import Frozen
from app.engine.core.position import find
from app.engine.core.refusals import Malformed
from app.engine.space.terrain import KINDS, Drift, Kind, Terrain

MOST_TERRAIN = 60
USUAL_RADIUS: dict[Kind, float] = {"asteroid": 1, "planet": 4, "field": 5, "cloud": 6, "marker": 3}
SMALLEST_RADIUS, FASTEST_DRIFT = 0.1, 999

Radius = Annotated[float, Field(ge=SMALLEST_RADIUS, le=FARTHEST), NUMBER]
Step = Annotated[float, Field(ge=-FASTEST_DRIFT, le=FASTEST_DRIFT), NUMBER]


class GivenDrift(Frozen):
    x: Step | None = None
    y: Step | None = None


class AddTerrain(Correction):
    """Unless told otherwise, it stands still in the middle of the table, named after its kind."""

    type: Literal["add_terrain"] = "add_terrain"
    kind: Kind
    name: Label = ""
    x: Coordinate | None = None
    y: Coordinate | None = None
    radius: Radius | None = None
    drift: GivenDrift | None = None
    by_ruler: bool = False


class CorrectTerrain(SetFields):
    type: Literal["correct_terrain"] = "correct_terrain"
    terrain: Id
    kind: Kind | None = None
    name: Name | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    radius: Radius | None = None
    drift: GivenDrift | None = None
    by_ruler: bool = False

    def given(self) -> set[str]:
        axes = (f"drift.{axis}" for axis, step in self.drift or () if step is not None)
        return super().given() - {"drift"} | set(axes)


class RemoveTerrain(Correction):
    type: Literal["remove_terrain"] = "remove_terrain"
    terrain: Id


def free_id(taken: Iterable[str]) -> str:
    used = set(taken)
    return next(key for number in count(1) if (key := f"t{number}") not in used)


def free_name(kind: Kind, pieces: Mapping[str, Terrain]) -> str:
    taken = {piece.name for piece in pieces.values()}
    names = (KINDS[kind] if number == 1 else f"{KINDS[kind]} {number}" for number in count(1))
    return next(name for name in names if name not in taken)


def particulars(battle: BaseBattle, piece: Terrain) -> str:
    """Its kind, size, place and drift, as the players' own ruler has them."""
    scale, unit = battle.ruler

    def read(*lengths: float) -> str:
        return ", ".join(f"{round(each * scale, 1):g}".replace("-", "−") for each in lengths)

    where = f" at {read(piece.x, piece.y)}" if battle.plotted else ""
    drift = f", drifting {read(piece.drift.x, piece.drift.y)} a {battle.terms.round}"
    size = f"radius {read(piece.radius)} {unit}"
    return f"{KINDS[piece.kind].lower()}{where}, {size}{drift if piece.drifts else ''}"


def _measured(battle: BaseBattle, piece: Terrain, command: AddTerrain | CorrectTerrain) -> Terrain:
    scale = battle.ruler.scale if command.by_ruler else 1
    given = {"x": command.x, "y": command.y, "radius": command.radius}
    steps = {axis: step / scale for axis, step in command.drift or () if step is not None}
    piece = piece.but(**{name: size / scale for name, size in given.items() if size is not None})
    radius = max(piece.radius, SMALLEST_RADIUS)
    return piece.but(radius=radius, drift=Drift(**dict(piece.drift) | steps))


def _log(table: Table[E], text: str) -> None:
    log_correction(table, text, table.state.terms.terrain_rule)


def add_terrain(table: Table[E], command: AddTerrain) -> None:
    battle = table.state
    if len(battle.terrain) >= MOST_TERRAIN:
        raise Malformed(f"A game has at most {MOST_TERRAIN} pieces of terrain.")
    usual = Terrain(
        id=free_id(battle.terrain),
        kind=command.kind,
        name=command.name or free_name(command.kind, battle.terrain),
        x=battle.field.width / 2,
        y=battle.field.depth / 2,
        radius=USUAL_RADIUS[command.kind],
    )
    piece = _measured(battle, usual, command)
    table.state, table.title = battle.with_terrain(piece), f"{piece} is added"
    _log(table, f"{piece} is put on the table: {particulars(battle, piece)}.")


def correct_terrain(table: Table[E], command: CorrectTerrain) -> None:
    battle = table.state
    old = find(battle.terrain, command.terrain, "terrain")
    new = _measured(battle, old, command)
    new = new.but(kind=command.kind or old.kind, name=command.name or old.name)
    if new == old:
        return
    table.state, table.title = battle.with_terrain(new), f"{old} is changed"
    if new.name != old.name:
        _log(table, f"{old} is now called {new}.")
    if new.but(name=old.name) != old:
        _log(table, f"{new} is changed: {particulars(battle, new)}.")


def remove_terrain(table: Table[E], command: RemoveTerrain) -> None:
    piece = find(table.state.terrain, command.terrain, "terrain")
    before, table.state = table.state, table.state.without_terrain(piece.id)
    _log(table, f"{piece} is taken off the table.")
    for sentence in ways_lost(before, table.state):
        log_correction(table, sentence, before.terms.victory_rule)
