"""Sides and their models: what any battle of miniatures has, whatever the models are."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import ClassVar, Literal, NamedTuple, Self, TypeVar

from pydantic import NonNegativeInt

from app.engine.battle.conditions import Condition, Due, Holding
from app.engine.core import position
from app.engine.core.model import Frozen, without
from app.engine.core.position import SETUP, Position, Result, find
from app.engine.core.words import Mention
from app.engine.space.edges import Edge
from app.engine.space.geometry import Field, Place
from app.engine.space.markers import Marker
from app.engine.space.terrain import Terrain

Activity = Literal["idle", "waiting", "done"]
UnitSort = Literal["ship", "merchant", "station", "wing"]

NO_TAG = "?"


class Terms(NamedTuple):
    """A game's own words, for the sentences that all games share."""

    round: str
    step: str
    ship: str
    """What a side needs one of to stay in the game."""
    victory_rule: str
    hidden_rule: str
    map_rule: str
    centimetres: float
    """How many make one of the rules' units of distance, on a table measured in them."""
    terrain_rule: str
    ways_rule: str
    reinforcements_rule: str


class StandingOrder(NamedTuple):
    """The words for one: its heading, its two buttons, and what the log says after a seat."""

    title: str
    off: str
    on: str
    given: str
    taken_back: str
    note: str = ""


LEAVING_INITIATIVE = StandingOrder(
    "Initiative",
    "Ask me",
    "Just roll",
    "lets the initiative roll begin by itself",
    "wants a tap before the initiative is rolled",
    "It needs no tap once every seat says so.",
)


class Side(position.Side):
    conditions: tuple[Condition, ...] = ()
    conceded: bool = False
    score: int = 0


class TableSettings(Frozen):
    table: Literal["tape", "plotted"] = "tape"
    distances: Literal["inches", "centimetres"] = "inches"

    def implied_by(self, chosen: Mapping[str, object]) -> dict[str, bool | int | str]:
        """What else these choices change before the game begins, unless that too is chosen."""
        return {}

    def as_chosen(self) -> dict[str, bool | int | str]:
        """The fewest choices that give these settings."""
        usual = type(self)()
        usual = usual.but(**usual.implied_by(dict(self)))
        return {name: value for name, value in self if value != getattr(usual, name)}


class Ruler(NamedTuple):
    """How the rules' distances read on the players' own tape measure."""

    scale: float
    unit: str


class SavedPlaces(Frozen):
    """Where things stood when the map was left."""

    moment: str
    """They still stand there if the game is at this moment."""
    places: dict[str, Place]


class Piece(Marker):
    """A model on the table: whose it is, what it is called, and whether it has had its turn."""

    name: str
    tag: str
    squadron: str = ""
    side: str
    seat: str
    activity: Activity = "idle"
    hidden: bool = False
    """Known only to its own side and the referee."""

    def __str__(self) -> str:
        return str(Mention(self.side, self.name, self.id, self.tag))

    def hidden_from(self, side: str | None) -> bool:
        return self.hidden and side != self.side


class BaseUnit(Piece):
    """A piece that counts toward victory."""

    first_side: str
    points: int = 0
    objectives: tuple[str, ...] = ()
    paper: bool = False
    """Its sheet is kept on paper, so only what an attacker needs is known here."""
    due: Due | None = None
    """A reinforcement that has yet to come. It is hidden, and not on the table."""
    left_by: Edge | Literal[""] = ""
    stands_for: str = ""
    """The name that the briefing had, where it now has this one's."""

    checks_due: NonNegativeInt = 0
    """Boxes crossed out by hand call for this many rolls, which have yet to be made."""
    has_course: ClassVar[bool] = False
    """Whether its sheet says which way it faces, so that the map need not ask."""

    @property
    def prize(self) -> bool:
        return self.side != self.first_side

    @property
    @abstractmethod
    def lost(self) -> bool:
        """Its points go to the other sides."""

    @property
    @abstractmethod
    def escaped(self) -> bool: ...

    @property
    @abstractmethod
    def sort(self) -> UnitSort:
        """What sort of job it can do in a scenario."""

    @property
    def jumped(self) -> bool:
        """It has escaped, and by no edge."""
        return False

    def carries(self, objective: str) -> bool:
        return objective.casefold() in map(str.casefold, self.objectives)


class BaseBattle(Position):
    terms: ClassVar[Terms]
    side_model: ClassVar[type[Side]]
    order_letters: ClassVar[tuple[str, ...]] = ()
    """A tag made of one of these and a number would read as an order."""
    has_jumps: ClassVar[bool] = False
    """Whether a ship can leave without crossing an edge."""
    steers_by_clock: ClassVar[bool] = False
    """Whether people speak of a course of 1 to 12, rather than of degrees."""
    standing_orders: ClassVar[Mapping[str, StandingOrder]] = {"initiative": LEAVING_INITIATIVE}

    briefing: str = ""
    settings: TableSettings
    field: Field = Field()
    terrain: dict[str, Terrain] = {}
    holdings: tuple[Holding, ...] = ()
    plays_on: bool = False
    """Once a side has won, play goes on so that the rest can withdraw."""
    decided: Result | None = None
    """The result that it then ends with."""
    put_away: SavedPlaces | None = None
    to_place: tuple[str, ...] = ()
    """Back from the tape, the pieces that the referee has yet to put right. Play waits for them."""
    sides: Mapping[str, Side]
    units: Mapping[str, BaseUnit]
    order: tuple[str, ...] = ()
    """The sides by this round's initiative, with its winner last."""
    turn: str | None = None

    @property
    @abstractmethod
    def actors(self) -> Sequence[Piece]:
        """The pieces that players act with."""

    @property
    @abstractmethod
    def one_at_a_time(self) -> bool:
        """Whether a piece that has begun must now finish before another starts."""

    @abstractmethod
    def has_begun(self, piece: Piece) -> bool:
        """Whether it has done one of several things that it may do in this step."""

    @abstractmethod
    def with_activities(self, activities: Mapping[str, Activity]) -> Self:
        """With these actors' activities replaced, by id."""

    @abstractmethod
    def contenders(self) -> list[str]:
        """The sides that roll for the initiative."""

    @abstractmethod
    def holds_the_field(self, unit_id: str) -> bool:
        """Whether that unit keeps its side in the game."""

    @abstractmethod
    def markers(self) -> Mapping[str, Marker]:
        """All that can be put somewhere on the table, by id."""

    @abstractmethod
    def with_place(self, marker_id: str, place: Place | None) -> Self:
        """It is picked up and put there, so it has no trail."""

    @property
    def plotted(self) -> bool:
        return self.settings.table == "plotted"

    @property
    def ruler(self) -> Ruler:
        metric = self.settings.distances == "centimetres"
        return Ruler(self.terms.centimetres, "cm") if metric else Ruler(1, "in")

    @property
    def in_the_balance(self) -> bool:
        """Something unfinished could yet change which sides have units left."""
        return False

    @property
    def last_round(self) -> int | None:
        ways = (way for side in self.sides.values() for way in side.conditions)
        return max((way.round for way in ways if way.goal == "points"), default=None)

    def loss_awaited(self, due: Due) -> int | None:
        """The round in which the ship that it comes after was lost or taken, if it has been."""
        ship = self.units.get(due.after)
        return (due.lost_in or self.round) if ship and (ship.lost or ship.prize) else None

    def arrives_in(self, due: Due) -> int | None:
        lost_in = self.loss_awaited(due)
        rounds = (due.round, None if lost_in is None else lost_in + due.delay)
        return min(filter(None, rounds), default=None)

    def reinforced(self) -> set[str]:
        """The sides that have a ship on its way, which will come before the game is over."""
        coming = ((u.side, self.arrives_in(u.due)) for u in self.units.values() if u.due)
        in_time = {side for side, round in coming if round and round <= (self.last_round or round)}
        return {side for side in in_time if not self.sides[side].conceded}

    def can_start(self) -> bool:
        return len(self.reinforced().union(self.contenders())) >= 2

    def is_offstage(self, unit: BaseUnit) -> bool:
        """A ship that is due is on the map only in set-up, to show where it will come."""
        if unit.due is None:
            return False
        return self.step != SETUP or bool(unit.due.edge and not unit.place)

    def could_leave(self, unit_id: str, by_jump: bool) -> bool:
        """Whether it has the means to run off the table, or to jump if that would do."""
        return True

    def has_orders_in(self, side_id: str) -> bool:
        """Whether it has settled on something that other sides have yet to see."""
        return False

    def compacted(self) -> Self:
        """The same position in less memory, for one that was read from disk and is to be kept."""
        return self

    def as_the_referee_knows(self) -> Self:
        """Less the secret orders that the referee has not looked at."""
        return self

    def has_secrets(self, side_id: str) -> bool:
        """Whether whoever sat on that side would see what is kept from the others."""
        hides = any(unit.hidden for unit in self.units.values() if unit.side == side_id)
        return self.sheets == "closed" or hides or self.has_orders_in(side_id)

    def is_left(self, unit_id: str) -> bool:
        """Whether its side still has that unit, on the table or safely off it."""
        return not (self.units[unit_id].lost or self.units[unit_id].hidden)

    def tags_in_use(self) -> Iterable[str]:
        return (unit.tag for unit in self.units.values() if not unit.hidden)

    def free_tag(self, side_id: str) -> str:
        """The side's initial and the next number, to match a mark on the model's base."""
        words = self.sides[side_id].name.removeprefix("The ")
        letters = "".join(filter(str.isalpha, words)) or "U"
        initial = letters.upper()[:1]
        initial = "N" if initial == "M" else initial  # M is for missiles.
        initial += letters[1:2].lower() if initial in self.order_letters else ""
        taken = set(self.tags_in_use())
        return next(tag for n in count(1) if (tag := f"{initial}{n}") not in taken)

    def piece(self, piece_id: str) -> Piece | None:
        return self.units.get(piece_id)

    def unit(self, unit_id: str) -> BaseUnit:
        return find(self.units, unit_id, "unit")

    def side(self, side_id: str) -> Side:
        return find(self.sides, side_id, "side")

    def with_unit(self, unit: BaseUnit) -> Self:
        return self.but(units={**self.units, unit.id: unit})

    def with_revealed(self, unit_id: str) -> Self:
        unit = self.units[unit_id]
        clashes = unit.tag in (NO_TAG, *self.tags_in_use())
        tag = self.free_tag(unit.side) if clashes else unit.tag
        return self.with_unit(unit.but(hidden=False, tag=tag))

    def with_side(self, side: Side) -> Self:
        return self.but(sides={**self.sides, side.id: side})

    def with_terrain(self, piece: Terrain) -> Self:
        return self.but(terrain=self.terrain | {piece.id: piece})

    def without_terrain(self, piece_id: str) -> Self:
        sides = {
            key: side.but(conditions=tuple(way for way in side.conditions if way.zone != piece_id))
            for key, side in self.sides.items()
        }
        holdings = tuple(held for held in self.holdings if held.zone != piece_id)
        return self.but(terrain=without(self.terrain, piece_id), sides=sides, holdings=holdings)

    def without_unit(self, unit_id: str) -> Self:
        state = self.but(units=without(self.units, unit_id))
        for side in self.sides.values():
            kept = filter(None, (way.among(state.units) for way in side.conditions))
            state = state.with_side(side.but(conditions=tuple(dict.fromkeys(kept))))
        for unit in state.units.values():
            if unit.due and unit.due.after == unit_id:
                due = unit.due.but(round=self.arrives_in(unit.due), after="", lost_in=None)
                state = state.with_unit(unit.but(due=due))
        return state

    def without_side(self, side_id: str) -> Self:
        state = self
        for unit in (each for each in self.units.values() if each.side == side_id):
            state = state.without_unit(unit.id)
        return state.but(
            sides=without(state.sides, side_id),
            seats={key: seat for key, seat in self.seats.items() if seat.side != side_id},
            order=(),
        )


E = TypeVar("E", bound=BaseBattle)
P = TypeVar("P", bound=Piece)


def with_activities(pieces: Mapping[str, P], activities: Mapping[str, Activity]) -> dict[str, P]:
    return {
        key: piece.but(activity=activities[key]) if key in activities else piece
        for key, piece in pieces.items()
    }
