"""What people keep between games: a design, a fleet, or a scenario.

Each rule set fills in what a design is, and what damage a ship can carry from battle to battle.
"""

from collections.abc import Container, Iterable, Iterator
from typing import Annotated, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import Field, model_validator

from app.engine.battle.conditions import USUAL_SHARE, Condition, Goal
from app.engine.battle.plotting import FARTHEST
from app.engine.battle.scenario_commands import (
    MOST_CONDITIONS,
    HowMany,
    Round,
    Share,
    ShipIds,
    Worth,
)
from app.engine.battle.setup import MOST_SEATS, MOST_SIDES, MOST_UNITS
from app.engine.battle.terrain_commands import MOST_TERRAIN, Radius, Step
from app.engine.core.input_types import (
    MOST_POINTS,
    NO_BLANKS,
    NUMBER,
    Id,
    Label,
    Line,
    Name,
    Notes,
    Positive,
    Tag,
    quoted,
)
from app.engine.core.model import Frozen
from app.engine.core.position import Players, Sheets
from app.engine.space.edges import Edge
from app.engine.space.terrain import Kind

MOST_SHIPS = MOST_UNITS
"""Whatever a game holds can be saved, so no limit here is less than a game's."""
SEAT_ID = r"^([a-z]+(-[a-z]+)+)?$"
GATHERED = Field(max_length=200)
"""Play can leave a ship with more objectives or reminders than anyone may type in."""

DocumentKind = Literal["design", "fleet", "scenario"]
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,30}$")]
Names = Annotated[tuple[Name, ...], Field(max_length=30), NO_BLANKS]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS), NUMBER]
Coordinate = Annotated[float, Field(ge=-999_999, le=999_999), NUMBER]
Length = Annotated[float, Field(ge=1, le=FARTHEST), NUMBER]

Written = dict[str, object]
"""A document, or a piece of one, with its fields as a file has them. It has yet to be checked."""

D = TypeVar("D", bound=Frozen, covariant=True)
W = TypeVar("W", bound=Frozen, covariant=True)


def name_of(design: Frozen) -> str:
    return str(dict(design)["design"])


class FleetShip(Frozen, Generic[D, W]):
    """One named ship of a fleet."""

    name: Name
    design: D
    tag: Tag | Literal[""] = ""
    squadron: Label = ""
    objectives: Annotated[tuple[Name, ...], GATHERED, NO_BLANKS] = ()
    damage: W | None = None

    @property
    def part_count(self) -> int:
        return sum(len(value) for _, value in self.design if isinstance(value, dict))


AnyShip = FleetShip[Frozen, Frozen]


def designs_of(ships: Iterable[AnyShip]) -> list[tuple[Frozen, int]]:
    """Each with its number of ships. The ships that a file gives one design share the object."""
    alike: dict[int, list[Frozen]] = {}
    for ship in ships:
        alike.setdefault(id(ship.design), []).append(ship.design)
    return [(designs[0], len(designs)) for designs in alike.values()]


class StartingPlace(Frozen):
    x: Coordinate
    y: Coordinate
    heading: Coordinate = 0


class ShipDue(Frozen):
    """It comes in `round`, or `delay` rounds after the ship with the id `after` is lost."""

    round: Round | None = None
    after: Id = ""
    delay: Positive = 1
    ftl: bool = False
    edge: Edge | Literal[""] = ""


class ScenarioShip(FleetShip[D, W], Generic[D, W]):
    """A ship of a scenario. Whatever a rule set adds here is a field of its units too."""

    id: Id = ""
    """What a way to win calls it."""
    hidden: bool = False
    place: StartingPlace | None = None
    due: ShipDue | None = None


AnyScenarioShip = ScenarioShip[Frozen, Frozen]
N = TypeVar("N", bound=AnyShip, covariant=True)
P = TypeVar("P", bound=AnyScenarioShip, covariant=True)


class DesignDocument(Frozen, Generic[D]):
    kind: ClassVar[DocumentKind] = "design"

    design: D

    @property
    def name(self) -> str:
        return name_of(self.design)

    @property
    def ships(self) -> tuple[AnyShip, ...]:
        return (FleetShip(name=self.name, design=self.design),)


class Fleet(Frozen, Generic[N]):
    kind: ClassVar[DocumentKind] = "fleet"

    name: Name
    ships: Annotated[tuple[N, ...], Field(max_length=MOST_SHIPS)] = ()

    def refitted(self, old: Frozen, new: Frozen) -> Self:
        """A damaged ship stays as it was built, since its damage names that design's parts."""
        ships = (s.but(design=new) if s.design == old and not s.damage else s for s in self.ships)
        return self.but(ships=tuple(ships))


class WayToWin(Frozen):
    """One way to win. `ship` and `ships` are ids of ships, and `zone` of a piece of terrain."""

    goal: Goal
    ship: Id = ""
    objective: Label = ""
    round: Round = 1
    ships: ShipIds = ()
    count: HowMany = 0
    edge: Edge | Literal[""] = ""
    ftl: bool | None = None
    zone: Id = ""
    share: Share = USUAL_SHARE
    points: Worth = 0

    @property
    def condition(self) -> Condition:
        """With the file's own ids."""
        given = self.model_dump(exclude={"ship", "ships"})
        return Condition(**given, unit=self.ship, units=self.ships).trimmed()

    def faults(self, ships: Container[str], terrain: Container[str]) -> Iterator[str]:
        way = self.condition
        if self.ship and self.ships:
            yield "has both “ship” and “ships”"
        if "ship" in way.lacks() or any(key not in ships for key in way.ships):
            yield "names no ship of the scenario"
        if way.goal == "zone" and way.zone not in terrain:
            yield "names no piece of the scenario’s terrain by its id"
        yield from (f"names no {lacking}" for lacking in way.lacks())
        if self.points and not way.points:
            yield "has points, which only a ship, an objective or a zone can be worth"


class ScenarioSeat(Fleet[P], Generic[P]):
    """One player's fleet, under the name of their seat."""

    id: Annotated[str, Field(max_length=60, pattern=SEAT_ID)] = ""
    """What the API calls the seat, such as `union-van`. Otherwise it is named after its side."""


class ScenarioSide(Frozen, Generic[P]):
    """Whatever a rule set adds here is a field of its sides too."""

    name: Name
    wins: Annotated[tuple[WayToWin, ...], Field(max_length=MOST_CONDITIONS)] = ()
    seats: Annotated[tuple[ScenarioSeat[P], ...], Field(min_length=1, max_length=MOST_SEATS)]


AnySide = ScenarioSide[AnyScenarioShip]
S = TypeVar("S", bound=AnySide, covariant=True)


class TableSize(Frozen):
    width: Length = 72
    depth: Length = 48


class ScenarioDrift(Frozen):
    x: Step = 0
    y: Step = 0


class ScenarioTerrain(Frozen):
    id: Key | Literal[""] = ""
    """What the game calls it. Otherwise it is t1, t2 and so on."""
    kind: Kind
    name: Label = ""
    x: Coordinate
    y: Coordinate
    radius: Radius
    drift: ScenarioDrift = ScenarioDrift()


class ScenarioDocument(Frozen, Generic[S]):
    kind: ClassVar[DocumentKind] = "scenario"

    name: Name
    summary: Line = ""
    briefing: Notes = ""
    last_round: Round | None = None
    """The side with the most points wins when it ends."""
    plays_on: bool = False
    """Once a side has won, so that the rest can withdraw."""
    field: TableSize = TableSize()
    terrain: Annotated[tuple[ScenarioTerrain, ...], Field(max_length=MOST_TERRAIN)] = ()
    players: Players = "act"
    player_dice: bool = True
    sheets: Sheets = "open"
    settings: Annotated[dict[Id, bool | int | Line], Field(max_length=50)] = {}
    sides: Annotated[tuple[S, ...], Field(min_length=2, max_length=MOST_SIDES)]

    @property
    def ships(self) -> tuple[AnyScenarioShip, ...]:
        return tuple(ship for side in self.sides for seat in side.seats for ship in seat.ships)

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for fault in self._faults():
            raise ValueError(fault)
        return self

    def _faults(self) -> Iterator[str]:
        if len(self.ships) > MOST_SHIPS:
            yield f"has {len(self.ships)} ships, and the most is {MOST_SHIPS}"
        if (seats := sum(len(side.seats) for side in self.sides)) > MOST_SEATS:
            yield f"has {seats} seats, and the most is {MOST_SEATS}"
        ids = [ship.id for ship in self.ships if ship.id]
        yield from (f"has two ships with the id {quoted(i)}" for i in ids if ids.count(i) > 1)
        keys = [piece.id for piece in self.terrain if piece.id]
        twice = (key for key in keys if keys.count(key) > 1)
        yield from (f"has two pieces of terrain with the id {quoted(key)}" for key in twice)
        for side in self.sides:
            for fault in (fault for win in side.wins for fault in win.faults(ids, keys)):
                yield f"has a way for {side.name} to win that {fault}"
        for ship in self.ships:
            if ship.due and (after := ship.due.after) and (after not in ids or after == ship.id):
                yield f"has {ship.name} due after {quoted(after)}, which is no other ship’s id"

    def refitted(self, old: Frozen, new: Frozen) -> Self:
        sides = (
            side.but(seats=tuple(seat.refitted(old, new) for seat in side.seats))
            for side in self.sides
        )
        return self.but(sides=tuple(sides))


AnyScenario = ScenarioDocument[AnySide]
Document = DesignDocument[Frozen] | Fleet[AnyShip] | AnyScenario
