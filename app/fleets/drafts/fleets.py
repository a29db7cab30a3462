"""Fleets and scenarios as their forms have them."""

import re
from collections.abc import Container
from itertools import count
from typing import ClassVar, Self

from app.engine.battle.conditions import Goal
from app.engine.core.input_types import quoted
from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import MOST_SHIPS, AnyShip, Document, ScenarioDocument, Written
from app.fleets.drafts.base import UNREADABLE, Draft, Row, ShipyardContents, Typed, digest
from app.fleets.drafts.terrain import TerrainRow

_DEPLOYMENT = ("id", "hidden", "x", "y", "heading", "speed", "course", "due")
GOALS: dict[Goal, str] = {
    "last_side": "Be the last side",
    "defeat": "Destroy or capture",
    "escape": "Get away with",
    "hold": "Hold an objective",
    "points": "Most points",
    "zone": "Hold a zone",
    "break": "Break the enemy",
    "otherwise": "Win if nobody else does",
}


class DueRow(Row):
    round: Typed = ""
    after: str = ""
    delay: Typed = "1"
    edge: str = ""
    ftl: bool = False


class ShipRow(Row):
    name: str = ""
    design: str
    damage: str = ""
    """With `design`, a digest."""
    tag: str = ""
    squadron: str = ""
    objectives: list[str] = []
    id: str = ""
    hidden: bool = False
    x: Typed = ""
    y: Typed = ""
    heading: Typed = ""
    speed: Typed = ""
    course: Typed = ""
    due: DueRow | None = None

    @classmethod
    def of(cls, ship: AnyShip) -> Self:
        carried = {"design": digest(ship.design), "damage": ship.damage and digest(ship.damage)}
        place = dict(getattr(ship, "place", None) or {})
        due = ship.model_dump(include={"due"})
        return cls.model_validate(
            dict(ship) | place | due | {k: v or "" for k, v in carried.items()}
        )

    @property
    def details(self) -> str:
        place, hidden = f"at {self.x}, {self.y}" if self.x else "", "hidden" if self.hidden else ""
        aboard = (f"★ {each}" for each in self.objectives if each)
        due = "a reinforcement" if self.due else ""
        return " · ".join(filter(None, (self.tag, self.squadron, place, hidden, due, *aboard)))

    @property
    def objective_fields(self) -> list[str]:
        """The last is blank, for one more."""
        return self.objectives if self.objectives[-1:] == [""] else [*self.objectives, ""]

    def written(self, contents: ShipyardContents, named: Container[str] | None = None) -> Written:
        """A scenario's ship keeps its id only if that is `named` by a way to win."""
        if self.design not in contents.by_digest or (
            self.damage and self.damage not in contents.by_digest
        ):
            gone = "has changed in the shipyard since this page was opened"
            raise Malformed(f"{quoted(self.name)} {gone}. Remove it, and add it again.")
        ship = self.filled(*(_DEPLOYMENT if named is None else () if self.id in named else ("id",)))
        place = {axis: ship.pop(axis) for axis in ("x", "y", "heading") if axis in ship}
        if ship.pop("due", None) and self.due:
            ship["due"] = self.due.filled()
        carried = {
            "design": contents.by_digest[self.design],
            "damage": contents.by_digest.get(self.damage),
        }
        return ship | carried | ({"place": place} if place.keys() & {"x", "y"} else {})


def _name_apart(ships: list[ShipRow]) -> None:
    """A second Tern becomes Tern 2."""
    taken, seen = {ship.name for ship in ships}, set()
    for ship in ships:
        if ship.name in seen:
            stem = re.sub(r" \d+$", "", ship.name)[:55]
            ship.name = next(name for n in count(2) if (name := f"{stem} {n}") not in taken)
            ship.tag = ""
            taken.add(ship.name)
        seen.add(ship.name)


class FleetDraft(Draft):
    name: str = ""
    ships: list[ShipRow] = []

    @classmethod
    def blank(cls) -> Self:
        return cls(name="New fleet")

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(name=document.name, ships=[ShipRow.of(ship) for ship in document.ships])

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        """`what` is the id of a design, or of a whole fleet."""
        if what not in contents.documents:
            raise Malformed("That is no longer in the shipyard.")
        ships = contents.documents[what].document.ships
        if len(self.ships) + len(ships) > MOST_SHIPS:
            raise Malformed(f"A fleet has at most {MOST_SHIPS} ships.")
        self.ships += map(ShipRow.of, ships)

    def tidy_up(self) -> None:
        _name_apart(self.ships)

    def written(self, contents: ShipyardContents, named: Container[str] | None = None) -> Written:
        return {"name": self.name, "ships": [s.written(contents, named) for s in self.ships]}


class WinRow(Row):
    goal: Goal
    ship: str = ""
    objective: str = ""
    round: Typed = "1"
    ships: list[str] = []
    count: Typed = ""
    edge: str = ""
    ftl: bool | None = None
    zone: str = ""
    share: Typed = ""
    points: Typed = ""

    @property
    def label(self) -> str:
        return GOALS[self.goal]


class SideRow(Row):
    goals: ClassVar = {
        goal: words for goal, words in GOALS.items() if goal not in ("points", "zone")
    }
    """Those that can be added. A scenario's last round stands for the other."""

    name: str = ""
    command_rating: Typed = ""
    movement: Typed = ""
    wins: list[WinRow] = []
    seats: list[FleetDraft] = []

    @classmethod
    def called(cls, name: str) -> Self:
        return cls(name=name, wins=[WinRow(goal="last_side")], seats=[FleetDraft()])

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        if to == "seats":
            self.seats.append(FleetDraft(name=f"{self.name[:55]} {len(self.seats) + 1}"))
        elif what in self.goals:
            self.wins.append(WinRow.model_validate({"goal": what}))
        else:
            raise Malformed(UNREADABLE)

    def written(self, contents: ShipyardContents, named: Container[str]) -> Written:
        seats = [
            seat.written(contents, named) | {"name": seat.name.strip() or self.name}
            for seat in self.seats
        ]
        return self.filled() | {"wins": [win.filled() for win in self.wins], "seats": seats}


class ScenarioDraft(Draft):
    terrain_kinds: ClassVar = TerrainRow.kinds

    name: str = ""
    summary: str = ""
    briefing: str = ""
    last_round: Typed = ""
    plays_on: bool = False
    width: Typed = "72"
    depth: Typed = "48"
    players: str = "act"
    player_dice: bool = True
    sheets: str = "open"
    settings: dict[str, str] = {}
    terrain: list[TerrainRow] = []
    sides: list[SideRow] = []

    @classmethod
    def blank(cls) -> Self:
        sides = [SideRow.called("Blue"), SideRow.called("Orange")]
        return cls(name="New scenario", last_round="6", sides=sides)

    @classmethod
    def of(cls, document: Document) -> Self:
        assert isinstance(document, ScenarioDocument)
        sides = [
            dict(side)
            | {
                "wins": [dict(win) for win in side.wins],
                "seats": [FleetDraft.of(seat) for seat in side.seats],
            }
            for side in document.sides
        ]
        settings = {name: str(value) for name, value in document.settings.items()}
        own = dict(document.field) | {"sides": sides, "settings": settings}
        own["terrain"] = [TerrainRow.of(piece) for piece in document.terrain]
        draft = cls.model_validate(dict(document) | own)
        draft._give_ids()
        for side in draft.sides:  # A seat with no name of its own follows its side's.
            side.seats[0].name = "" if side.seats[0].name == side.name else side.seats[0].name
        return draft

    @property
    def ships(self) -> list[ShipRow]:
        return [ship for side in self.sides for seat in side.seats for ship in seat.ships]

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        if to == "terrain":
            self.terrain.append(TerrainRow.usual(what))
        else:
            self.sides.append(SideRow.called(f"Side {len(self.sides) + 1}"))

    def ships_for(self, side: SideRow, win: WinRow) -> list[tuple[str, str]]:
        """The menu of a way to win: the side's own ships to get away, and others' to defeat."""
        return ([] if win.ship else [("", "Pick a ship")]) + [
            (ship.id, ship.name)
            for other in self.sides
            for seat in other.seats
            for ship in seat.ships
            if ship.id == win.ship or (other is side) == (win.goal == "escape")
        ]

    @property
    def _named(self) -> set[str]:
        wins = (win for side in self.sides for win in side.wins)
        awaited = (ship.due.after for ship in self.ships if ship.due)
        return {key for win in wins for key in (win.ship, *win.ships)}.union(awaited)

    def _give_ids(self) -> None:
        taken, seen = {ship.id for ship in self.ships}, {""}
        taken |= self._named
        fresh = (key for n in count(1) if (key := f"u{n}") not in taken)
        for ship in self.ships:
            ship.id = next(fresh) if ship.id in seen else ship.id
            seen.add(ship.id)

    def tidy_up(self) -> None:
        _name_apart(self.ships)
        self._give_ids()
        ids = {"", *(ship.id for ship in self.ships)}
        zones = {"", *(piece.id for piece in self.terrain)}
        for side in self.sides:
            side.wins = [win for win in side.wins if win.ship in ids and win.zone in zones]
            side.wins = [win for win in side.wins if not win.ships or ids & set(win.ships)]
            for win in side.wins:
                win.ships = [key for key in win.ships if key in ids]
        for due in (ship.due for ship in self.ships if ship.due):
            due.after = due.after if due.after in ids else ""

    def written(self, contents: ShipyardContents) -> Written:
        named = self._named
        sides = [side.written(contents, named) for side in self.sides]
        field = {"width": self.width, "depth": self.depth}
        terrain = [piece.written() for piece in self.terrain]
        own = {"name": self.name, "field": field, "terrain": terrain, "sides": sides}
        return self.filled("width", "depth") | own
