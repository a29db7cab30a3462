"""A campaign as it is stored and exported. Fleets and standings are worked out from it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from app.engine.battle.setup import MOST_SEATS, MOST_SIDES, MOST_UNITS
from app.engine.core.input_types import NUMBER, Id, Label, Line, Name, quoted
from app.engine.core.model import Frozen

MOST_BATTLES = 100
MOST_SHIPS = MOST_UNITS
"""For one side."""
PLANS_KEPT = 20
KEYS_KEPT = 500

File = dict[str, Any]
"""A ship file, with its own version, so that the shipyard's upgrades reach it."""
Amount = Annotated[int, Field(ge=-(10**9), le=10**9)]
Natural = Annotated[int, Field(ge=0, le=10**9)]
Price = Annotated[int, Field(ge=0, le=999), NUMBER]
Grant = Annotated[int, Field(ge=-99_999, le=99_999), NUMBER]
Key = Annotated[str, Field(pattern=r"^[\w.-]{1,200}$")]
Status = Literal["under_way", "finished", "abandoned"]


class Rules(Frozen):
    """The referee's settings. Each title is what the page calls it."""

    win: Annotated[Price, Field(title="League points for a win")] = 3
    draw: Annotated[Price, Field(title="League points for a draw")] = 1
    loss: Annotated[Price, Field(title="League points for a loss")] = 0
    budget: Annotated[Price, Field(title="Budget, as % of a side’s starting points")] = 10
    boxes: Annotated[Price, Field(title="All of a ship’s boxes, as % of its points")] = 50
    system: Annotated[Price, Field(title="A system, weapon or lasting effect")] = 3
    marines: Annotated[Price, Field(title="A marine")] = 3
    crew: Annotated[Price, Field(title="A crew factor")] = 3
    craft: Annotated[Price, Field(title="A craft")] = 3
    new_ship: Annotated[Price, Field(title="A new ship, as % of its points")] = 100


class Ship(Frozen):
    """One ship at one moment."""

    key: Key
    """The same in every battle, whoever holds it."""
    side: Key
    seat: Id = ""
    name: Name
    design: Label
    points: Natural
    hull: Natural
    hull_left: Natural
    hidden: bool = False
    """It stays hidden when it next takes the table."""
    digest: Id
    """Of the ship as it was read from its game. It changes if that is corrected."""
    file: File


Ships = Annotated[tuple[Ship, ...], Field(max_length=MOST_SHIPS)]


class Plan(Frozen):
    """What a side spends its budget on."""

    mend: dict[Key, dict[Key, Natural]] = {}
    """By ship, and then by loss."""
    bought: Ships = ()


class Refit(Frozen):
    plan: Plan = Plan()
    earlier: Annotated[tuple[Plan, ...], Field(max_length=PLANS_KEPT)] = ()
    """What Undo goes back to, the latest last."""
    granted: Grant = 0
    overruled: bool = False
    """The referee lets it spend more than it has."""
    ready: bool = False


class SeatName(Frozen):
    id: Key
    name: Line


class Side(Frozen):
    id: Key
    name: Name
    colour: Annotated[int, Field(ge=0, le=999)]
    seats: Annotated[tuple[SeatName, ...], Field(min_length=1, max_length=MOST_SEATS)]
    ships: Ships
    """Those that it began the campaign with."""
    refit: Refit = Refit()
    """For its next battle."""


class Entry(Frozen):
    """One side, as it went into one battle."""

    side: Key
    role: Annotated[int, Field(ge=0, lt=MOST_SIDES)]
    """Which of the scenario's sides it played."""
    ships: Annotated[dict[Id, Ship], Field(max_length=MOST_SHIPS)]
    """By the game's ids for them."""
    drawn: dict[Key, Id] = {}
    """The digest of each ship that it had before its refit."""
    refit: Refit = Refit()
    spent: Natural = 0
    kept: Natural = 0


class Service(Frozen):
    """What one ship did for one side in one battle."""

    key: Key
    name: Line
    side: Id
    fate: Line
    lost: bool
    prize: bool
    tally: Annotated[dict[Label, Amount], Field(max_length=50)]


class Outcome(Frozen):
    winners: Annotated[tuple[Id, ...], Field(max_length=MOST_SIDES)]
    reason: Annotated[str, Field(max_length=10_000)]
    scores: Annotated[dict[Id, Amount], Field(max_length=MOST_SIDES)]
    fought: Annotated[tuple[Key, ...], Field(max_length=MOST_UNITS)]
    survivors: Ships
    services: tuple[Service, ...]


class Battle(Frozen):
    """It holds all that the campaign needs of a game, so that the game can be deleted."""

    game: Id | None
    """None once the game is gone for good."""
    tag: Key = "1"
    """With its id in the game, it makes the key of a ship that first appears here."""
    version: Annotated[int, Field(ge=-1, le=10**9)] = -1
    """Of the game, when the rest was read from it."""
    binned: bool = False
    name: Line
    scenario_id: Id
    scenario: File | None
    entries: Annotated[tuple[Entry, ...], Field(min_length=1, max_length=MOST_SIDES)]
    closed: bool = False
    hidden: Annotated[tuple[Key, ...], Field(max_length=MOST_UNITS)] = ()
    outcome: Outcome | None = None

    @property
    def playable(self) -> str | None:
        return None if self.binned else self.game

    @property
    def status(self) -> Status:
        return "finished" if self.outcome else "under_way" if self.playable else "abandoned"

    @property
    def sides(self) -> list[str]:
        return [entry.side for entry in self.entries]


class Campaign(Frozen):
    id: Id = ""
    name: Name
    ruleset: Id
    rules: Rules = Rules()
    sides: Annotated[tuple[Side, ...], Field(min_length=1, max_length=MOST_SIDES)]
    battles: Annotated[tuple[Battle, ...], Field(min_length=1, max_length=MOST_BATTLES)]
    revision: Natural = 0
    keys: Annotated[tuple[str, ...], Field(max_length=KEYS_KEPT)] = ()
    """Of the latest commands, so that one that is sent again is not done again."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for fault in self._faults():
            raise ValueError(fault)
        return self

    def _faults(self) -> Iterator[str]:
        ids = [side.id for side in self.sides]
        yield from (f"has two sides with the id {quoted(i)}" for i in ids if ids.count(i) > 1)
        named = [ship.side for ship in self.every_ship()]
        for number, battle in enumerate(self.battles, 1):
            named += battle.sides
            if len(set(battle.sides)) < len(battle.sides):
                yield f"has a side twice in battle {number}"
        yield from (f"has no side {quoted(side)}" for side in named if side not in ids)

    def every_ship(self) -> Iterator[Ship]:
        entries = [entry for battle in self.battles for entry in battle.entries]
        for refit in (*(side.refit for side in self.sides), *(entry.refit for entry in entries)):
            yield from (ship for plan in (refit.plan, *refit.earlier) for ship in plan.bought)
        yield from (ship for side in self.sides for ship in side.ships)
        yield from (ship for entry in entries for ship in entry.ships.values())
        yield from (ship for b in self.battles if b.outcome for ship in b.outcome.survivors)

    @property
    def by_id(self) -> dict[str, Side]:
        return {side.id: side for side in self.sides}

    @property
    def closed(self) -> bool:
        """The same ships fight on, so one battle's closed sheets close the whole campaign's."""
        return any(battle.closed for battle in self.battles)

    def latest(self, side_id: str) -> int:
        """The number of that side's latest battle, or 0."""
        return max((n for n, b in enumerate(self.battles, 1) if side_id in b.sides), default=0)

    def fighting(self, side_id: str) -> int:
        """The number of the battle that it is in now, or 0."""
        number = self.latest(side_id)
        return number if number and self.battles[number - 1].status == "under_way" else 0

    def number_of(self, game_id: str) -> int:
        return next((n for n, b in enumerate(self.battles, 1) if b.game == game_id), 0)

    def with_side(self, side: Side) -> Self:
        return self.but(sides=tuple((self.by_id | {side.id: side}).values()))
