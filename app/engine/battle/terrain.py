"""What terrain does in every game: it drifts, and solid bodies block lines."""

from collections.abc import Container, Iterable, Iterator
from typing import Literal

from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, E
from app.engine.core.commands import GAME, Command
from app.engine.core.input_types import Id
from app.engine.core.position import find, require_begun
from app.engine.core.words import listed
from app.engine.space.geometry import Place
from app.engine.space.markers import Marker
from app.engine.space.terrain import Kind, Terrain, between


class MeetTerrain(Command):
    """Somebody says that a move on the real table has met a piece of terrain."""

    type: Literal["meet_terrain"] = "meet_terrain"
    unit: Id
    terrain: Id

    @property
    def owner(self) -> str:
        return f"{GAME}/{self.unit}"


def is_own_meeting(battle: BaseBattle, seat: str, command: MeetTerrain) -> bool:
    marker = battle.markers().get(command.unit)
    return marker is not None and vars(marker).get("seat") == seat


def said_to_meet(
    table: Table[E], command: MeetTerrain, mover: Marker, met: Container[str]
) -> Terrain:
    """`met` has the pieces that this move has met already."""
    battle = table.state
    require_begun(battle)
    piece = find(battle.terrain, command.terrain, "terrain")
    table.title = f"{mover} meets {piece}"
    if not battle.on_sheets:
        table.require(not mover.place, f"The map works out what {mover} meets.")
        table.require(battle.phase == "movement", f"{mover} can only meet terrain as it moves.")
    table.require(piece.id not in met, f"{mover} has already met {piece} in this move.")
    return piece


def of_kind(battle: BaseBattle, kind: Kind) -> list[Terrain]:
    return [piece for piece in battle.terrain.values() if piece.kind == kind]


def bodies(battle: BaseBattle) -> list[Terrain]:
    return [piece for piece in battle.terrain.values() if piece.solid]


def in_the_way(battle: BaseBattle, start: Place | None, end: Place | None) -> Terrain | None:
    """The first solid body on that line. By tape the players see to it themselves."""
    return next(iter(between(bodies(battle), start, end)), None) if battle.terrain else None


def sight_objections(battle: BaseBattle, one: Marker, other: Marker) -> Iterator[str]:
    if body := in_the_way(battle, one.place, other.place):
        yield f"{body} lies between {one} and {other}."


def out_of_sight(battle: BaseBattle, one: Marker, others: Iterable[Marker]) -> tuple[str, ...]:
    """Why a list of targets lacks some of these: a sentence for each body."""
    behind: dict[Terrain, list[Marker]] = {}
    for other in others if battle.terrain else ():
        if body := in_the_way(battle, one.place, other.place):
            behind.setdefault(body, []).append(other)
    return tuple(f"{body} blocks the line to {listed(them)}." for body, them in behind.items())


def aim_objections(battle: BaseBattle, launcher: Marker, aim: Place | None) -> Iterator[str]:
    if body := in_the_way(battle, launcher.place, aim):
        yield f"{body} lies between {launcher} and the aim point."


def drift_in_words(battle: BaseBattle, piece: Terrain) -> str:
    scale, unit = battle.ruler
    ways = ((piece.drift.x, "right", "left"), (piece.drift.y, "up the table", "down the table"))
    return listed(
        f"{abs(step) * scale:.4g} {unit} {onward if step > 0 else back}"
        for step, onward, back in ways
        if step
    )


def drift(table: Table[E], pushing: Iterable[Marker]) -> None:
    """Of the markers in `pushing`, those that a drifting body comes to rest on give way."""
    drifting = [piece.drifted() for piece in table.state.terrain.values() if piece.drifts]
    for piece in drifting:
        battle = table.state = table.state.with_terrain(piece)
        text = f"{piece} drifts {drift_in_words(battle, piece)}."
        detail = "" if battle.plotted else "Move it before any ship."
        table.say("terrain", text, battle.terms.terrain_rule, detail=detail)
    for marker in pushing if drifting else ():
        put_outside(table, marker, drifting)


def put_outside(table: Table[E], marker: Marker, pieces: Iterable[Terrain]) -> None:
    place = marker.place
    for body in pieces:
        if place and body.solid and body.holds(place):
            place = body.rim(place)
            table.state = table.state.with_place(marker.id, place)
            text = f"{marker} is put at the edge of {body}."
            table.say("terrain", text, table.state.terms.terrain_rule)
